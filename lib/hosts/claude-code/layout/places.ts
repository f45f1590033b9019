import path from "node:path";
import type { DefaultPlaces } from "@/lib/model/scanning/host-profile";

export const places: DefaultPlaces = {
  projectFolder: ".claude",
  agentFolders: ["agents"],
  // A bare `.claude` is none: a session that is started in an agents folder leaves one there.
  projectMarks: [".claude/agents"],
  manifests: [".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"],
  treeMarks: [".claude-plugin"],
  findUserRoot: ({ cwd, home, variables }) =>
    path.resolve(cwd, variables.CLAUDE_CONFIG_DIR || path.join(home ?? "", ".claude")),
};
