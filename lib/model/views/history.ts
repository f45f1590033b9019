import type { ChangeSummary, InterruptedChange } from "../changes/change";
import type { SwitchRecord } from "../changes/switch";
import type { DraftView } from "../reviews/model-draft";
import type { Review } from "../reviews/review";
import type { Action } from "../reviews/verdict";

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
    /** At its start and close. `label` names the host where there are several. Empty while it is open. */
    words: { label: string | null; before: number; after: number }[];
    /** Only for the audit that is opened. */
    entries: HistoryEntry[] | null;
  }[];
  /** With the changes that took them back, which have no `made`. */
  switches: { change: ChangeSummary; made: Pick<SwitchRecord, "reason" | "use" | "tokens"> | null }[];
  /** Hooks, new agents, and decisions that came with a ledger. */
  otherChanges: ChangeSummary[];
  /** From the audits of folders that are not in view, or that have been renamed. */
  changesElsewhere: ChangeSummary[];
}
