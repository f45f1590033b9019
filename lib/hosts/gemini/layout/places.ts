import path from "node:path";
import type { KitPlaces } from "@/lib/hosts/kit/homes";

export const MANIFEST = "gemini-extension.json";

export const places: KitPlaces = {
  sharedFolder: ".gemini",
  userFolder: {
    name: ".gemini",
    isLike: (_name, entries) => entries.includes(MANIFEST),
    // The variable stands for the home, not for the folder.
    locate: ({ cwd, home, variables }) => path.resolve(cwd, variables.GEMINI_CLI_HOME || (home ?? ""), ".gemini"),
  },
  agentFolders: ["agents"],
  variables: ["GEMINI_"],
};
