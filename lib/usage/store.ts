import { and, eq, type SQL, sql } from "drizzle-orm";
import { type Db, underLock } from "@/db/client";
import { skillUses, usageEvents, usageFiles, usageSources } from "@/db/schema/usage";
import type { SourceStore, StoredFile } from "@/lib/model/scanning/host-usage";
import type { FileCursor, FileSummary, SkillRecord, UsageRecord } from "@/lib/model/usage";
import { withPeriod } from "./coverage";
import { LOCAL_KEY } from "./log/keys";
import { advanceRetention, clipToRetention } from "./retention";

/** Few enough to be written within a few tens of milliseconds. */
const BATCH_ROWS = 1_000;

export function openSource(db: Db, kind: string, path: string): SourceStore {
  const sourceId = sourceRow(db, kind, path).id;
  const fileAt = (file: string): SQL | undefined => and(eq(usageFiles.sourceId, sourceId), eq(usageFiles.path, file));
  const known = knownFiles(db, sourceId);
  const records: UsageRecord[] = [];
  const skillRecords: SkillRecord[] = [];
  const saved = new Map<string, StoredFile>();
  const forgotten: string[] = [];
  const removed: string[] = [];

  function flush(tx: Db): void {
    if (records.length > 0) writeEvents(tx, sourceId, records.splice(0));
    if (removed.length > 0) removeEvents(tx, sourceId, removed.splice(0));
    if (skillRecords.length > 0) writeSkillUses(tx, sourceId, skillRecords.splice(0));
    if (saved.size > 0) writeFiles(tx, sourceId, [...saved.values()]);
    saved.clear();
    for (const file of forgotten.splice(0)) tx.delete(usageFiles).where(fileAt(file)).run();
  }

  function flushIfFull(): void {
    if (records.length + skillRecords.length + saved.size >= BATCH_ROWS) underLock(db, flush);
  }

  return {
    files: known,
    loadCursor(file): FileCursor | null {
      return known.has(file) ? (db.select().from(usageFiles).where(fileAt(file)).get()?.cursor ?? null) : null;
    },
    add(record): void {
      records.push(record);
      flushIfFull();
    },
    listKeys: (prefix) =>
      db
        .values<[string]>(
          sql`SELECT key FROM ${usageEvents} WHERE source_id = ${sourceId} AND key GLOB ${`${prefix}*`}`,
        )
        .flat(),
    remove: (key) => void removed.push(key),
    addSkillUse(record): void {
      skillRecords.push(record);
      flushIfFull();
    },
    saveFile(file): void {
      saved.set(file.path, file);
      flushIfFull();
    },
    forgetFile: (file) => void forgotten.push(file),
    finish({ period: claimed, showsSkills, keptDays, ...outcome }, readAt): void {
      underLock(db, (tx) => {
        flush(tx);
        const before = sourceRow(tx, kind, path);
        const retention =
          keptDays === undefined ? before.retention : advanceRetention(before.retention, keptDays, readAt);
        const period = claimed && clipToRetention(claimed, retention);
        const periods = period ? withPeriod(before.periods, period) : before.periods;
        const skillPeriods =
          period && showsSkills ? withPeriod(before.skillPeriods ?? [], period) : before.skillPeriods;
        tx.update(usageSources)
          .set({ ...outcome, readAt, periods, skillPeriods, retention })
          .where(eq(usageSources.id, sourceId))
          .run();
      });
    },
  };
}

function sourceRow(db: Db, kind: string, path: string): typeof usageSources.$inferSelect {
  const place = and(eq(usageSources.kind, kind), eq(usageSources.path, path));
  return (
    db.select().from(usageSources).where(place).get() ??
    db
      .insert(usageSources)
      .values({ kind, path, periods: [], isCorrected: true })
      .onConflictDoUpdate({ target: [usageSources.kind, usageSources.path], set: { path } })
      .returning()
      .get()
  );
}

// The statements below are plain SQL, with rows passed as one JSON array: the query builder's work for each value
// would take longer than SQLite's.

function knownFiles(db: Db, sourceId: number): SourceStore["files"] {
  const rows = db.values<[string, string | null, string]>(
    sql`SELECT path, stamp, summary FROM ${usageFiles} WHERE source_id = ${sourceId}`,
  );
  return new Map(rows.map(([path, stamp, summary]) => [path, { stamp, summary: JSON.parse(summary) as FileSummary }]));
}

/**
 * Each record fills in what it knows, but a local time stays in the zone in which it was first read. `WHERE true` is
 * how SQLite tells an upsert's ON from a join's.
 */
function writeEvents(tx: Db, sourceId: number, records: readonly UsageRecord[]): void {
  tx.run(sql`
    INSERT INTO ${usageEvents}
      (source_id, key, kind, name, at, project, session, run_id, call_id, tokens, model, duration_ms)
    SELECT ${sourceId}, value ->> 'key', value ->> 'kind', value ->> 'name', value ->> 'at', value ->> 'project',
      value ->> 'session', value ->> 'runId', value ->> 'callId', value ->> 'tokens', value ->> 'model',
      value ->> 'durationMs'
    FROM json_each(${JSON.stringify(records)}) WHERE true
    ON CONFLICT (source_id, key) DO UPDATE SET
      kind = iif(kind = 'failed', kind, excluded.kind),
      name = coalesce(excluded.name, name),
      at = iif(instr(key, ${LOCAL_KEY}) = 1, at, coalesce(min(excluded.at, at), excluded.at, at)),
      project = coalesce(excluded.project, project),
      session = coalesce(excluded.session, session),
      run_id = coalesce(excluded.run_id, run_id),
      call_id = coalesce(excluded.call_id, call_id),
      tokens = coalesce(max(excluded.tokens, tokens), excluded.tokens, tokens),
      model = coalesce(excluded.model, model),
      duration_ms = coalesce(max(excluded.duration_ms, duration_ms), excluded.duration_ms, duration_ms)`);
  tx.run(sql`UPDATE ${usageSources} SET revision = revision + 1 WHERE id = ${sourceId}`);
}

export function removeEvents(tx: Db, sourceId: number, keys: readonly string[]): void {
  tx.run(sql`
    DELETE FROM ${usageEvents}
    WHERE source_id = ${sourceId} AND key IN (SELECT value FROM json_each(${JSON.stringify(keys)}))`);
  tx.run(sql`UPDATE ${usageSources} SET revision = revision + 1 WHERE id = ${sourceId}`);
}

function writeSkillUses(tx: Db, sourceId: number, records: readonly SkillRecord[]): void {
  tx.run(sql`
    INSERT INTO ${skillUses} (source_id, key, kind, name, at, project)
    SELECT ${sourceId}, value ->> 'key', value ->> 'kind', value ->> 'name', value ->> 'at', value ->> 'project'
    FROM json_each(${JSON.stringify(records)}) WHERE true
    ON CONFLICT (source_id, key) DO UPDATE SET kind = iif(excluded.kind = 'refused', excluded.kind, kind)`);
  tx.run(sql`UPDATE ${usageSources} SET revision = revision + 1 WHERE id = ${sourceId}`);
}

function writeFiles(tx: Db, sourceId: number, files: readonly StoredFile[]): void {
  tx.run(sql`
    INSERT OR REPLACE INTO ${usageFiles} (source_id, path, stamp, summary, cursor)
    SELECT ${sourceId}, value ->> 'path', value ->> 'stamp', value ->> 'summary', value ->> 'cursor'
    FROM json_each(${JSON.stringify(files)})`);
}
