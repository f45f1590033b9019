import type { HostId } from "../agents/agent";
import type { PlacedFinding } from "../reviews/review-view";
import type { ScanProblem } from "../scanning/scan";
import type { UsageSource } from "../usage";
import type { Flag, Share } from "./agents";

export type NextStep =
  | { kind: "start" }
  | { kind: "changed"; agents: number; skipped: number }
  | { kind: "resume"; left: number }
  | { kind: "decide"; open: number }
  | { kind: "close" };

export interface OverviewView {
  agentsRead: number;
  unread: ScanProblem[];
  isIncomplete: boolean;
  searched: string[];
  /** One per host with agents, since no session pays for two hosts. */
  hosts: {
    host: HostId;
    label: string;
    isDefault: boolean;
    paidIn: string;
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
  gauge: { hostLabel: string; tokens: number; afterDecisions: number; warningAt: number } | null;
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

export interface SettingsChangeView {
  path: string;
  before: string;
  after: string;
  digest: string;
  warnings: string[];
}
