import path from "node:path";
import type { Disk, Environment } from "@/lib/model/disk";
import { StocktakeError } from "@/lib/model/errors";
import type { Target } from "@/lib/model/scan";

const OPENCODE_CONFIGS = ["opencode.json", "opencode.jsonc"];
const PROJECT_MARKS = [".claude", ".opencode", "sfdx-project.json", ...OPENCODE_CONFIGS];
const PLUGIN_MANIFESTS = ["plugin.json", "marketplace.json"].map((name) => path.join(".claude-plugin", name));

export function userRootOf({ cwd, home, variables }: Environment): string {
  return path.resolve(cwd, variables.CLAUDE_CONFIG_DIR || path.join(home ?? "", ".claude"));
}

/** Tells what kind of place `dir` is. */
export function resolveTarget(dir: string | null, environment: Environment, disk: Disk): Target {
  const userRoot = userRootOf(environment);
  if (dir === null) return { kind: "everywhere", path: environment.cwd, root: userRoot, userRoot };

  const given = path.resolve(environment.cwd, dir);
  const kind = disk.kindOf(given);
  if (kind === null)
    throw new StocktakeError("not-found", `${given} does not exist. Name a folder that holds agent definitions.`);
  if (kind !== "folder") return { kind: "file", path: given, root: path.dirname(given), userRoot };
  return classifyFolder(path.basename(given) === "agents" ? path.dirname(given) : given, given, userRoot, disk);
}

function classifyFolder(folder: string, given: string, userRoot: string, disk: Disk): Target {
  const at = (name: string): string => path.join(folder, name);
  const has = (name: string): boolean => disk.kindOf(at(name)) !== null;
  const isUserRoot = (candidate: string): boolean => disk.realPath(candidate) === disk.realPath(userRoot);
  const configRoot = (root: string): Target => ({ kind: "config-root", path: root, root, userRoot: root });
  const name = path.basename(folder);

  if (isUserRoot(folder)) return configRoot(folder);
  if (name === ".claude" || name === ".opencode")
    return { kind: "project", path: path.dirname(folder), root: folder, userRoot };
  if (PLUGIN_MANIFESTS.some(has)) return { kind: "checkout", path: folder, root: folder, userRoot };

  const isOpenCodeRoot = name === "opencode" || (OPENCODE_CONFIGS.some(has) && (has("agents") || has("agent")));
  if (isOpenCodeRoot && !has(".opencode") && !has(".claude"))
    return { kind: "opencode-root", path: folder, root: folder, userRoot };
  if (folder !== given) return configRoot(folder);
  if (has(".claude") && isUserRoot(at(".claude"))) return configRoot(userRoot);

  // A project may have an `agents` folder of its own, for source code.
  const holdsDefinitions = !has(".claude/agents") && disk.list(at("agents")).some((entry) => entry.endsWith(".md"));
  if (PROJECT_MARKS.some(has) && !holdsDefinitions) {
    return { kind: "project", path: folder, root: at([".claude", ".opencode"].find(has) ?? ""), userRoot };
  }
  if (disk.kindOf(at("agents")) === "folder") return configRoot(folder);
  return { kind: "plain", path: folder, root: folder, userRoot };
}
