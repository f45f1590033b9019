import { and, eq, inArray } from "drizzle-orm";
import { type Db, underLock } from "@/db/client";
import { audits, reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import { assertNotInterrupted } from "@/lib/apply/journal";
import { flushLedgers, queueLedgerUpdate } from "@/lib/apply/ledger";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { StocktakeError } from "@/lib/model/base/errors";
import { ledgerTime } from "@/lib/model/ledger/ledger";
import type { Review, ReviewUpdate } from "@/lib/model/reviews/review";
import { findMissingParts, isDissolveCandidate } from "@/lib/model/reviews/review-rules";
import { type Verdict, verdictText } from "@/lib/model/reviews/verdict";
import { findOpenAudit, startAudit } from "../audits";
import { agentOf, type Workspace } from "../context";
import { adoptDraftEdit } from "../drafts/edits";
import { ledgerFieldsOf, ledgerPathOf, totalsOf } from "../ledgers";
import { standingsOf } from "../standings";
import { findReviewLimits } from "./limits";
import { findLatestReview, type StoredReview, savedReviews } from "./stored";

/** Stores the answers so far, and returns the new revision. The first answer begins an audit. */
export function saveProgress(workspace: Workspace, update: ReviewUpdate): number {
  return underLock(workspace.db, (tx) => store(workspace, tx, agentOf(workspace, update.agentId), update).revision);
}

/** Makes the verdict stand: in the database, in the ledger, and as a decision to take. */
export function saveVerdict(workspace: Workspace, update: ReviewUpdate): void {
  const agent = agentOf(workspace, update.agentId);
  if (update.sha256 !== agent.sha256) {
    throw new StocktakeError(
      "stale",
      `${labelOf(agent)} changed while you were reading. Reload to see the new text; your answers are kept.`,
    );
  }
  underLock(workspace.db, (tx) => {
    // Finishing that change later would leave the ledger with a verdict that the files contradict.
    for (const earlier of savedReviews(workspace, { agentId: agent.id })) assertNotInterrupted(tx, earlier.id);
    const review = withTargetName(workspace, update.review);
    const [missing] = findMissingParts(review, findReviewLimits(workspace, agent));
    const standing = standingsOf(workspace).get(agent.id);
    if (missing || !review.verdict || !standing)
      throw new StocktakeError("refused", missing?.message ?? "Choose a verdict.");

    const { id } = store(workspace, tx, agent, { ...update, review });
    const savedAt = workspace.now();
    tx.update(reviews).set({ savedAt, ledgerKey: standing.key }).where(eq(reviews.id, id)).run();
    dropOpenDecisions(tx, agent.id);
    if (review.verdict.kind !== "keep") {
      tx.insert(decisions).values({ reviewId: id }).run();
      adoptDraftEdit(workspace, agent, id, review.verdict);
    }

    queueLedgerUpdate(tx, standing.view.ledger.path, {
      kind: "entry",
      key: standing.key,
      movedFrom: standing.movedFrom,
      totals: totalsOf(workspace, standing.view),
      fields: {
        ...ledgerFieldsOf(workspace, agent),
        verdict: verdictText(review.verdict),
        reason: review.reason.trim(),
        evaluated_at: ledgerTime(savedAt),
        action: review.verdict.kind === "keep" ? null : "pending",
        ...((isDissolveCandidate(review) || standing.entry?.dissolve_candidate) && {
          dissolve_candidate: isDissolveCandidate(review),
        }),
      },
    });
  });
  workspace.ledgerProblems = flushLedgers(workspace.db);
}

export function dropOpenDecisions(tx: Db, agentId: string): void {
  const ofAgent = tx.select({ id: reviews.id }).from(reviews).where(eq(reviews.agentId, agentId));
  tx.delete(decisions)
    .where(and(inArray(decisions.reviewId, ofAgent), inArray(decisions.action, ["pending", "skipped"])))
    .run();
}

/** The ledger names a merge's target, so that name comes from the scan and not from the client. */
function withTargetName(workspace: Workspace, review: Review): Review {
  const { verdict } = review;
  if (verdict?.kind !== "merge") return review;
  const target = workspace.scan.agents.find(({ id }) => id === verdict.targetId);
  const named: Verdict = target ? { ...verdict, targetName: labelOf(target) } : verdict;
  return { ...review, verdict: named };
}

function store(workspace: Workspace, tx: Db, agent: Agent, update: ReviewUpdate): StoredReview {
  const latest = findLatestReview(workspace, agent.id);
  if ((latest?.revision ?? 0) !== update.revision) {
    throw new StocktakeError("stale", "This review has moved on in another tab. Reload to go on from there.");
  }
  const audit = findOpenAudit(workspace) ?? startAudit(workspace, { mode: "full" });
  if (!audit.roots.includes(agent.root)) {
    tx.update(audits)
      .set({ roots: [...audit.roots, agent.root] })
      .where(eq(audits.id, audit.id))
      .run();
  }
  const row = {
    ...identityOf(workspace, agent),
    auditId: audit.id,
    sha256: update.sha256,
    content: update.review,
    revision: update.revision + 1,
    updatedAt: workspace.now(),
  };
  return latest && latest.savedAt === null
    ? tx.update(reviews).set(row).where(eq(reviews.id, latest.id)).returning().get()
    : tx.insert(reviews).values(row).returning().get();
}

type Identity = Pick<
  StoredReview,
  "agentId" | "host" | "name" | "path" | "root" | "descWords" | "ledgerPath" | "ledgerKey"
>;

export function identityOf(workspace: Workspace, agent: Agent): Identity {
  const { id, host, path, root, descWords } = agent;
  const name = labelOf(agent);
  return {
    agentId: id,
    host,
    name,
    path,
    root,
    descWords,
    ledgerPath: ledgerPathOf(workspace, root),
    ledgerKey: name,
  };
}
