import { hash } from "node:crypto";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import type { Database } from "better-sqlite3";
import { loadDriver } from "@/db/load-driver";
import { decodeText, nameEncoding } from "@/lib/documents/decode";
import { messageOf, systemCodeOf } from "@/lib/model/base/errors";
import type { Disk, TextFile, UnreadFile } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";
import { walk } from "./walk";

/** A file's timestamps move in ticks, so one written this recently could change again unnoticed. */
export const SETTLED_AFTER_MS = 2_000;
const LOCK_WAIT_MS = 100;

/** The real disk. It keeps what it has read, so that a rescan reads only what changed. */
export function createDisk(): Disk {
  const cache = new Map<string, { stamp: string | null; file: TextFile }>();

  function read(path: string, maxBytes: number = LIMITS.definitionBytes): TextFile | UnreadFile {
    try {
      const stats = fs.statSync(path, { throwIfNoEntry: false });
      if (!stats) return missing(path);
      // Opening a pipe or a device would block.
      if (!stats.isFile()) return unread(path, "unreadable", "This is not a regular file. Move or remove it.");
      if (stats.size > maxBytes) return tooBig(path, stats.size, maxBytes);

      const stamp = `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
      const known = cache.get(path);
      if (known?.stamp === stamp) return known.file;
      const fresh = decodeFile(path, fs.readFileSync(path), stats.mtimeMs, stats.birthtimeMs || stats.mtimeMs);
      const file = known?.file.sha256 === fresh.sha256 && known.file.mtimeMs === fresh.mtimeMs ? known.file : fresh;
      cache.set(path, { stamp: Date.now() - stats.ctimeMs > SETTLED_AFTER_MS ? stamp : null, file });
      return file;
    } catch (error) {
      if (systemCodeOf(error) === "ENOTDIR") return missing(path);
      const cause = systemCodeOf(error) ?? messageOf(error);
      return unread(path, "unreadable", `It cannot be read (${cause}). Check its permissions.`);
    }
  }

  return { kindOf, read, tablesIn, list, walk, realPath, linkTarget };
}

export function decodeFile(path: string, bytes: Buffer, mtimeMs: number, birthtimeMs: number): TextFile {
  const sha256 = hash("sha256", bytes);
  const [text, encoding] = [decodeText(bytes), nameEncoding(bytes)];
  return { ok: true, path, text, encoding, sha256, mtimeMs, birthtimeMs: Math.min(birthtimeMs, mtimeMs) };
}

export function missing(path: string): UnreadFile {
  return unread(path, "missing", "There is no such file. Check the path.");
}

export function tooBig(path: string, size: number, maxBytes: number): UnreadFile {
  const megabytes = (bytes: number): string => `${Math.ceil((10 * bytes) / 2 ** 20) / 10} MB`;
  const message = `At ${megabytes(size)} it is over the limit of ${megabytes(maxBytes)}. Shorten or move it.`;
  return unread(path, "too-big", message);
}

function unread(path: string, reason: UnreadFile["reason"], message: string): UnreadFile {
  return { ok: false, path, reason, message };
}

function kindOf(path: string): ReturnType<Disk["kindOf"]> {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (stats.isDirectory()) return "folder";
    return stats.isFile() ? "file" : "other";
  } catch {
    return null;
  }
}

function tablesIn(path: string): string[] {
  // Opened merely read-only, a database in WAL mode still gains two files. While it is in use, they are there.
  const address = `${pathToFileURL(path)}?${kindOf(`${realPath(path)}-shm`) ? "readonly_shm" : "immutable"}=1`;
  let database: Database | undefined;
  try {
    database = new (loadDriver())(address, { readonly: true, timeout: LOCK_WAIT_MS });
    return database.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  } catch {
    return [];
  } finally {
    database?.close();
  }
}

function list(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function linkTarget(path: string): string | null {
  try {
    return fs.readlinkSync(path);
  } catch {
    return null;
  }
}

function realPath(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch {
    return path;
  }
}
