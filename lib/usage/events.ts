import { sql } from "drizzle-orm";
import type { Db } from "@/db/client";
import { usageEvents } from "@/db/schema/usage";
import { groupBy } from "@/lib/model/base/collections";
import { DAY_MS, type UsageRecord } from "@/lib/model/usage";
import { linkCallsToRuns } from "./links";

type Row = typeof usageEvents.$inferSelect;

const KINDS: readonly UsageRecord["kind"][] = ["launch", "failed", "main"];

/** A launch, a refusal or a main session, as one source knows it. */
export interface UsageEvent {
  sourceId: number;
  kind: UsageRecord["kind"];
  name: string;
  at: number;
  project: string | null;
  session: string | null;
  /** What another source would know it by. */
  id: string | null;
  tokens: number | null;
  model: string | null;
  durationMs: number | null;
}

export function loadEvents(db: Db, sourceId: number): UsageEvent[] {
  // The query builder takes several times as long to hand over the same rows.
  const rows = db.all<Row>(sql`
    SELECT source_id AS sourceId, key, kind, name, at, project, session, run_id AS runId, call_id AS callId, tokens,
      model, duration_ms AS durationMs
    FROM ${usageEvents} WHERE source_id = ${sourceId}`);
  return joinRecords(rows);
}

/** Joins each call to the run that it started. A run that nothing names is the host's own, such as a warm-up. */
function joinRecords(rows: readonly Row[]): UsageEvent[] {
  const { runIds, calledNames } = linkCallsToRuns(rows);
  const launches = new Map<string | Row, Row>();
  for (const row of rows) {
    const id = row.runId ?? runIds.get(row.callId) ?? row;
    const other = launches.get(id);
    const launch = other ? joined(other, row) : row;
    const name = typeof id === "string" && calledNames.get(id);
    launches.set(id, name ? { ...launch, name } : launch);
  }

  const events: UsageEvent[] = [];
  for (const [runId, { sourceId, kind, name, at, project, session, callId, tokens, model, durationMs }] of launches) {
    const id = typeof runId === "string" ? runId : kind === "failed" ? callId : null;
    if (name !== null && at !== null)
      events.push({ sourceId, kind, name, at, project, session, id, tokens, model, durationMs });
  }
  return events;
}

/** A run's own record has the name as the host resolved it, and its call the folder that the session began in. */
function joined(a: Row, b: Row): Row {
  const [run, call] = isRun(b) && !isRun(a) ? [b, a] : [a, b];
  return {
    ...run,
    name: run.name ?? call.name,
    at: run.at !== null && call.at !== null ? Math.min(run.at, call.at) : (run.at ?? call.at),
    project: call.project ?? run.project,
    tokens: run.tokens ?? call.tokens,
    model: run.model ?? call.model,
    durationMs: run.durationMs ?? call.durationMs,
  };
}

function isRun(row: Row): boolean {
  return row.key.startsWith("run:");
}

/**
 * Counts once what several sources saw: by id, and otherwise by the largest count of any one source for that name
 * and UTC day. Where two tell of the same event, the earlier in `sources` is kept.
 */
export function withoutDoubles(sources: readonly (readonly UsageEvent[])[]): UsageEvent[] {
  const events = ([] as UsageEvent[]).concat(...sources);
  if (sources.filter((source) => source.length > 0).length <= 1) return events;

  const byId = new Map<string, UsageEvent>();
  for (const event of events) if (event.id !== null && !byId.has(event.id)) byId.set(event.id, event);
  const originalOf = (event: UsageEvent): UsageEvent => (event.id === null ? event : (byId.get(event.id) ?? event));
  const dayAndKindOf = ({ at, kind }: UsageEvent): number =>
    Math.floor(at / DAY_MS) * KINDS.length + KINDS.indexOf(kind);

  const kept = events.filter((event) => event.id !== null && originalOf(event) === event);
  for (const named of groupBy(events, (event) => originalOf(event).name).values()) {
    if (named.every((event) => event.id !== null)) continue;
    const days = isFromOneSource(named) ? [named] : groupBy(named, (event) => dayAndKindOf(originalOf(event))).values();
    for (const day of days) for (const event of unidentifiedToCount(day, originalOf)) kept.push(event);
  }
  return kept;
}

function isFromOneSource(events: readonly UsageEvent[]): boolean {
  return events.every((event) => event.sourceId === events[0]?.sourceId);
}

/** As many of the largest source's events without an id as bring the day's count up to that source's. */
function unidentifiedToCount(day: UsageEvent[], originalOf: (event: UsageEvent) => UsageEvent): UsageEvent[] {
  if (isFromOneSource(day)) return day.filter((event) => event.id === null);
  const identified = day.filter((event) => event.id !== null && originalOf(event) === event).length;
  const bySource = [...groupBy(day, (event) => event.sourceId).values()];
  const largest = bySource.reduce((most, each) => (each.length > most.length ? each : most));
  const unidentified = largest.filter((event) => event.id === null).sort((a, b) => b.at - a.at);
  return unidentified.slice(0, Math.max(0, largest.length - identified));
}
