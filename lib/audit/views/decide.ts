import { eq } from "drizzle-orm";
import { snapshots } from "@/db/schema/audits";
import { hostWithId } from "@/lib/hosts/hosts";
import { uniqueBy } from "@/lib/model/base/collections";
import type { DecisionItem } from "@/lib/model/changes/decision";
import { isDissolveCandidate } from "@/lib/model/reviews/review-rules";
import { verdictText } from "@/lib/model/reviews/verdict";
import type { AuditSummaryView, DecideView } from "@/lib/model/views/decide";
import { auditsInView, findOpenAudit } from "../audits";
import { agentsById, type Workspace } from "../context";
import { compareDecisions, openDecisions } from "../decide/queue";
import { decisionView } from "../decide/view";
import { shownPath } from "../display";
import { measureMovement } from "../report/movement";
import { nameReviewed } from "../report/removals";
import { buildQueue } from "../review/queue";
import { type DecidedReview, findLatestReview, newestByAgent, savedReviews } from "../review/stored";
import { readStandings } from "../standing/standings";
import { summarize } from "../summary";
import { reportUsage } from "../usage/report";

export function decideView(workspace: Workspace, reviewId: number): DecideView {
  const decision = decisionView(workspace, reviewId);
  const open = openDecisions(workspace);
  const audit = findOpenAudit(workspace);
  const inAudit = (audit ? savedReviews(workspace.db, { auditId: audit.id }) : []).flatMap(
    ({ id, action, content: { verdict } }) => (action && verdict ? { reviewId: id, verdict } : []),
  );
  const all = uniqueBy([decision, ...open, ...inAudit], (each) => String(each.reviewId));
  return {
    decision: { ...decision, warnings: [...decision.warnings, ...warnOfUnsavedChanges(workspace, decision)] },
    position: all.filter((each) => compareDecisions(each, decision) <= 0).length,
    count: all.length,
    // Only onwards: what was passed over waits on the summary.
    nextId: open.find((each) => compareDecisions(each, decision) > 0)?.reviewId ?? null,
  };
}

function warnOfUnsavedChanges({ db }: Workspace, { agentId, name, verdict }: DecisionItem): string[] {
  if (findLatestReview(db, agentId)?.savedAt !== null) return [];
  return [`You began to change the review of ${name} and have not saved it. This is still ${verdictText(verdict)}.`];
}

/** The summary of the latest audit, with the agents that it removed. */
export function auditSummaryView(workspace: Workspace): AuditSummaryView {
  const open = findOpenAudit(workspace);
  const audit = open ?? auditsInView(workspace)[0];
  const whole = workspace.scan.withEveryHost();
  const present = agentsById(whole);
  const reviews = audit ? [...newestByAgent(savedReviews(workspace.db, { auditId: audit.id })).values()] : [];
  const removed = reviews
    .filter(({ agentId, action }) => action === "applied" && !present.has(agentId))
    .map((review) => removedRow(workspace, review));
  const summary = summarize(workspace);
  const rank = ({ verdict }: { verdict: string | null }): number => (verdict === null ? 2 : Number(verdict === "Keep"));
  return {
    ...summary,
    rows: [...removed, ...summary.rows].sort((a, b) => rank(a) - rank(b)),
    isOpen: open !== null,
    movement: measureMovement(workspace),
    leftToReview: open ? buildQueue(workspace, open).filter(({ isDone }) => !isDone).length : 0,
    leftToDecide: openDecisions(workspace).length,
    ledgers: readStandings(workspace)
      .ledgers.filter((ledger) => ledger.exists)
      .map((ledger) => shownPath(workspace, ledger.path)),
  };
}

function removedRow(workspace: Workspace, review: DecidedReview): AuditSummaryView["rows"][number] {
  const { agentId, name, descWords, content, action, sha256 } = review;
  return {
    id: agentId,
    name: nameReviewed(workspace, review),
    hostLabel: hostWithId(review.host).label,
    descWords,
    bodyLines: workspace.db.select().from(snapshots).where(eq(snapshots.sha256, sha256)).get()?.bodyLines ?? null,
    usage90d: reportUsage(workspace).tallyRemoved(review.host, name).windows[90],
    verdict: content.verdict && verdictText(content.verdict),
    reason: content.reason,
    action,
    isDissolveCandidate: isDissolveCandidate(content),
  };
}
