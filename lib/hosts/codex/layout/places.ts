import path from "node:path";
import { climbToRepository, type KitPlaces } from "@/lib/hosts/kit/homes";
import type { ScanContext } from "@/lib/model/scanning/host";

export const CONFIG = "config.toml";

export const places: KitPlaces = {
  sharedFolder: ".codex",
  userFolder: {
    name: ".codex",
    isLike: (_name, entries, holdsMarkdown) =>
      entries.includes(CONFIG) && entries.includes("agents") && !holdsMarkdown("agents"),
    locate: ({ cwd, home, variables }) => path.resolve(cwd, variables.CODEX_HOME || path.join(home ?? "", ".codex")),
  },
  agentFolders: ["agents"],
  extension: ".toml",
  variables: ["CODEX_"],
  configs: { names: [CONFIG], called: "Codex's config.toml" },
};

/** Outside a repository it does not climb. */
export function listProjects(context: ScanContext): string[] {
  return climbToRepository(context) ?? [context.environment.cwd];
}
