import type { Places } from "@/lib/model/scanning/host-profile";

export const CONFIG_NAMES = ["opencode.json", "opencode.jsonc"];
/** In the order that the plugin tries them. */
export const SLIM_CONFIG_NAMES = ["oh-my-opencode-slim.jsonc", "oh-my-opencode-slim.json"];
const AGENT_FOLDERS = ["agents", "agent", "modes", "mode"];
const USER_FOLDER_MARKS = [...CONFIG_NAMES, ...AGENT_FOLDERS, ...SLIM_CONFIG_NAMES, "config.json"];

export const places: Places = {
  projectFolder: ".opencode",
  userFolder: {
    name: "opencode",
    isLike: (name, entries, holdsDefinitions) =>
      name === "opencode"
        ? USER_FOLDER_MARKS.some((mark) => entries.includes(mark))
        : CONFIG_NAMES.some((config) => entries.includes(config)) && AGENT_FOLDERS.some(holdsDefinitions),
  },
  agentFolders: AGENT_FOLDERS,
  projectMarks: [".opencode", ...CONFIG_NAMES],
  variables: ["OPENCODE_", "XDG_"],
  configs: { names: [...CONFIG_NAMES, ...SLIM_CONFIG_NAMES], called: "an OpenCode config" },
};
