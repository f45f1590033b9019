import fs from "node:fs";
import path from "node:path";
import type BetterSqlite3 from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { isStocktakeError, messageOf, StocktakeError, systemCodeOf } from "@/lib/model/errors";
import type { Db } from "./client";
import Driver from "./driver";
import { packageRoot } from "./package-root";

export interface Connection {
  db: Db;
  close(): void;
}

const LOCK_WAIT_MS = 15_000;

export function openDatabase(dataDir: string): Connection {
  const file = path.join(dataDir, "stocktake.db");
  let client: BetterSqlite3.Database | undefined;
  try {
    fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    client = new Driver(file, { timeout: LOCK_WAIT_MS });
    // Before any pragma that writes, so that a database which is refused stays as it was.
    migrate(client, file);
    client.pragma("journal_mode = WAL");
    // It holds the only copy of a removed file.
    client.pragma("synchronous = FULL");
    client.pragma("foreign_keys = ON");
    const opened = client;
    return { db: drizzle(opened), close: () => void opened.close() };
  } catch (cause) {
    client?.close();
    throw isStocktakeError(cause) ? cause : new StocktakeError("database", adviceOn(file, cause), { cause });
  }
}

/** Drizzle's migrator reads its version before it takes the lock, so two processes starting together would collide. */
function migrate(client: BetterSqlite3.Database, file: string): void {
  const migrations = readMigrationFiles({ migrationsFolder: path.join(packageRoot(), "drizzle") });
  const version = (): number => Number(client.pragma("user_version", { simple: true }));
  if (version() > migrations.length) {
    throw new StocktakeError(
      "database",
      `${file} was written by a newer agent-stocktake and is left as it is.\nUpgrade, or choose another folder with --data-dir.`,
    );
  }
  if (version() === migrations.length) return;
  client
    .transaction(() => {
      for (const statement of migrations.slice(version()).flatMap((migration) => migration.sql)) client.exec(statement);
      client.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}

function adviceOn(file: string, cause: unknown): string {
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(systemCodeOf(cause) ?? "")) {
    return `${file} is damaged and is left as it is, since it may hold removed files.\nRestore it from a backup, or start afresh in another folder with --data-dir.`;
  }
  return `${file} cannot be opened (${messageOf(cause)}).\nCheck the folder's permissions, or choose another with --data-dir.`;
}
