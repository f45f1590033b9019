import path from "node:path";
import { defineHost } from "@/lib/hosts/kit/define-host";
import { markdown } from "@/lib/hosts/kit/markdown/syntax";
import { catalog } from "./catalog/catalog";
import { places } from "./layout/places";
import { isRemote } from "./loading/faults";
import { load } from "./loading/load";
import { hideSecrets } from "./loading/secrets";
import { switches } from "./switches/switches";

export const gemini = defineHost({
  id: "gemini",
  label: "Gemini CLI",
  places,
  syntax: markdown,
  listProjects: ({ environment }) => [environment.cwd],
  load,
  hideSecrets,
  companions: { userSkills: [".agents"], projectSkills: [".agents"], memory: ["GEMINI.md"] },
  promptFolders: { commands: "command" },
  droppedExample: { color: "blue" },
  // It drops a file over any key that it does not obey, so no restriction is ignored in silence.
  rules: [],
  switches,
  launchSyntax: { parameters: ["agent_name"], calls: ["invoke_agent"], prefixes: ["@"] },
  limitFields: ["mcp_servers"],
  editingTools: ["write_file", "replace"],
  readOnly: {
    cure: "List its tools without write_file and replace",
    isInDoubt: ({ fields, part }) => part !== undefined || isRemote(fields),
  },
  catalog,
  records: [
    { folder: "tmp", label: "Gemini CLI sessions", importReader: async () => (await import("./usage/read")).readChats },
  ],
  editor: {
    skillTool: "activate_skill",
    // The user's agent of a name beats an extension's.
    fork: (agent, text, { environment }) => [
      { kind: "create", path: path.join(places.userFolder.locate(environment), "agents", agent.file), text },
    ],
  },
});
