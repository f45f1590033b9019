import type { GroupTotal, HostId } from "../agents/agent";
import type { HookName } from "../changes/hook";
import type { PlacedFinding } from "../reviews/review-view";
import type { ScanProblem } from "../scanning/scan";
import type { UsageSource } from "../usage";
import type { Flag } from "./agents";
import type { ProjectsView } from "./projects";
import type { SessionCost } from "./session";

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
    /** Since the last audit, or the first began. Null with nothing to compare with. */
    deltaWords: number | null;
    tokens: number;
    /** Where there are any, `words` is a sum that nothing pays for. `noun` is what to call one. */
    groups: { noun: string; totals: GroupTotal[] } | null;
    isEstimate: boolean;
    note: string | null;
  }[];
  /** One per host with anything to send, the heaviest first. */
  sessions: SessionCost[];
  /** Of the listed agents whose use is measured. `days` is null where their hosts' records cover different days. */
  idle: { agents: number; of: number; days: number | null } | null;
  projects: ProjectsView;
  /** The ledgers began with the open audit, so there is no earlier one to compare with. */
  isFirstAudit: boolean;
  /** The audit's. Savings goes before it while `savings.comesFirst`. */
  next: NextStep;
  /** What has no use on record and breaks no launch. Null where Savings has no switch at all. */
  savings: {
    switches: number;
    /** The most first. `hostLabel` is given where there are several hosts. */
    byHost: { hostLabel: string | null; tokens: number }[];
    comesFirst: boolean;
  } | null;
  /** Null without an open audit. */
  progress: { done: number; queued: number; label: string; isPartial: boolean } | null;
  suggestsFullAudit: boolean;
  /** In the host's own way of counting. */
  gauge: { hostLabel: string; tokens: number; afterDecisions: number; warningAt: number } | null;
  /** `hostLabel` is given where there are several hosts, and is the group's name where the agent has one. */
  heaviest: { id: string; label: string; hostLabel: string | null; tokens: number; isIdle: boolean }[];
  /** The first groups of Overlap that have one job, less the splits marked as intended. */
  twins: { ids: string[]; names: string[] }[];
  /** The commands and skills that lead to the most agents. */
  launchers: { entry: string; agents: number }[];
  attention: Record<Flag, number>;
  /** Findings in files that are not one agent's. */
  looseFindings: PlacedFinding[];
  /** False where no host in view records launches at all. */
  isMeasurable: boolean;
  coveredDays: number;
  sources: UsageSource[];
  /** False where no records are even looked for. `sources` is also empty until they have been read. */
  hasUsageSources: boolean;
  offersUsageHook: boolean;
  installedHooks: HookName[];
  catalog: { asOf: string; ageDays: number };
}

export interface SettingsChangeView {
  path: string;
  before: string;
  after: string;
  digest: string;
  warnings: string[];
}
