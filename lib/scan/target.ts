import path from "node:path";
import { SLIM_CONFIG_NAMES } from "@/lib/hosts/opencode/layout/layers";
import { StocktakeError } from "@/lib/model/base/errors";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Target } from "@/lib/model/scanning/scan";

const OPENCODE_CONFIGS = ["opencode.json", "opencode.jsonc"];
const OPENCODE_AGENT_FOLDERS = ["agents", "agent", "modes", "mode"];
const OPENCODE_ROOT_MARKS = [...OPENCODE_CONFIGS, ...OPENCODE_AGENT_FOLDERS, ...SLIM_CONFIG_NAMES, "config.json"];
/** A project's root is the first of these that it has. */
const HOST_FOLDERS = [".claude", ".opencode"];
const PROJECT_FILES = ["sfdx-project.json", ...OPENCODE_CONFIGS];
const PLUGIN_MANIFESTS = ["plugin.json", "marketplace.json"].map((name) => path.join(".claude-plugin", name));
/** A bare `.claude` is none: a session that is started in an agents folder leaves one there. */
const REPOSITORY_MARKS = [...PLUGIN_MANIFESTS, ...PROJECT_FILES, ".opencode", path.join(".claude", "agents")];

export function userRootOf({ cwd, home, variables }: Environment): string {
  return path.resolve(cwd, variables.CLAUDE_CONFIG_DIR || path.join(home ?? "", ".claude"));
}

/** Tells what kind of place `dir` is. */
export function resolveTarget(dir: string | null, environment: Environment, disk: Disk): Target {
  const userRoot = userRootOf(environment);
  if (dir === null) return { kind: "everywhere", path: environment.cwd, root: userRoot, userRoot };
  // An unset shell variable must not pass for the working directory.
  if (dir === "") throw new StocktakeError("usage", "The folder's name is empty. Name a folder, or leave it out.");

  const given = path.resolve(environment.cwd, dir);
  const kind = disk.kindOf(given);
  if (kind === null)
    throw new StocktakeError("not-found", `${given} does not exist. Name a folder of definitions that you may open.`);
  if (kind !== "folder") return { kind: "file", path: given, root: path.dirname(given), userRoot };
  return classifyFolder(isAgentsFolder(given, userRoot, disk) ? path.dirname(given) : given, given, userRoot, disk);
}

/** A repository can be called `agents` too. */
function isAgentsFolder(folder: string, userRoot: string, disk: Disk): boolean {
  const name = path.basename(folder);
  const parent = path.dirname(folder);
  if (name !== "agents") return OPENCODE_AGENT_FOLDERS.includes(name) && /^\.?opencode$/.test(path.basename(parent));
  if (HOST_FOLDERS.includes(path.basename(parent)) || disk.realPath(parent) === disk.realPath(userRoot)) return true;
  return !REPOSITORY_MARKS.some((mark) => disk.kindOf(path.join(folder, mark)) !== null);
}

function classifyFolder(folder: string, given: string, userRoot: string, disk: Disk): Target {
  const at = (name: string): string => path.join(folder, name);
  const has = (name: string): boolean => disk.kindOf(at(name)) !== null;
  const hasFolder = (name: string): boolean => disk.kindOf(at(name)) === "folder";
  const isUserRoot = (candidate: string): boolean => disk.realPath(candidate) === disk.realPath(userRoot);
  const configRoot = (root: string): Target => ({ kind: "config-root", path: root, root, userRoot: root });
  const hostFolder = HOST_FOLDERS.find(hasFolder);

  if (isUserRoot(folder)) return configRoot(folder);
  if (HOST_FOLDERS.includes(path.basename(folder)))
    return { kind: "project", path: path.dirname(folder), root: folder, userRoot };
  if (PLUGIN_MANIFESTS.some(has)) return { kind: "checkout", path: folder, root: folder, userRoot };
  if (!hostFolder && isOpenCodeRoot(folder, disk))
    return { kind: "opencode-root", path: folder, root: folder, userRoot };
  if (folder !== given) return configRoot(folder);
  if (hostFolder === ".claude" && isUserRoot(at(".claude"))) return configRoot(userRoot);

  const isMarked = hostFolder !== undefined || PROJECT_FILES.some(has);
  if (isMarked && (has(".claude/agents") || !holdsDefinitions(at("agents"), disk)))
    return { kind: "project", path: folder, root: at(hostFolder ?? ""), userRoot };
  return hasFolder("agents") ? configRoot(folder) : { kind: "plain", path: folder, root: folder, userRoot };
}

function isOpenCodeRoot(folder: string, disk: Disk): boolean {
  const entries = disk.list(folder);
  if (path.basename(folder) === "opencode") return OPENCODE_ROOT_MARKS.some((mark) => entries.includes(mark));
  return (
    OPENCODE_CONFIGS.some((config) => entries.includes(config)) &&
    OPENCODE_AGENT_FOLDERS.some((name) => holdsDefinitions(path.join(folder, name), disk))
  );
}

/** A project may have an `agents` folder of its own, with source code and a README. */
function holdsDefinitions(folder: string, disk: Disk): boolean {
  const { files } = disk.walk(folder, (name) => name.endsWith(".md"));
  return files.some((name) => {
    const file = disk.read(path.join(folder, name));
    return !file.ok || file.text.trimStart().startsWith("---");
  });
}
