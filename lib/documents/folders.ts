import path from "node:path";
import type { Disk } from "@/lib/model/scanning/disk";

/** The folder itself first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/**
 * Where a project's ledger lives: in its host's folder, if it has one. A ledger that was started before there was such
 * a folder stays, or the first skill written into it would hide every verdict.
 */
export function chooseProjectRoot(project: string, hostFolder: string, disk: Pick<Disk, "kindOf">): string {
  const hasLedger = (root: string): boolean => disk.kindOf(path.join(root, "stocktake", "results.json")) !== null;
  return disk.kindOf(hostFolder) !== "folder" || (hasLedger(project) && !hasLedger(hostFolder)) ? project : hostFolder;
}

export function isInside(entry: string, folder: string): boolean {
  const relative = path.relative(folder, entry);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
