import path from "node:path";
import { foldersUpFrom } from "@/lib/documents/folders";
import { climbToRepository, isHomeFolder, type KitPlaces } from "@/lib/hosts/kit/homes";
import type { ScanContext } from "@/lib/model/scanning/host";

export const places: KitPlaces = {
  sharedFolder: ".github",
  userFolder: {
    name: ".copilot",
    isLike: (name, entries) => name === ".copilot" || (entries.includes("plugin.json") && entries.includes("agents")),
    locate: ({ cwd, home, variables }) =>
      path.resolve(cwd, variables.COPILOT_HOME || path.join(home ?? "", ".copilot")),
  },
  agentFolders: ["agents"],
  variables: ["COPILOT_"],
};

/** Up to the repository's root or the home, whichever comes first. Without either it climbs to the top. */
export function listProjects(context: ScanContext): string[] {
  const folders = climbToRepository(context) ?? foldersUpFrom(context.environment.cwd);
  const home = folders.findIndex((folder) => isHomeFolder(folder, context));
  return home === -1 ? folders : folders.slice(0, home + 1);
}
