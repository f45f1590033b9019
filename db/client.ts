import type { RunResult } from "better-sqlite3";
import type { BaseSQLiteDatabase } from "drizzle-orm/sqlite-core";

/** A connection or a transaction. */
export type Db = BaseSQLiteDatabase<"sync", RunResult>;

/** Holds the write lock from the start, so that what `work` reads cannot change under it, in any process. */
export function underLock<Result>(db: Db, work: (tx: Db) => Result): Result {
  return db.transaction(work, { behavior: "immediate" });
}
