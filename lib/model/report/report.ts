import type { BeforeAfter } from "../changes/decision";
import type { SwitchRecord } from "../changes/switch";
import type { SummaryRow } from "../ledger/summary";

/** What one router chooses among: a host's agents, or one group of them. */
export interface ListingChange {
  label: string;
  agents: BeforeAfter;
  words: BeforeAfter;
  /** Of today's listing. The past is on record in words alone. */
  tokens: number;
}

/** How an agent left its listing. "otherwise" is outside this product: deleted, renamed, or no longer loading. */
export type Departure = "verdict" | "switch" | "otherwise";

/** How the listings have moved since the latest audit, or the switches before it, began. */
export interface Movement {
  /** Null with no audit and no switch on record. `before` is then the same as `after`. */
  since: number | null;
  listings: ListingChange[];
  left: { name: string; how: Departure }[];
  joined: string[];
  /** Those of `left` whose place the file `by` has taken. `hostLabel` is given where there are several hosts. */
  replaced: { name: string; hostLabel: string | null; by: string }[];
}

export interface ReportedVerdict
  extends Pick<SummaryRow, "action" | "needsReview" | "isDissolveCandidate" | "usage90d"> {
  name: string;
  /** Given where there are several hosts. */
  hostLabel: string | null;
  verdict: string;
  reason: string;
  descWords: number | null;
  /** The scan no longer finds the agent. */
  isGone: boolean;
}

/** What the audit added to one file of settings, in that file's syntax. */
export interface SharedSettings {
  path: string;
  text: string;
}

/** An audit's result, for someone who was not there. Paths are in their display form. */
export interface Report {
  place: string;
  at: number;
  isOpen: boolean;
  unread: string[];
  movement: Movement;
  /** Those that change something first. */
  verdicts: ReportedVerdict[];
  switches: SwitchRecord[];
  /** Agents that load, or are meant to, and have no verdict. */
  unreviewed: number;
  settings: SharedSettings[];
}
