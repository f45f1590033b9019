import path from "node:path";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Target } from "@/lib/model/scanning/scan";
import { enterTarget } from "@/lib/model/scanning/scan-context";
import { findUserRoot } from "../target";
import { findNestedTargets, isTelling, NOT_IN_USE } from "./find";
import { selectLooseFiles } from "./loose";

/** A project can be huge, so it is searched once, as its kind is told once. */
const searched = new WeakMap<Target, Target[]>();

/** A context for the target, then one for each host's folder further down in it, as in a monorepo or in dotfiles. */
export function splitContext(context: ScanContext): [ScanContext, ...ScanContext[]] {
  const { disk, target } = context;
  if (target.kind === "plain") return splitPlain(context);
  if (!mayHoldOthers(context)) return [context];
  const isSkipped = (folder: string): boolean =>
    NOT_IN_USE.test(path.basename(folder)) || folder === target.root || folder === path.join(target.path, "agents");
  const nested = searched.get(target) ?? findNestedTargets(disk.walk(target.path, isTelling, isSkipped).files, context);
  searched.set(target, nested);
  return [context, ...nested.map((each) => enterTarget(context, each))];
}

/** A host's own folder, when it is named, stands for itself alone. */
function mayHoldOthers({ disk, environment, options, target }: ScanContext): boolean {
  if (path.resolve(environment.cwd, options.dir ?? "") !== target.path) return false;
  if (target.kind === "project") return true;
  const isRepository = target.kind === "config-root" && disk.kindOf(path.join(target.path, ".git")) !== null;
  return isRepository && disk.realPath(target.path) !== disk.realPath(findUserRoot(environment));
}

/** The one walk that finds the nested folders also serves each host that would walk the plain folder. */
function splitPlain(context: ScanContext): [ScanContext, ...ScanContext[]] {
  const { disk, target } = context;
  const { files, problems } = disk.walk(target.path, isTelling);
  const nested = findNestedTargets(files, context);
  const loose = selectLooseFiles(files, nested, context);
  const walk: Disk["walk"] = (folder, wanted, isSkipped) =>
    folder === target.path
      ? { files: loose.filter((file) => wanted(path.posix.basename(file))), problems }
      : disk.walk(folder, wanted, isSkipped);
  return [
    { ...context, disk: { ...disk, walk } },
    ...nested.map((each) => enterTarget(context, chooseRoot(each, context))),
  ];
}

/** Verdicts and rule levels that a plain folder holds go on covering what is in it, but for a folder with its own. */
function chooseRoot(nested: Target, { disk, target }: ScanContext): Target {
  const hasRecords = (root: string): boolean =>
    ["stocktake", "skills/agent-stocktake"].some((folder) => disk.kindOf(path.join(root, folder)) === "folder");
  const hasNoFolderForThem = nested.kind === "project" && nested.root === nested.path;
  return (hasNoFolderForThem || hasRecords(target.root)) && !hasRecords(nested.root)
    ? { ...nested, root: target.root }
    : nested;
}
