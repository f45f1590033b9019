import fs from "node:fs";
import path from "node:path";
import { messageOf, StocktakeError, systemCodeOf } from "@/lib/model/base/errors";
import { fileOps } from "./file-ops";
import { entryAt, type FileState, findMissingFolders, sameContent, stateAt } from "./file-state";

const DEFAULT_MODE = 0o666;
const NO_HARD_LINKS = new Set(["EPERM", "ENOTSUP", "ENOSYS", "EISDIR"]);

const ADVICE = new Map([
  ["ENOSPC", "The disk is full. Free some space and try again."],
  ["SQLITE_FULL", "The disk is full. Free some space and try again."],
  ["EDQUOT", "Your disk quota is used up. Free some space and try again."],
  ["EROFS", "The file system is read-only."],
  ["EACCES", "Permission was denied. Check the file and its folder."],
  ["EPERM", "Permission was denied. Check the file and its folder."],
  ["EEXIST", "Another program has just created that file. Look at it and try again."],
]);

export function adviceOn(error: unknown): string {
  const code = systemCodeOf(error);
  return ADVICE.get(code ?? "") ?? `The system reported ${code ?? messageOf(error)}. Check the disk and try again.`;
}

/**
 * Takes `file` from one state to the other in a single step, so that a crash leaves one of the two.
 * `tag` names the temporary file, which lets a later attempt clear away what a crash left.
 */
export function writeState(file: string, from: FileState, to: FileState, tag: string): void {
  const madeFolders = to.kind === "absent" ? [] : findMissingFolders(file);
  if (madeFolders.length > 0) fileOps.makeFolder(path.dirname(file));

  if (to.kind === "absent") fileOps.remove(file);
  else if (to.kind === "link") fileOps.symlink(to.target, file);
  else {
    const temporary = temporaryBeside(file, tag);
    try {
      writeTemporary(temporary, to.bytes, to.mode, entryAt(file));
      if (from.kind === "absent") publishNew(temporary, file);
      // Syncing takes long enough for an editor to save in between.
      else if (sameContent(stateAt(file), from)) fileOps.rename(temporary, file);
      else throw editedMeanwhile(file);
    } finally {
      clearTemporary(file, tag);
    }
  }
  for (const entry of [file, ...madeFolders]) fileOps.syncFolder(path.dirname(entry));
}

export function editedMeanwhile(file: string): StocktakeError {
  return new StocktakeError("stale", `${file} was edited by something else while this change was under way.`);
}

export function clearTemporary(file: string, tag: string): void {
  const temporary = temporaryBeside(file, tag);
  if (entryAt(temporary)) fileOps.remove(temporary);
}

/** Not Markdown, or a host would load it. */
function temporaryBeside(file: string, tag: string): string {
  return path.join(path.dirname(file), `.stocktake-${tag}.tmp`);
}

function writeTemporary(temporary: string, bytes: Buffer, mode: number | null, replaced: fs.Stats | undefined): void {
  const descriptor = fileOps.create(temporary, mode ?? DEFAULT_MODE);
  try {
    fileOps.write(descriptor, bytes);
    if (replaced) keepOwner(descriptor, replaced);
    if (mode !== null) fileOps.setMode(descriptor, mode);
    fileOps.sync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function keepOwner(descriptor: number, { uid, gid }: fs.Stats): void {
  const own = fs.fstatSync(descriptor);
  if (own.uid === uid && own.gid === gid) return;
  try {
    fileOps.setOwner(descriptor, uid, gid);
  } catch (error) {
    // Only the superuser may give a file away. Anyone else ends up owning it, as with most editors.
    if (systemCodeOf(error) !== "EPERM") throw error;
  }
}

/** A hard link fails where the name is taken, which a rename does not. */
function publishNew(temporary: string, file: string): void {
  try {
    fileOps.hardLink(temporary, file);
  } catch (error) {
    if (!NO_HARD_LINKS.has(systemCodeOf(error) ?? "") || entryAt(file)) throw error;
    fileOps.rename(temporary, file);
  }
}

/** `folders` are given outermost first. One that holds anything stays. */
export function removeEmptyFolders(folders: readonly string[]): void {
  for (const folder of folders.toReversed()) {
    if (entryAt(folder)?.isDirectory() && fs.readdirSync(folder).length === 0) fileOps.removeFolder(folder);
  }
}
