import { and, eq, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { type Db, underLock } from "@/db/client";
import { usageEvents, usageFiles, usageSources } from "@/db/schema/usage";
import type { ReadPeriod, Sighting, UsageSource } from "@/lib/model/usage";
import { withPeriod } from "./coverage";
import type { Outcome } from "./reading";

export type StoredFile = Omit<typeof usageFiles.$inferSelect, "sourceId">;

/**
 * Writes one source's records in batches. A file's cursor is committed with the events before it, and storing an
 * event again changes nothing, so a read may be killed at any point, or run in two processes at once.
 */
export interface SourceStore {
  /** As they were when this read began. */
  files: ReadonlyMap<string, StoredFile>;
  periods: readonly ReadPeriod[];
  add(sighting: Sighting): void;
  saveFile(file: StoredFile): void;
  forgetFile(path: string): void;
  finish(outcome: Outcome, readAt: number): void;
}

/** Few enough to be written within a few tens of milliseconds. */
const BATCH_ROWS = 2_000;

const UNSAID = { name: null, at: null, project: null, session: null, runId: null, callId: null, tokens: null };

export function openSource(db: Db, kind: UsageSource["kind"], path: string): SourceStore {
  const { id: sourceId, periods } = sourceRow(db, kind, path);
  const known = db.select().from(usageFiles).where(eq(usageFiles.sourceId, sourceId)).all();
  const sightings: Sighting[] = [];
  const files = new Map<string, StoredFile | null>();

  function flush(tx: Db): void {
    writeEvents(tx, sourceId, sightings.splice(0));
    writeFiles(tx, sourceId, files);
    files.clear();
  }

  function flushIfFull(): void {
    if (sightings.length + files.size >= BATCH_ROWS) underLock(db, flush);
  }

  return {
    files: new Map(known.map((file) => [file.path, file])),
    periods,
    add(sighting): void {
      sightings.push(sighting);
      flushIfFull();
    },
    saveFile(file): void {
      files.set(file.path, file);
      flushIfFull();
    },
    forgetFile: (file) => void files.set(file, null),
    finish({ period, ...outcome }, readAt): void {
      underLock(db, (tx) => {
        flush(tx);
        const before = sourceRow(tx, kind, path).periods;
        tx.update(usageSources)
          .set({ ...outcome, readAt, periods: period ? withPeriod(before, period) : before })
          .where(eq(usageSources.id, sourceId))
          .run();
      });
    },
  };
}

function sourceRow(db: Db, kind: UsageSource["kind"], path: string): typeof usageSources.$inferSelect {
  const place = and(eq(usageSources.kind, kind), eq(usageSources.path, path));
  return (
    db.select().from(usageSources).where(place).get() ??
    db
      .insert(usageSources)
      .values({ kind, path, periods: [] })
      .onConflictDoUpdate({ target: [usageSources.kind, usageSources.path], set: { path } })
      .returning()
      .get()
  );
}

function incoming(column: SQLiteColumn): SQL {
  return sql`excluded.${sql.identifier(column.name)}`;
}

function latest(column: SQLiteColumn): SQL {
  return sql`coalesce(${incoming(column)}, ${column})`;
}

function extreme(pick: "min" | "max", column: SQLiteColumn): SQL {
  return sql`coalesce(${sql.raw(pick)}(${incoming(column)}, ${column}), ${latest(column)})`;
}

/** Each record fills in what it knows. */
function writeEvents(tx: Db, sourceId: number, sightings: readonly Sighting[]): void {
  if (sightings.length === 0) return;
  const upsert = tx
    .insert(usageEvents)
    .values({
      sourceId,
      key: sql.placeholder("key"),
      kind: sql.placeholder("kind"),
      name: sql.placeholder("name"),
      at: sql.placeholder("at"),
      project: sql.placeholder("project"),
      session: sql.placeholder("session"),
      runId: sql.placeholder("runId"),
      callId: sql.placeholder("callId"),
      tokens: sql.placeholder("tokens"),
    })
    .onConflictDoUpdate({
      target: [usageEvents.sourceId, usageEvents.key],
      set: {
        kind: sql`iif(${usageEvents.kind} = 'failed', 'failed', ${incoming(usageEvents.kind)})`,
        name: latest(usageEvents.name),
        at: extreme("min", usageEvents.at),
        project: latest(usageEvents.project),
        session: latest(usageEvents.session),
        runId: latest(usageEvents.runId),
        callId: latest(usageEvents.callId),
        tokens: extreme("max", usageEvents.tokens),
      },
    })
    .prepare();
  for (const sighting of sightings) upsert.run({ ...UNSAID, ...sighting });
  tx.update(usageSources)
    .set({ revision: sql`${usageSources.revision} + 1` })
    .where(eq(usageSources.id, sourceId))
    .run();
}

function writeFiles(tx: Db, sourceId: number, files: ReadonlyMap<string, StoredFile | null>): void {
  if (files.size === 0) return;
  const { stamp, summary, cursor } = usageFiles;
  const upsert = tx
    .insert(usageFiles)
    .values({
      sourceId,
      path: sql.placeholder("path"),
      stamp: sql.placeholder("stamp"),
      summary: sql.placeholder("summary"),
      cursor: sql.placeholder("cursor"),
    })
    .onConflictDoUpdate({
      target: [usageFiles.sourceId, usageFiles.path],
      set: { stamp: incoming(stamp), summary: incoming(summary), cursor: incoming(cursor) },
    })
    .prepare();
  const remove = tx
    .delete(usageFiles)
    .where(and(eq(usageFiles.sourceId, sourceId), eq(usageFiles.path, sql.placeholder("path"))))
    .prepare();
  for (const [path, file] of files) {
    if (file) upsert.run(file);
    else remove.run({ path });
  }
}
