import type { Problem } from "../base/errors";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "other";

export interface TextFile {
  ok: true;
  path: string;
  /** Without a byte-order mark, and with `\n` for `\r\n`. Writing puts both back. */
  text: string;
  /** UTF-16 is known by its byte-order mark alone. "other" is read as UTF-8, with replacement characters. */
  encoding: Encoding;
  /** Of the bytes. */
  sha256: string;
  mtimeMs: number;
  /** When the file was created, where the file system knows; else its mtime. */
  birthtimeMs: number;
}

export interface UnreadFile {
  ok: false;
  path: string;
  reason: "missing" | "too-big" | "unreadable";
  /** The cause and the cure. */
  message: string;
}

export interface Walk {
  /** Relative to the walked folder, with forward slashes, sorted. */
  files: string[];
  /** Folders that could not be listed, and limits that were reached. */
  problems: Problem[];
}

/** The only way that a scan sees files. It never writes. */
export interface Disk {
  /** Follows links. Null if nothing is there. */
  kindOf(path: string): "file" | "folder" | "other" | null;
  /** The same object for as long as the file is unchanged. `maxBytes` defaults to a definition's limit. */
  read(path: string, maxBytes?: number): TextFile | UnreadFile;
  /** The names of a SQLite database's tables; none if it cannot be read. Only this loads SQLite. */
  tablesIn(path: string): string[];
  /** The names in a folder, sorted; none if it cannot be listed. */
  list(folder: string): string[];
  /** Everything but folders whose name is `wanted`, at any depth. Follows links; skips `node_modules` and `.git`. */
  walk(folder: string, wanted: (name: string) => boolean, isSkipped?: (subfolder: string) => boolean): Walk;
  /** With links resolved, or unchanged if nothing is there. */
  realPath(path: string): string;
  /** What a link holds, as written; null for anything else. */
  linkTarget(path: string): string | null;
}

/** What the process was started in. Nothing below the command line reads `process.env` or the home itself. */
export interface Environment {
  cwd: string;
  /** Null for a user without one. */
  home: string | null;
  platform: string;
  variables: Readonly<Record<string, string | undefined>>;
}
