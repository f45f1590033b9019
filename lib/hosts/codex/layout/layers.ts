import path from "node:path";
import { childOf, lineOf, type Node } from "@/lib/documents/tree";
import type { Homes } from "@/lib/hosts/kit/homes";
import type { Home } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { LIMITS } from "@/lib/model/scanning/limits";
import { parseFile } from "../loading/role";
import { CONFIG, listProjects } from "./places";

/** A folder of Codex's, with its `config.toml`. */
export interface Layer {
  home: Home;
  config: { file: TextFile; tree: Node } | null;
  isTrusted: boolean;
}

/** Weakest first. */
export function listLayers({ user, projects, checkout, isWhole }: Homes, survey: Survey): Layer[] {
  const { context } = survey;
  const own: Home[] = checkout ? [{ ...checkout, scope: "user" }] : user ? [user] : [];
  const system: Home[] = isWhole && user ? [{ ...user, path: locateSystem(context), scope: "managed" }] : [];
  const fixed = [...system.map((home) => ({ ...home, isReadOnly: true })), ...own].map((home) => ({
    home,
    config: readConfig(home, survey),
    isTrusted: true,
  }));
  const trust = childOf(fixed.at(-1)?.config?.tree, "projects");
  const inProjects = projects.toReversed().map((home) => ({
    home,
    config: readConfig(home, survey),
    isTrusted: !isWhole || isTrusted(path.dirname(home.path), trust, context),
  }));
  return [...fixed, ...inProjects];
}

function locateSystem({ environment: { cwd, variables } }: ScanContext): string {
  return path.resolve(cwd, variables.AGENT_STOCKTAKE_MANAGED_DIR || "/etc", "codex");
}

function readConfig({ path: folder, scope }: Home, survey: Survey): Layer["config"] {
  const file = survey.context.disk.read(path.join(folder, CONFIG), LIMITS.settingsBytes);
  const report = (cause: string, line: number | null): null => {
    const message = `${cause} Until it is mended, agents may load other than shown.`;
    survey.problems.push({ path: file.path, line, message, unknownScope: scope });
    return null;
  };
  if (!file.ok) return file.reason === "missing" ? null : report(file.message, null);
  const { tree, fault } = parseFile(file);
  return tree ? { file, tree } : report(`It is not valid TOML (${fault.cause}).`, lineOf(fault.at));
}

/** The folder's own entry decides, then its repository's, then that of a worktree's main checkout. */
function isTrusted(folder: string, entries: Node | undefined, context: ScanContext): boolean {
  const { disk } = context;
  const repository = listProjects(context).at(-1) ?? folder;
  const pointer = disk.read(path.join(repository, ".git"));
  const [, main = "."] = (pointer.ok && /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(pointer.text)) || [];
  const [level] = [folder, repository, path.resolve(repository, main)]
    .flatMap((each) => [each, disk.realPath(each)])
    .flatMap((key) => childOf(childOf(entries, key), "trust_level")?.data ?? []);
  return level === "trusted";
}
