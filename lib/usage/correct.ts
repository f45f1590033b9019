import { eq, sql } from "drizzle-orm";
import { type Db, underLock } from "@/db/client";
import { usageEvents, usageFiles, usageSources } from "@/db/schema/usage";
import type { Period } from "@/lib/model/usage";
import { lastDays, unite } from "./coverage";
import { EARLIER_KEY, findZoneCopies } from "./log/keys";
import { cutAtSilences, findStretchesAlive, isLongSilence } from "./log/life";
import { removeEvents } from "./store";

type Source = typeof usageSources.$inferSelect;

/** What the first release's transcripts are kept for, unless a setting says otherwise. */
const USUAL_KEPT_DAYS = 30;

/**
 * Mends, once, what the first release stored wrongly. A log's silences and a teammate's nickname need nothing here:
 * they are judged from the stored events whenever those are counted.
 */
export function correctStoredUsage(db: Db): void {
  const findUncorrected = (from: Db): Source[] =>
    from.select().from(usageSources).where(eq(usageSources.isCorrected, false)).all();
  if (findUncorrected(db).length === 0) return;
  underLock(db, (tx) => {
    for (const source of findUncorrected(tx)) {
      if (source.kind === "log") correctLog(tx, source.id);
      tx.update(usageSources)
        .set({ isCorrected: true, ...(source.kind === "transcripts" && correctTranscripts(tx, source)) })
        .where(eq(usageSources.id, source.id))
        .run();
    }
  });
}

/** The rows that remain are marked, for the next read to replace those whose lines are still in the log. */
function correctLog(tx: Db, sourceId: number): void {
  const hasNoId = sql`source_id = ${sourceId} AND run_id IS NULL AND call_id IS NULL`;
  const keys = tx.values<[string]>(sql`SELECT key FROM ${usageEvents} WHERE ${hasNoId} ORDER BY rowid`).flat();
  removeEvents(tx, sourceId, findZoneCopies(keys));
  tx.run(sql`UPDATE ${usageEvents} SET key = ${EARLIER_KEY} || key WHERE ${hasNoId}`);
}

/**
 * A raised setting stretched a period back to the oldest session that had survived, and nothing says whether it was
 * raised. So a period keeps its last 30 days, and before them what launches vouch for. The next read gives back the
 * days that the files themselves prove, as far as sessions began without a break.
 */
function correctTranscripts(tx: Db, { id, periods }: Source): Partial<Source> {
  const latest = unite(periods).at(-1);
  if (!latest) return {};
  const loadTimes = (column: ReturnType<typeof sql>, table: typeof usageEvents | typeof usageFiles): number[] =>
    tx.values<[number]>(sql`SELECT ${column} FROM ${table} WHERE source_id = ${id} AND ${column} IS NOT NULL`).flat();
  const launches = loadTimes(sql`at`, usageEvents);
  const starts = loadTimes(sql`summary ->> '$.span.from'`, usageFiles);
  const findSure = ({ from, to }: Period): Period => ({ from: Math.max(from, lastDays(USUAL_KEPT_DAYS, to).from), to });

  const vouched = periods.flatMap((period) => {
    const first = launches.reduce((least, at) => (at >= period.from ? Math.min(least, at) : least), period.to);
    return [...cutAtSilences({ from: first, to: period.to }, launches, isLongSilence), findSure(period)];
  });
  const unbroken = unite([...findStretchesAlive(latest, [...launches, ...starts], []), findSure(latest)]).at(-1);
  return { periods: unite(vouched), retention: { keptDays: null, deletedBefore: (unbroken ?? latest).from } };
}
