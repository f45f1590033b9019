import { and, eq, gt, isNotNull } from "drizzle-orm";
import type { Db } from "@/db/client";
import { reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import { flushLedgers, queueLedgerUpdate } from "@/lib/apply/ledger";
import { type Change, storedSteps } from "@/lib/apply/store";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import type { Problem } from "@/lib/model/base/errors";
import type { Outcome, Settled } from "@/lib/model/changes/decision";
import { type LedgerFields, ledgerTime } from "@/lib/model/ledger/ledger";
import { type Action, VERDICTS, verdictText } from "@/lib/model/reviews/verdict";
import type { Scan } from "@/lib/model/scanning/scan";
import { readLedger } from "@/lib/scan/ledger";
import { agentsById, type Workspace } from "../context";
import { ledgerFieldsOf, ledgersInView, totalsOf } from "../ledgers";
import { rescan } from "../rescan";
import { recordsReview, type StoredReview } from "../review/stored";
import { type Standing, standingsOf } from "../standings";
import { type Decision, findDecision, updateDecision } from "./queue";

/** Sets a decision's action, and queues the same for the ledger. */
export function setAction(
  workspace: Workspace,
  tx: Db,
  decision: Decision,
  action: Action,
  fields: LedgerFields = {},
): void {
  const { reviewId, review, verdict } = decision;
  updateDecision(tx, reviewId, { action, decidedAt: action === "pending" ? null : workspace.now() });

  const { view, key, entry, movedFrom } = placeOf(workspace, review);
  tx.update(reviews).set({ ledgerKey: key }).where(eq(reviews.id, reviewId)).run();
  // An action means nothing beside another verdict, or alone in a ledger that was moved aside.
  const agent = agentsById(workspace.scan).get(review.agentId);
  const judged = !(entry && recordsReview(entry, review)) && {
    ...(agent && ledgerFieldsOf(workspace, agent)),
    verdict: verdictText(verdict),
    reason: review.content.reason.trim(),
    sha256: review.sha256,
    evaluated_at: ledgerTime(review.savedAt ?? review.updatedAt),
  };
  queueLedgerUpdate(tx, review.ledgerPath, {
    kind: "entry",
    key,
    movedFrom,
    fields: { ...judged, ...fields, action },
    totals: totalsOf(workspace, view),
  });
}

/** Where a review's entry belongs now. A repair or a rename may have changed the agent's key since it was judged. */
function placeOf(
  workspace: Workspace,
  { agentId, ledgerPath, ledgerKey }: StoredReview,
): Omit<Standing, "cause" | "inherited"> {
  const ledgers = ledgersInView(workspace).filter(({ ledger }) => ledger.path === ledgerPath);
  const standing = standingsOf(workspace, ledgers).get(agentId);
  if (standing) return standing;
  const view = ledgers[0] ?? { ledger: readLedger(ledgerPath, workspace.scanner.context().disk), agents: [] };
  return { view, key: ledgerKey, entry: view.ledger.entries.get(ledgerKey) ?? null, movedFrom: undefined };
}

/**
 * What follows from a change whose files are in place. It runs in the transaction that marks the change applied, and
 * needs nothing but the journal, so that finishing after a crash does the same.
 */
export function noteApplied(
  workspace: Workspace,
  tx: Db,
  change: Change,
  outcomeIn?: (after: Scan) => Outcome | null,
): void {
  const decision = change.reviewId === null ? undefined : findDecision(tx, change.reviewId);
  if (!decision) return;
  // The workspace keeps its own scan until the commit.
  const after = { ...workspace, scan: workspace.scanner.scan() };
  if (change.undoes !== null) {
    if (decision.action === "applied" && decision.changeId === change.undoes) noteUndone(after, tx, decision);
    return;
  }

  const { reviewId, review } = decision;
  const found = { outcome: outcomeIn?.(after.scan) ?? null, notes: staleReviews(after, change, review.agentId) };
  updateDecision(tx, reviewId, { changeId: change.id, found, judgedSha256: review.sha256 });
  const agent = agentsById(after.scan).get(review.agentId);
  const copy = agent && !agent.editable && copyMadeBy(after, change, decision);
  setAction(after, tx, decision, "applied", {
    ...(agent && ledgerFieldsOf(after, agent)),
    ...(copy && { copy_sha256: copy.sha256 }),
  });
  if (agent) setJudgedHash(tx, reviewId, agent.sha256);
}

function copyMadeBy({ db, scan }: Workspace, change: Change, { verdict }: Decision): Agent | undefined {
  if (VERDICTS[verdict.kind].effect !== "edit") return undefined;
  const made = storedSteps(db, change.id).filter(({ before }) => before.kind === "absent");
  return scan.agents.find(({ path }) => made.some((step) => step.path === path));
}

function noteUndone(workspace: Workspace, tx: Db, decision: Decision): void {
  const { reviewId, review, judgedSha256 } = decision;
  const sha256 = judgedSha256 ?? review.sha256;
  setJudgedHash(tx, reviewId, sha256);
  if (isSuperseded(tx, decision)) {
    tx.delete(decisions).where(eq(decisions.reviewId, reviewId)).run();
    return;
  }
  updateDecision(tx, reviewId, { changeId: null, found: null, judgedSha256: null });
  const agent = agentsById(workspace.scan).get(review.agentId);
  setAction(workspace, tx, decision, "pending", { ...(agent && ledgerFieldsOf(workspace, agent)), sha256 });
}

function setJudgedHash(tx: Db, reviewId: number, sha256: string): void {
  tx.update(reviews).set({ sha256 }).where(eq(reviews.id, reviewId)).run();
}

/** Whether a later verdict on the agent now holds its ledger entry. */
export function isSuperseded(db: Db, { review }: Decision): boolean {
  const isLater = and(eq(reviews.agentId, review.agentId), gt(reviews.id, review.id), isNotNull(reviews.savedAt));
  return db.select({ id: reviews.id }).from(reviews).where(isLater).get() !== undefined;
}

function staleReviews(workspace: Workspace, change: Change, subjectId: string): string[] {
  const touched = new Set(storedSteps(workspace.db, change.id).map((step) => step.path));
  const standings = standingsOf(workspace);
  return workspace.scan.agents
    .filter(({ id, path }) => id !== subjectId && touched.has(path) && standings.get(id)?.cause === "changed")
    .map((agent) => `${labelOf(agent)} now differs from what was judged, so its review is stale.`);
}

/** Runs `write`, and then rescans whether or not it failed. The rescan also writes the ledgers. */
export function settle(workspace: Workspace, changeId: number, write: () => Problem[] | undefined): Settled {
  let problems: Problem[];
  try {
    problems = write() ?? [];
  } finally {
    rescan(workspace);
  }
  return { changeId, problems: [...problems, ...workspace.ledgerProblems] };
}

export function flush(workspace: Workspace): Problem[] {
  workspace.ledgerProblems = flushLedgers(workspace.db);
  return workspace.ledgerProblems;
}
