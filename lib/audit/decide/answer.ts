import type { Db } from "@/db/client";
import { applyRecorded, assertNotInterrupted, beforeWriting, recordChange } from "@/lib/apply/journal";
import { pendingChanges, requireChange } from "@/lib/apply/store";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import { type DecisionAnswer, EMPTY_DRAFT, type Outcome, type Settled } from "@/lib/model/changes/decision";
import { assertConfirmed } from "@/lib/model/changes/hazard";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Workspace } from "../context";
import { catchUpWithLedgers, settle } from "../rescan";
import { writeLedgers } from "../standing/standings";
import { isSuperseded, noteApplied, setAction } from "./bookkeeping";
import { foresee, listHazards } from "./hazards";
import { planDecision } from "./plan";
import { outcomeAgainst, requireOpenDecision } from "./preview";
import { isOpenIn, requireDecision, toDecisionItem, updateDecision } from "./queue";

/** The request holds no path and no text: what is written is the stored draft, and only if the digest is its own. */
export function answerDecision(workspace: Workspace, given: DecisionAnswer): Settled {
  const { reviewId, answer } = given;
  catchUpWithLedgers(workspace);
  if (answer !== "yes") return leave(workspace, reviewId, answer === "no" ? "declined" : "skipped");

  const { db } = workspace;
  const { id, outcomeIn } = beforeWriting(db, (tx) => record(workspace, tx, given));
  return settle(workspace, id, () => {
    applyRecorded(db, id, (tx, change) => noteApplied(workspace, tx, change, outcomeIn));
  });
}

interface Recorded {
  id: number;
  outcomeIn?: (after: Scan) => Outcome | null;
}

function record(workspace: Workspace, tx: Db, { reviewId, digest, confirmed }: DecisionAnswer): Recorded {
  const { action, changeId } = requireDecision(tx, reviewId);
  const earlier =
    action === "applied" && changeId !== null
      ? requireChange(tx, changeId)
      : pendingChanges(tx).find((change) => change.reviewId === reviewId);
  if (earlier?.digest === digest) return { id: earlier.id };
  assertNotInterrupted(tx, reviewId);

  const decision = requireOpenDecision(workspace, reviewId);
  const plan = planDecision(workspace, decision, decision.draft ?? EMPTY_DRAFT);
  if (plan.digest !== digest) {
    throw new StocktakeError(
      "stale",
      "A file or the draft has changed since this diff was shown, so nothing was written. Your draft is kept: look at the diff again.",
    );
  }
  if (plan.refusal) throw plan.refusal;
  const foreseen = foresee(workspace, plan);
  assertConfirmed(listHazards(workspace, plan, foreseen), confirmed);
  // Stored before any file is touched, so that finishing after a crash has it too.
  const account = plan.proposal.account?.(foreseen);
  if (account) updateDecision(tx, reviewId, { found: { outcome: null, notes: [], account } });
  const id = recordChange(tx, {
    title: toDecisionItem(decision).title,
    steps: plan.steps,
    now: workspace.now(),
    reviewId,
  });
  return { id, outcomeIn: (after) => outcomeAgainst(workspace, decision, plan, after) };
}

function leave(workspace: Workspace, reviewId: number, action: "declined" | "skipped"): Settled {
  beforeWriting(workspace.db, (tx) => {
    const decision = requireDecision(tx, reviewId);
    if (decision.action === action && !isOpenIn(workspace)(decision)) return;
    assertNotInterrupted(tx, reviewId);
    setAction(workspace, tx, requireOpenDecision(workspace, reviewId), action);
  });
  return { changeId: null, problems: writeLedgers(workspace) };
}

/** Takes back a no or a skip. */
export function reopenDecision(workspace: Workspace, reviewId: number): Settled {
  catchUpWithLedgers(workspace);
  beforeWriting(workspace.db, (tx) => {
    const decision = requireDecision(tx, reviewId);
    if (decision.action === "pending") return;
    if (decision.action === "applied") throw refusal("This decision was applied. Undo its change to reopen it.");
    if (isSuperseded(tx, decision))
      throw new StocktakeError("stale", `${decision.review.name} has a newer verdict. Decide on that one.`);
    setAction(workspace, tx, decision, "pending");
  });
  return { changeId: null, problems: writeLedgers(workspace) };
}
