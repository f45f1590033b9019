import type { Database } from "better-sqlite3";
import type { FileCursor, FileSummary, ReadPeriod, SkillRecord, UsageRecord, UsageSource } from "../usage";

export interface SourcePlace extends Pick<UsageSource, "kind" | "label" | "path"> {
  /** It has every launch of the time that it covers, so a log that lacks one of them has stopped. */
  isComplete?: boolean;
  /** How to get it, said where it is missing and the other records fall short. */
  advice?: string;
  /** Every scan loads the hosts, so this imports its reader only when it is called. */
  read(path: string, reading: Reading): Promise<Outcome>;
}

/** One read of one source. */
export interface Reading {
  store: SourceStore;
  /** When the read began. */
  now: number;
  /** Reused from file to file. */
  scratch: Buffer;
  /** Adds to the bytes that are waiting to be read. */
  expect(bytes: number): void;
  /** Reports bytes read, and lets the rest of the process run if it has waited long enough. */
  advance(bytes: number): Promise<void>;
  /** Read-only. A reader that imported SQLite itself would bring it into the web app's bundle. */
  openDatabase(path: string): Database;
}

export interface Outcome extends Pick<UsageSource, "status" | "message" | "skippedLines" | "firstSkippedLine"> {
  /** What this read proves to be on record. */
  period: ReadPeriod | null;
  /** Whether that goes for the use of skills too. */
  showsSkills?: boolean;
  /** The host now deletes records that are older. */
  keptDays?: number;
}

/**
 * Writes one source's records in batches. A file's cursor is committed with the events before it, and storing an
 * event again changes nothing, so a read may be killed at any point, or run in two processes at once.
 */
export interface SourceStore {
  /** As they were when this read began. */
  files: ReadonlyMap<string, Pick<StoredFile, "stamp" | "summary">>;
  loadCursor(path: string): FileCursor | null;
  add(record: UsageRecord): void;
  listKeys(prefix: string): string[];
  /** For a record that has just been added again under a better key. */
  remove(key: string): void;
  addSkillUse(record: SkillRecord): void;
  saveFile(file: StoredFile): void;
  forgetFile(path: string): void;
  finish(outcome: Outcome, readAt: number): void;
}

export interface StoredFile {
  path: string;
  stamp: string | null;
  summary: FileSummary;
  cursor: FileCursor | null;
}
