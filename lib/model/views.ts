import type { Field, Grant, HostId, Tool } from "./agents/agent";
import type { Checklist, RuleInfo } from "./agents/finding";
import type { ResidencySeries } from "./agents/residency";
import type { Cluster } from "./agents/signals";
import type { Problem } from "./base/errors";
import type { ChangeSummary, InterruptedChange } from "./changes/change";
import type { BeforeAfter, DecisionView, Reference } from "./changes/decision";
import type { Summary, SummaryRow } from "./ledger/summary";
import type { DraftView } from "./reviews/model-draft";
import type { Review } from "./reviews/review";
import type { AgentHeading, Clue, PastVerdict, PlacedFinding, SourceView } from "./reviews/review-view";
import type { Action, VerdictKind } from "./reviews/verdict";
import type { ScanProblem } from "./scanning/scan";
import type { Count, Usage, UsageSource, Week } from "./usage";

// What each screen is drawn from: plain data, with paths in their display form.

export interface ShellView {
  folder: string;
  isDemo: boolean;
  scannedAt: number;
  toReview: number;
  toDecide: number;
  /** Null unless usage records are being read. */
  usagePercent: number | null;
  interrupted: number;
  ledgerProblems: Problem[];
}

/** What can need attention in an agent: a line of the Overview, and a filter of the table. */
export const FLAGS = {
  "not-loaded": { label: "Not loading", hint: "The host skips the file without a word" },
  blocking: { label: "Not working as written", hint: "Loads, with a blocking finding" },
  shadowed: { label: "Shadowed", hint: "Another file with the same name wins" },
  overlapping: { label: "Overlapping", hint: "Shares a job with another agent" },
  suppressing: { label: "May suppress findings", hint: "Has a line that holds findings back" },
  "broken-reference": { label: "Broken references", hint: "Names a file, skill or agent that is gone" },
} as const;
export type Flag = keyof typeof FLAGS;

export type NextStep =
  | { kind: "start" }
  | { kind: "changed"; agents: number; skipped: number }
  | { kind: "resume"; left: number }
  | { kind: "decide"; open: number }
  | { kind: "close" };

export interface Share {
  label: string;
  href: string;
  words: number;
  agents: number;
}

export interface OverviewView {
  agentsRead: number;
  unread: ScanProblem[];
  isIncomplete: boolean;
  searched: string[];
  /** One per host with agents, since no session pays for two hosts. */
  hosts: {
    host: HostId;
    listed: number;
    words: number;
    tokens: number;
    isEstimate: boolean;
    note: string | null;
  }[];
  deltaWords: number | null;
  /** The ledgers began with the open audit, so there is no earlier one to compare with. */
  isFirstAudit: boolean;
  next: NextStep;
  /** Null without an open audit. */
  progress: { done: number; queued: number; label: string; isPartial: boolean } | null;
  suggestsFullAudit: boolean;
  /** In the host's own way of counting. */
  gauge: { tokens: number; afterDecisions: number; warningAt: number } | null;
  heaviest: Share[];
  byScope: Share[];
  attention: Record<Flag, number>;
  /** Findings in files that are not one agent's. */
  looseFindings: PlacedFinding[];
  coveredDays: number;
  sources: UsageSource[];
  offersUsageHook: boolean;
  catalog: { asOf: string; ageDays: number };
}

export interface AgentRow extends SummaryRow {
  description: string;
  plugin: string | null;
  tokens: number;
  blocking: number;
  warnings: number;
  flags: Flag[];
  isNew: boolean;
  /** Launches per week; null for a week that the records do not cover. */
  spark: (number | null)[];
}

export interface AgentsView extends Omit<Summary, "rows"> {
  rows: AgentRow[];
  byScope: Share[];
}

export interface AgentView {
  agent: AgentHeading;
  shadowedBy: { id: string; path: string } | null;
  source: SourceView;
  findings: PlacedFinding[];
  candidates: Clue[];
  grant: Grant;
  /** Null where the value could not be read. */
  tools: Tool[] | null;
  fields: Field[];
  neighbours: Clue[];
  names: { name: string; id: string | null; kind: string; line: number }[];
  namedBy: Reference[];
  usage: Usage | null;
  wordHistory: { at: number; words: number }[];
  past: PastVerdict[];
  checklist: (Pick<Checklist, "checks"> & { findings: (PlacedFinding & { because?: string })[] }) | null;
}

export interface ClusterView extends Omit<Cluster, "memberIds" | "pairs"> {
  pairs: [string, string][];
  isIntended: boolean;
  members: {
    id: string;
    name: string;
    file: string;
    description: string;
    descWords: number;
    usage: Count | null;
    isShadowed: boolean;
  }[];
}

export interface OverlapView {
  clusters: ClusterView[];
  total: number;
  intended: number;
  page: number;
  pages: number;
}

export interface TrendsView {
  now: number;
  residency: (ResidencySeries & { label: string; auditTimes: number[] })[];
  weeks: Week[];
  agents: { id: string; name: string; words: number; launches: number | null; weeks: Week[] }[];
  /** The longest window that the records cover, which `agents[].launches` is counted over. */
  windowDays: number | null;
  undefinedNames: { name: string; seen: number; lastUsed: number | null }[];
  refused: { name: string; failed: number }[];
  audits: { id: number; at: number; verdicts: Partial<Record<VerdictKind, number>> }[];
}

export interface DecideView {
  decision: DecisionView;
  position: number;
  count: number;
  nextId: number | null;
}

/** An agent that is gone, as it last was. */
type RemovedRow = { bodyLines: number | null; usage90d: Count } & Pick<
  SummaryRow,
  "id" | "name" | "descWords" | "verdict" | "reason" | "action" | "isDissolveCandidate"
>;

export interface AuditSummaryView extends Omit<Summary, "rows"> {
  rows: (SummaryRow | RemovedRow)[];
  isOpen: boolean;
  /** The total when the audit began, and now or at its close. */
  words: BeforeAfter | null;
  removed: number;
  leftToReview: number;
  leftToDecide: number;
  ledgers: string[];
}

export interface HistoryEntry {
  reviewId: number;
  /** Null for an agent that is gone. */
  agentId: string | null;
  name: string;
  verdict: string;
  review: Review;
  action: Action | null;
  canReopen: boolean;
  /** What a model had drafted when the verdict was saved. */
  draft: DraftView | null;
  changes: ChangeSummary[];
}

export interface HistoryView {
  interrupted: InterruptedChange[];
  audits: {
    id: number;
    label: string;
    startedAt: number;
    closedAt: number | null;
    reviewed: number;
    wordsAtStart: number;
    wordsAtClose: number | null;
    /** Only for the audit that is opened. */
    entries: HistoryEntry[] | null;
  }[];
  /** Hooks, new agents, and decisions that came with a ledger. */
  otherChanges: ChangeSummary[];
}

export interface RuleView extends RuleInfo {
  /** In the current scan. */
  found: number;
}

export interface SettingsChangeView {
  path: string;
  before: string;
  after: string;
  digest: string;
  warnings: string[];
}
