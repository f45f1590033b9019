import path from "node:path";
import { foldersUpFrom } from "@/lib/documents/folders";
import type { Disk } from "@/lib/model/scanning/disk";

export interface Repository {
  root: string;
  /** The main checkout, if `root` is a linked worktree. */
  main: string | null;
}

/** The repository around `folder`. One that is the home counts for none. */
export function findRepository(folder: string, home: string | null, disk: Disk): Repository | null {
  const root = foldersUpFrom(folder).find((each) => disk.kindOf(path.join(each, ".git")) !== null);
  const isHome = (each: string): boolean => home !== null && disk.realPath(each) === disk.realPath(home);
  if (root === undefined || isHome(root)) return null;
  const main = findMainCheckout(root, disk);
  return { root, main: main === null || isHome(main) ? null : main };
}

/** A submodule's `.git` is a file too, but its folder has no `commondir`. A bare repository has no checkout. */
function findMainCheckout(root: string, disk: Disk): string | null {
  const pointer = disk.read(path.join(root, ".git"));
  const written = pointer.ok ? /^gitdir:(.+)/.exec(pointer.text)?.[1]?.trim() : undefined;
  if (!written) return null;
  const own = path.resolve(root, written);
  const common = disk.read(path.join(own, "commondir"));
  const shared = common.ok ? path.resolve(own, common.text.trim()) : "";
  return path.basename(shared) === ".git" ? path.dirname(shared) : null;
}
