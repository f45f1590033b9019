import path from "node:path";
import type { Environment } from "@/lib/model/scanning/disk";
import type { Places } from "@/lib/model/scanning/host-profile";

export const places: Places = {
  projectFolder: ".claude",
  agentFolders: ["agents"],
  // A bare `.claude` is none: a session that is started in an agents folder leaves one there.
  projectMarks: [".claude/agents"],
  manifests: [".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"],
  treeMarks: [".claude-plugin"],
  variables: ["CLAUDE_CONFIG_DIR", "CLAUDE_HOME", "CLAUDE_CODE_PLUGIN"],
};

export function findUserRoot({ cwd, home, variables }: Environment): string {
  return path.resolve(cwd, variables.CLAUDE_CONFIG_DIR || path.join(home ?? "", ".claude"));
}
