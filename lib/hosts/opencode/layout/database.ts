import path from "node:path";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Version } from "../catalog/catalog";

const FILE_HEADER = 100;
const LOG_HEADER = 32;
const FRAME_HEADER = 24;
const INTERIOR_PAGE = 0x05;
/** SQLite folds its log back into the file at 1,000 frames. */
const MAX_FRAMES = 4_000;
const MAX_SCHEMA_PAGES = 200;

export function findDatabase(disk: Disk, { cwd, home, variables }: Environment): string | null {
  const data = variables.XDG_DATA_HOME || (home === null ? null : path.join(home, ".local", "share"));
  const folder = data === null ? null : path.resolve(cwd, data, "opencode");
  const ifFile = (file: string): string | null => (disk.kindOf(file) === "file" ? file : null);
  if (variables.OPENCODE_DB) return ifFile(path.resolve(folder ?? cwd, variables.OPENCODE_DB));
  if (folder === null) return null;

  const names = disk.list(folder);
  const name = names.find((each) => each === "opencode.db") ?? names.find((each) => /^opencode-.+\.db$/.test(each));
  return name === undefined ? null : ifFile(path.join(folder, name));
}

/**
 * Tells the version by the database's tables. The file also holds credentials, and a scan loads no SQLite,
 * so this reads the pages of the table of contents and no others (https://www.sqlite.org/fileformat.html).
 */
export function versionOfDatabase(disk: Disk, file: string): Version | null {
  const header = bufferAt(disk, file, 0, FILE_HEADER);
  if (header.length < FILE_HEADER || !header.toString("latin1").startsWith("SQLite format 3\0")) return null;
  const pageSize = header.readUInt16BE(16) === 1 ? 65_536 : header.readUInt16BE(16);
  const logged = loggedPages(disk, `${file}-wal`, pageSize);

  const schema = schemaText((page) => {
    const offset = logged.get(page);
    if (offset !== undefined) return bufferAt(disk, `${file}-wal`, offset, pageSize);
    return bufferAt(disk, file, (page - 1) * pageSize, pageSize);
  });
  // A row of the schema starts with its type, its name and its table's name, with nothing between them.
  const hasTable = (name: string): boolean => schema.includes(`table${name}${name}`);
  if (hasTable("session_v2")) return 2;
  return hasTable("session") ? 1 : null;
}

/** Where the write-ahead log holds a newer copy of a page. */
function loggedPages(disk: Disk, log: string, pageSize: number): Map<number, number> {
  const salt = bufferAt(disk, log, 16, 8);
  const offsets = new Map<number, number>();
  for (let index = 0; index < MAX_FRAMES; index++) {
    const offset = LOG_HEADER + index * (FRAME_HEADER + pageSize);
    const frame = bufferAt(disk, log, offset, FRAME_HEADER);
    // Frames with another salt are left over from before the last checkpoint.
    if (frame.length < FRAME_HEADER || !frame.subarray(8, 16).equals(salt)) break;
    offsets.set(frame.readUInt32BE(0), offset + FRAME_HEADER);
  }
  return offsets;
}

/** The leaves of the tree that is rooted at page 1. */
function schemaText(readPage: (page: number) => Buffer): string {
  const pages = [1];
  let text = "";
  for (const number of pages) {
    const page = readPage(number);
    const start = number === 1 ? FILE_HEADER : 0;
    if (page[start] !== INTERIOR_PAGE) text += page.toString("latin1");
    else pages.push(...childrenOf(page, start).slice(0, MAX_SCHEMA_PAGES - pages.length));
  }
  return text;
}

function childrenOf(page: Buffer, start: number): number[] {
  try {
    const cells = Array.from({ length: page.readUInt16BE(start + 3) }, (_, index) =>
      page.readUInt16BE(start + 12 + 2 * index),
    );
    return [...cells, start + 8].map((offset) => page.readUInt32BE(offset));
  } catch {
    // A damaged page points outside itself.
    return [];
  }
}

function bufferAt(disk: Disk, file: string, offset: number, length: number): Buffer {
  return Buffer.from(disk.bytesAt(file, offset, length));
}
