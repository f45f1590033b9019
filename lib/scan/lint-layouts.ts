import path from "node:path";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Target } from "@/lib/model/scanning/scan";
import { resolveTarget, userRootOf } from "./target";

/** A folder to scan so that a path in it is read as its host would read it. */
export interface Layout {
  dir: string;
  /** False where only a folder called `agents` or `skills` speaks for it. */
  isCertain: boolean;
}

export const OPENCODE_CONFIG = /^(opencode|oh-my-opencode-slim)\.jsonc?$/;
const HOST_FOLDERS = new Set([".claude", ".opencode", "opencode"]);
const MARKS = [".claude-plugin", "sfdx-project.json"];
const SELF_CONTAINED: ReadonlySet<Target["kind"]> = new Set(["project", "checkout", "opencode-root"]);

/** The layouts that `given`, which exists, may belong to: the certain ones first, and of those the nearest. */
export function layoutsAround(given: string, environment: Environment, disk: Disk): Layout[] {
  const kindOf = (dir: string): Target["kind"] => resolveTarget(dir, environment, disk).kind;
  if (SELF_CONTAINED.has(kindOf(given))) return [{ dir: given, isCertain: true }];

  const userRoot = disk.realPath(userRootOf(environment));
  const folders = foldersUpFrom(disk.kindOf(given) === "folder" ? given : path.dirname(given));
  const certain = folders.filter(
    (folder) =>
      HOST_FOLDERS.has(path.basename(folder)) ||
      disk.realPath(folder) === userRoot ||
      MARKS.some((mark) => disk.kindOf(path.join(folder, mark)) !== null),
  );
  if (OPENCODE_CONFIG.test(path.basename(given))) certain.unshift(path.dirname(given));
  const likely = folders.flatMap((folder) => {
    if (path.basename(folder) === "agents") return [folder];
    return ["agent", "skills"].includes(path.basename(folder)) ? [path.dirname(folder)] : [];
  });

  return [
    ...certain.map((dir) => ({ dir, isCertain: true })),
    ...likely.map((dir) => ({ dir, isCertain: false })),
  ].filter(({ dir }) => kindOf(dir) !== "plain");
}

function foldersUpFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}
