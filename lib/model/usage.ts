import type { Agent } from "./agents/agent";
import type { Launch, RunCost } from "./run-cost";

export const DAY_MS = 86_400_000;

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
  cost: RunCost | null;
  /** The agent is younger than the 90-day window. */
  isNew: boolean;
  /** The last 13 weeks, oldest first. */
  weeks: Week[];
}

/** One record of a launch. Several may tell of the same one, each knowing a part. */
export interface UsageRecord {
  /** Unique in its source and the same at every read, so that reading twice adds nothing. */
  key: string;
  /** "failed" is an attempt that the host refused, "main" a session that ran as the agent. */
  kind: "launch" | "failed" | "main";
  name?: string | null;
  at?: number | null;
  project?: string | null;
  session?: string | null;
  /** The host's id for the subagent, and for the tool call that asked for it. */
  runId?: string | null;
  callId?: string | null;
  /** Input, output and cache together. */
  tokens?: number | null;
  /** The one that answered, which need not be the one that was asked for. */
  model?: string | null;
  durationMs?: number | null;
}

/** One use of a skill or a command. */
export interface SkillRecord extends Pick<UsageRecord, "key" | "name" | "at" | "project"> {
  /** "called" by the model, "preloaded" by an agent at its launch. A call that the host "refused" is no use. */
  kind: "typed" | "called" | "preloaded" | "refused";
}

export interface SkillUsage {
  /** All on record. */
  uses: number;
  /** Those of them that the user typed. */
  typed: number;
  lastUsed: number | null;
  /** By the folder that the session began in; null where the record names none. */
  byProject: ReadonlyMap<string | null, number>;
}

export interface SkillUsageReport {
  /** For every skill and command of the scan. */
  byPath: ReadonlyMap<string, SkillUsage>;
  /** Of the last 90 days. Fewer than for launches, where a log reaches further back than the transcripts. */
  coveredDays: number;
}

/** A period as it was read. A log's may later prove to have ended at its last event. */
export interface ReadPeriod extends Period {
  lastEventAt?: number;
  /** When a log wrote something other than a launch, once a day at most. */
  signsOfLife?: number[];
  /** The last events before the silences in which a read found the log dead. */
  deaths?: number[];
}

/** What the reads so far have shown of a host's deleting. */
export interface Retention {
  /** Its setting at the last read, if that is known. */
  keptDays: number | null;
  /** Records from before this may be gone, whatever the setting says later. */
  deletedBefore: number;
}

/** What one file's lines came to. */
export interface FileSummary {
  skippedLines: number;
  firstSkippedLine: number | null;
  firstOverlongLine: number | null;
  /** The first that is not UTF-8. */
  firstGarbledLine?: number;
  /** The times of the records that prove coverage. */
  span: Period | null;
  /** As in `ReadPeriod`. */
  signsOfLife?: number[];
  /** The time of a session's last record, if the host deletes such a session when it is old. */
  endedAt?: number | undefined;
  /** The folder that it began in, if the file is a main session. */
  project?: string | undefined;
}

/** Where the next read of a file carries on. It holds none of the file's text. */
export interface FileCursor {
  offset: number;
  line: number;
  /** Of the bytes before `offset`, to tell a file that grew from one that was replaced. */
  digest: number;
  summary: FileSummary;
  /** As in `FoundFile`. */
  readerVersion?: number | undefined;
  /** The reader's own. */
  state: unknown;
}

export interface UsageSource {
  /** Stored, and printed in the JSON. */
  kind: string;
  /** What a person is told that it is. */
  label: string;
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
  /** As `byAgent` for one of the scan's agents; for another host's reading of one, by that host's records alone. */
  tallyReading(agent: Agent): Usage;
  /** The same launches and sessions, by the folder that they were started in. */
  countByProject(agent: Agent): ReadonlyMap<string | null, number>;
  /** An agent's launches of which a cost is known, the latest first. */
  listMeteredLaunches(agentId: string): Launch[];
  /** Names in the records that no definition has: built-in, removed, misspelt or another project's. */
  undefinedNames: ReadonlyMap<string, Usage>;
  /** For an agent that is gone. Where its host has records and they never name it, that is a count of none. */
  tallyRemoved(host: string | null, name: string): Usage;
  /** All launches per week, from the first record, for at most a year. */
  weeks: Week[];
  /** How many of the last 90 days the records cover. */
  coveredDays: number;
  /** What would make the records cover more. */
  advice: string[];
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
