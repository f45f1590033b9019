import fs from "node:fs";
import type BetterSqlite3 from "better-sqlite3";
import { sql } from "drizzle-orm";
import { StocktakeError } from "@/lib/model/base/errors";
import type { Db } from "./client";

/**
 * SQLite goes on writing to a file that was deleted under it, and all of that is gone when it closes. The check is a
 * function of the connection, since the web app gets the connection from another bundle.
 */
export function watchFiles(client: BetterSqlite3.Database): void {
  // The log exists from the first read on.
  client.pragma("user_version");
  const identify = (): string => [client.name, `${client.name}-wal`].map(identifyFile).join();
  const opened = identify();
  client.function("lost_file", () => (identify() === opened ? null : client.name));
}

function identifyFile(file: string): string {
  try {
    const { dev, ino } = fs.statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return "";
  }
}

/** Null while the open database is the one on disk. */
export function explainLostDatabase(db: Db): string | null {
  const { file } = db.get<{ file: string | null }>(sql`SELECT lost_file() AS file`);
  return (
    file &&
    `${file} was deleted, moved or replaced while in use, so nothing can be saved or changed. Save any removed file that you still want from History, then start agent-stocktake again.`
  );
}

export function assertOnDisk(db: Db): void {
  const message = explainLostDatabase(db);
  if (message) throw new StocktakeError("database", message);
}
