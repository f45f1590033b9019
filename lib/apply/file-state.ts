import fs from "node:fs";
import path from "node:path";
import { messageOf, StocktakeError, systemCodeOf } from "@/lib/model/base/errors";
import { LIMITS } from "@/lib/model/scanning/limits";

export type FileState =
  | { kind: "absent" }
  /** A null mode is whatever a new file gets. */
  | { kind: "file"; bytes: Buffer; mode: number | null }
  | { kind: "link"; target: string };

export const ABSENT: FileState = { kind: "absent" };

const MOST_LINKS = 40;
const ANY_WRITE_BIT = 0o222;

/** What stands at `file` itself: a link is not followed. */
export function stateAt(file: string): FileState {
  const stats = entryAt(file);
  if (!stats) return ABSENT;
  if (stats.isSymbolicLink()) return { kind: "link", target: fs.readlinkSync(file) };
  if (!stats.isFile()) throw new StocktakeError("refused", `${file} is not a regular file. Move it out of the way.`);
  if (stats.size > LIMITS.settingsBytes)
    throw new StocktakeError("refused", `${file} is too big to keep a copy of. Change it by hand.`);
  try {
    return { kind: "file", bytes: fs.readFileSync(file), mode: stats.mode & 0o7777 };
  } catch (cause) {
    throw unreadable(file, cause);
  }
}

export function entryAt(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (cause) {
    if (systemCodeOf(cause) === "ENOTDIR") return undefined;
    throw unreadable(file, cause);
  }
}

function unreadable(file: string, cause: unknown): StocktakeError {
  const why = systemCodeOf(cause) ?? messageOf(cause);
  return new StocktakeError("refused", `${file} cannot be read (${why}). Check its permissions.`, { cause });
}

/** Modes are left out, since some file systems do not keep the one that they are given. */
export function sameContent(a: FileState, b: FileState): boolean {
  if (a.kind === "file") return b.kind === "file" && a.bytes.equals(b.bytes);
  if (a.kind === "link") return b.kind === "link" && a.target === b.target;
  return b.kind === "absent";
}

/** Where `file` itself stands, with the links among its folders resolved. */
export function resolveFolders(file: string, linksFollowed: number = 0): string {
  const folder = path.dirname(file);
  return folder === file
    ? file
    : path.join(/*turbopackIgnore: true*/ followLinks(folder, linksFollowed), path.basename(file));
}

/** Where a write to `file` lands. Unlike `realpath`, it also answers for a file or a link's target that is not there. */
export function followLinks(file: string, linksFollowed: number = 0): string {
  const place = resolveFolders(file, linksFollowed);
  if (!entryAt(place)?.isSymbolicLink()) return place;
  if (linksFollowed === MOST_LINKS) throw new StocktakeError("refused", `${file} is a link that loops. Remove it.`);
  try {
    return fs.realpathSync.native(place);
  } catch {
    return followLinks(path.resolve(path.dirname(place), fs.readlinkSync(place)), linksFollowed + 1);
  }
}

/** The folders above `file` that are not there yet, outermost first. */
export function findMissingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file || entryAt(folder) ? [] : [...findMissingFolders(folder), folder];
}

/** A rename would replace a read-only file without complaint, so this asks first. */
export function assertWritable(file: string): void {
  const folder = path.dirname(findMissingFolders(file)[0] ?? file);
  if (!entryAt(folder)?.isDirectory())
    throw new StocktakeError("refused", `${folder} is a file where a folder is needed. Move it out of the way.`);
  for (const entry of entryAt(file)?.isFile() ? [file, folder] : [folder]) {
    if (!isWritable(entry)) throw new StocktakeError("refused", `${entry} is read-only. Make it writable first.`);
  }
}

function isWritable(entry: string): boolean {
  try {
    fs.accessSync(entry, fs.constants.W_OK);
    // The superuser has access to everything, and should respect the mark all the same.
    return (fs.statSync(entry).mode & ANY_WRITE_BIT) !== 0;
  } catch {
    return false;
  }
}
