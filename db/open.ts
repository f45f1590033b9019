import fs from "node:fs";
import path from "node:path";
import type BetterSqlite3 from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { z } from "zod";
import { isStocktakeError, messageOf, StocktakeError, systemCodeOf } from "@/lib/model/base/errors";
import type { Db } from "./client";
import Driver from "./driver";
import { watchFiles } from "./on-disk";
import { packageRoot } from "./package-root";

export interface Connection {
  db: Db;
  close(): void;
}

const LOCK_WAIT_MS = 15_000;
/** One statement, so that another process's first migration cannot fall between the two figures. */
const STATE_QUERY =
  "SELECT user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables FROM pragma_user_version";
const stateSchema = z.object({ version: z.number(), tables: z.number() });

export function openDatabase(dataDir: string): Connection {
  const file = path.join(dataDir, "stocktake.db");
  let client: BetterSqlite3.Database | undefined;
  try {
    fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const migrations = readMigrationFiles({ migrationsFolder: path.join(packageRoot(), "drizzle") });
    if (fs.existsSync(file)) vet(file, migrations.length);
    client = new Driver(file, { timeout: LOCK_WAIT_MS });
    migrate(client, migrations);
    client.pragma("journal_mode = WAL");
    // It holds the only copy of a removed file.
    client.pragma("synchronous = FULL");
    client.pragma("foreign_keys = ON");
    watchFiles(client);
    const opened = client;
    return { db: drizzle(opened), close: () => void opened.close() };
  } catch (cause) {
    client?.close();
    throw isStocktakeError(cause) ? cause : failureOf(file, cause);
  }
}

/** Refuses a database before anything is written to it. SQLite alone notices damage only when a query meets it. */
function vet(file: string, latestVersion: number): void {
  // A connection that may write folds a leftover log into the file as it closes. One that may not would leave a log.
  const client = new Driver(file, { timeout: LOCK_WAIT_MS, readonly: fs.existsSync(`${file}-wal`) });
  try {
    const { version, tables } = stateSchema.parse(client.prepare(STATE_QUERY).get());
    if (version > latestVersion)
      throw refusal(
        file,
        "was written by a newer agent-stocktake",
        "Upgrade, or choose another folder with --data-dir.",
      );
    if (version === 0 && tables > 0)
      throw refusal(file, "belongs to another program", "Choose another folder with --data-dir.");
    if (client.pragma("quick_check(1)", { simple: true }) !== "ok") throw damaged(file);
  } finally {
    client.close();
  }
}

/** Drizzle's migrator reads its version before it takes the lock, so two processes starting together would collide. */
function migrate(client: BetterSqlite3.Database, migrations: readonly MigrationMeta[]): void {
  const version = (): number => Number(client.pragma("user_version", { simple: true }));
  if (version() === migrations.length) return;
  client
    .transaction(() => {
      for (const statement of migrations.slice(version()).flatMap((migration) => migration.sql)) client.exec(statement);
      client.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}

function failureOf(file: string, cause: unknown): StocktakeError {
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(systemCodeOf(cause) ?? "")) return damaged(file);
  const cure = "Check the folder's permissions, or choose another with --data-dir.";
  return new StocktakeError("database", `${file} cannot be opened (${messageOf(cause)}).\n${cure}`, { cause });
}

function damaged(file: string): StocktakeError {
  const cure =
    "It may hold removed files: restore it from a backup, or start afresh in another folder with --data-dir.";
  return refusal(file, "is damaged", cure);
}

function refusal(file: string, fault: string, cure: string): StocktakeError {
  return new StocktakeError("database", `${file} ${fault} and is left as it is.\n${cure}`);
}
