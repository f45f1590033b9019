import type { DecisionView } from "../changes/decision";
import type { Summary, SummaryRow } from "../ledger/summary";
import type { Movement } from "../report/report";
import type { Count } from "../usage";

export interface DecideView {
  decision: DecisionView;
  position: number;
  count: number;
  nextId: number | null;
}

/** An agent that is gone, as it last was. */
type RemovedRow = { bodyLines: number | null; usage90d: Count } & Pick<
  SummaryRow,
  "id" | "name" | "hostLabel" | "descWords" | "verdict" | "reason" | "action" | "isDissolveCandidate"
>;

export interface AuditSummaryView extends Omit<Summary, "rows"> {
  rows: (SummaryRow | RemovedRow)[];
  isOpen: boolean;
  movement: Movement;
  leftToReview: number;
  leftToDecide: number;
  ledgers: string[];
}
