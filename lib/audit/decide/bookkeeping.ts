import { and, eq, gt, isNotNull } from "drizzle-orm";
import type { Db } from "@/db/client";
import { reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import { type Change, storedSteps } from "@/lib/apply/store";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import type { Outcome } from "@/lib/model/changes/decision";
import { type LedgerFields, ledgerTime, parseLedgerTime } from "@/lib/model/ledger/ledger";
import { type Action, VERDICTS, verdictText } from "@/lib/model/reviews/verdict";
import type { Scan } from "@/lib/model/scanning/scan";
import { agentsById } from "../context";
import { recordsReview } from "../review/stored";
import { readStandings, type StandingSources } from "../standing/standings";
import { type Decision, findDecision, updateDecision } from "./queue";

/** Sets a decision's action, and queues the same for the ledger. */
export function setAction(
  sources: StandingSources,
  tx: Db,
  decision: Decision,
  action: Action,
  fields: LedgerFields = {},
): void {
  const { reviewId, review, verdict } = decision;
  updateDecision(tx, reviewId, { action, decidedAt: action === "pending" ? null : sources.now() });

  const standings = readStandings(sources);
  const slot = standings.findSlot(review);
  tx.update(reviews).set({ ledgerKey: slot.key }).where(eq(reviews.id, reviewId)).run();
  // A change that is finished or undone late leaves someone else's newer verdict standing.
  if ((parseLedgerTime(slot.entry?.evaluated_at) ?? 0) > (review.savedAt ?? 0)) return;
  // An action means nothing beside another verdict, or alone in a ledger that was moved aside.
  const agent = agentsById(sources.scan).get(review.agentId);
  const judged = !(slot.entry && recordsReview(slot.entry, review)) && {
    ...(agent && standings.describeText(agent)),
    verdict: verdictText(verdict),
    reason: review.content.reason.trim(),
    sha256: review.sha256,
    evaluated_at: ledgerTime(review.savedAt ?? review.updatedAt),
  };
  standings.queueEntry(tx, slot, { ...judged, ...fields, action });
}

/**
 * What follows from a change whose files are in place. It runs in the transaction that marks the change applied, and
 * needs nothing but the journal, so that finishing after a crash does the same.
 */
export function noteApplied(
  sources: StandingSources,
  tx: Db,
  change: Change,
  outcomeIn?: (after: Scan) => Outcome | null,
): void {
  const decision = change.reviewId === null ? undefined : findDecision(tx, change.reviewId);
  if (!decision) return;
  // The workspace keeps its own scan until the commit.
  const after = { ...sources, scan: sources.scanner.scan() };
  if (change.undoes !== null) {
    if (decision.action === "applied" && decision.changeId === change.undoes) noteUndone(after, tx, decision);
    return;
  }

  const { reviewId, review } = decision;
  const account = decision.found?.account;
  const notes = [...(account ? [account] : []), ...staleReviews(after, change, review.agentId)];
  const found = { outcome: outcomeIn?.(after.scan) ?? null, notes, account };
  updateDecision(tx, reviewId, { changeId: change.id, found, judgedSha256: review.sha256 });
  const agent = agentsById(after.scan).get(review.agentId);
  const copy = agent && !agent.editable && copyMadeBy(after, change, decision);
  setAction(after, tx, decision, "applied", {
    ...(agent && readStandings(after).describeText(agent)),
    ...(copy && { copy_sha256: copy.sha256 }),
    ...(account && { reason: `${review.content.reason.trim()} ${account}` }),
  });
  if (agent) setJudgedHash(tx, reviewId, agent.sha256);
}

function copyMadeBy({ db, scan }: StandingSources, change: Change, { verdict }: Decision): Agent | undefined {
  if (VERDICTS[verdict.kind].effect !== "edit") return undefined;
  const made = storedSteps(db, change.id).filter(({ before }) => before.kind === "absent");
  return scan.agents.find(({ path }) => made.some((step) => step.path === path));
}

function noteUndone(sources: StandingSources, tx: Db, decision: Decision): void {
  const { reviewId, review, judgedSha256 } = decision;
  const sha256 = judgedSha256 ?? review.sha256;
  setJudgedHash(tx, reviewId, sha256);
  if (isSuperseded(tx, decision)) {
    tx.delete(decisions).where(eq(decisions.reviewId, reviewId)).run();
    return;
  }
  updateDecision(tx, reviewId, { changeId: null, found: null, judgedSha256: null });
  const agent = agentsById(sources.scan).get(review.agentId);
  setAction(sources, tx, decision, "pending", {
    ...(agent && readStandings(sources).describeText(agent)),
    ...(decision.found?.account && { reason: review.content.reason.trim() }),
    sha256,
  });
}

function setJudgedHash(tx: Db, reviewId: number, sha256: string): void {
  tx.update(reviews).set({ sha256 }).where(eq(reviews.id, reviewId)).run();
}

/** Whether a later verdict on the agent now holds its ledger entry. */
export function isSuperseded(db: Db, { review }: Decision): boolean {
  const isLater = and(eq(reviews.agentId, review.agentId), gt(reviews.id, review.id), isNotNull(reviews.savedAt));
  return db.select({ id: reviews.id }).from(reviews).where(isLater).get() !== undefined;
}

function staleReviews(sources: StandingSources, change: Change, subjectId: string): string[] {
  const touched = new Set(storedSteps(sources.db, change.id).map((step) => step.path));
  const standings = readStandings(sources);
  return sources.scan.agents
    .filter(({ id, path }) => id !== subjectId && touched.has(path) && standings.get(id)?.cause === "changed")
    .map((agent) => `${labelOf(agent)} now differs from what was judged, so its review is stale.`);
}
