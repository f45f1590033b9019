export const WINDOWS = [7, 30, 90] as const;
export type WindowDays = (typeof WINDOWS)[number];

/** A count is a lower bound, and exists only where the records cover the whole window. */
export type Count = { kind: "at-least"; launches: number } | { kind: "unmeasured"; seen: number; coveredDays: number };

/** Epoch milliseconds. */
export interface Period {
  from: number;
  to: number;
}

export interface Week {
  start: number;
  launches: number;
  /** False where the records miss part of it. */
  covered: boolean;
}

export interface Usage {
  windows: Record<WindowDays, Count>;
  /** All launches on record. */
  seen: number;
  /** Attempts that the host refused. */
  failed: number;
  /** Sessions that ran as this agent. */
  mainSessions: number;
  lastUsed: number | null;
  tokens: number | null;
  /** The agent is younger than the 90-day window. */
  isNew: boolean;
  /** The last 13 weeks, oldest first. */
  weeks: Week[];
}

export interface UsageSource {
  kind: "log" | "transcripts" | "opencode";
  path: string;
  status: "ok" | "missing" | "unreadable" | "not-understood";
  events: number;
  skippedLines: number;
  firstSkippedLine: number | null;
  /** The cause and the cure, where something is wrong. */
  message: string | null;
  covers: Period[];
}

export interface UsageReport {
  sources: UsageSource[];
  /** For every agent of the scan, by id. */
  byAgent: ReadonlyMap<string, Usage>;
  /** Names in the records that no definition has: built-in, removed or misspelt. */
  undefinedNames: ReadonlyMap<string, Usage>;
  /** All launches per week, from the first record, for at most a year. */
  weeks: Week[];
  /** How many of the last 90 days the records cover. */
  coveredDays: number;
}

export interface ReadProgress {
  bytesRead: number;
  bytesTotal: number;
}

export function launchesOf(count: Count): number | null {
  return count.kind === "at-least" ? count.launches : null;
}

/** What a dash stands for. */
export function describeCount(count: Count, days: WindowDays): string {
  if (count.kind === "at-least") return `at least ${count.launches} in ${days} days`;
  if (count.coveredDays > 0)
    return `${count.seen} in the ${count.coveredDays === 1 ? "day" : `${count.coveredDays} days`} covered`;
  return count.seen > 0 ? `${count.seen} seen, but no day is fully covered` : "no usage records cover this period";
}
