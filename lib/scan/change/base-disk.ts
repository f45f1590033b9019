import fs from "node:fs";
import path from "node:path";
import { foldersUpFrom, isInside } from "@/lib/documents/folders";
import { groupBy, unique } from "@/lib/model/base/collections";
import type { Disk, TextFile, UnreadFile } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";
import { decodeFile, missing, tooBig } from "../disk";
import { type FolderReader, walk } from "../walk";
import type { BaseCommit } from "./base-commit";

type Kind = ReturnType<Disk["kindOf"]> | "link";

/** Where the kernel gives up on a chain of links. */
const MOST_LINKS = 40;

/**
 * The disk as it was at a commit. What has not changed since, and what git does not track (ignored files, submodules,
 * all outside the repository), is read from `disk`, so an unchanged file is the same object in both scans.
 */
export function createBaseDisk(disk: Disk, commit: BaseCommit): Disk {
  const readBytes = createBlobReader(commit);
  const goneFolders = findGoneFolders(commit);
  const restoredIn = groupBy([...commit.files.keys(), ...goneFolders], (entry) => path.dirname(entry));
  const resolved = new Map<string, string | null>();
  const decoded = new Map<string, TextFile>();

  /** No folder in `entry` is a link. */
  function inspect(entry: string): Kind {
    const past = commit.files.get(entry);
    if (past) return past.isLink ? "link" : "file";
    if (goneFolders.has(entry)) return "folder";
    return commit.added.has(entry) || goneFolders.has(path.dirname(entry)) ? null : inspectToday(entry);
  }

  /** With the links of that time followed. Null if nothing was there. */
  function resolve(entry: string, links = 0): string | null {
    const known = resolved.get(entry);
    if (known !== undefined) return known;
    if (path.dirname(entry) === entry) return entry;
    const parent = resolve(path.dirname(entry), links);
    const real = parent === null ? null : follow(path.join(parent, path.basename(entry)), links);
    resolved.set(entry, real);
    return real;
  }

  function follow(entry: string, links: number): string | null {
    const kind = inspect(entry);
    if (kind !== "link") return kind && entry;
    return links < MOST_LINKS ? resolve(path.resolve(path.dirname(entry), linkTarget(entry) ?? ""), links + 1) : null;
  }

  function linkTarget(link: string): string | null {
    const folder = resolve(path.dirname(link));
    const entry = folder && path.join(folder, path.basename(link));
    if (!entry || inspect(entry) !== "link") return null;
    return commit.files.has(entry) ? String(readBytes(entry)) : disk.linkTarget(entry);
  }

  function kindOf(entry: string): ReturnType<Disk["kindOf"]> {
    const real = resolve(entry);
    const kind = real === null ? null : inspect(real);
    return kind === "link" ? null : kind;
  }

  function read(file: string, maxBytes: number = LIMITS.definitionBytes): TextFile | UnreadFile {
    const real = resolve(file);
    if (real === null || goneFolders.has(real)) return missing(file);
    if (!commit.files.has(real))
      return real === file || disk.realPath(file) === real
        ? disk.read(file, maxBytes)
        : { ...disk.read(real, maxBytes), path: file };

    const bytes = readBytes(real);
    if (bytes.length > maxBytes) return tooBig(file, bytes.length, maxBytes);
    const then = decoded.get(file) ?? decodeFile(file, bytes, 0, 0);
    decoded.set(file, then);
    const today = disk.read(file, maxBytes);
    return today.ok && today.text === then.text && today.encoding === then.encoding ? today : then;
  }

  function list(folder: string): string[] {
    const real = resolve(folder);
    if (real === null) return [];
    const restored = (restoredIn.get(real) ?? []).map((entry) => path.basename(entry));
    return unique([...disk.list(real), ...restored])
      .filter((name) => inspect(path.join(real, name)) !== null)
      .sort();
  }

  const realPath = (entry: string): string => resolve(entry) ?? entry;
  const folders: FolderReader = {
    realPath,
    listEntries: (folder) =>
      list(folder).map((name) => {
        const kind = inspect(path.join(realPath(folder), name));
        return { name, isDirectory: () => kind === "folder", isSymbolicLink: () => kind === "link" };
      }),
    followLink(link): ReturnType<FolderReader["followLink"]> {
      const kind = kindOf(link);
      return kind && { isDirectory: () => kind === "folder" };
    },
  };
  return {
    tablesIn: disk.tablesIn,
    linkTarget,
    kindOf,
    read,
    list,
    realPath,
    walk: (folder, wanted, isSkipped) => walk(folder, wanted, isSkipped, folders),
  };
}

/** Reads the changed files of one ending together: starting git is costly, and most endings are never asked for. */
function createBlobReader({ files, readBlobs }: BaseCommit): (file: string) => Buffer {
  const byEnding = groupBy(files, ([file]) => path.extname(file));
  const known = new Map<string, Buffer | undefined>();
  return (file) => {
    if (!known.has(file)) {
      const batch = byEnding.get(path.extname(file)) ?? [];
      const blobs = readBlobs(batch.map(([, { blob }]) => blob));
      for (const [index, [each]] of batch.entries()) known.set(each, blobs[index]);
    }
    return known.get(file) as Buffer;
  };
}

/** The commit's folders that have since been removed, or replaced by a file or a link. */
function findGoneFolders({ files, top }: BaseCommit): Set<string> {
  const gone = new Set<string>();
  const parents = unique([...files.keys()].map((file) => path.dirname(file)));
  for (const folder of unique(parents.flatMap((parent) => foldersUpFrom(parent).reverse())))
    if (isInside(folder, top) && (gone.has(path.dirname(folder)) || inspectToday(folder) !== "folder"))
      gone.add(folder);
  return gone;
}

function inspectToday(entry: string): Kind {
  try {
    const stats = fs.lstatSync(entry, { throwIfNoEntry: false });
    if (!stats) return null;
    if (stats.isSymbolicLink()) return "link";
    if (stats.isDirectory()) return "folder";
    return stats.isFile() ? "file" : "other";
  } catch {
    return null;
  }
}
