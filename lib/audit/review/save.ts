import { eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { audits, reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import { assertNotInterrupted, beforeWriting } from "@/lib/apply/journal";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import { ledgerTime } from "@/lib/model/ledger/ledger";
import { isSameReview, type Review, type ReviewUpdate } from "@/lib/model/reviews/review";
import { findMissingParts, isDissolveCandidate } from "@/lib/model/reviews/review-rules";
import { type Verdict, verdictText } from "@/lib/model/reviews/verdict";
import type { Scan } from "@/lib/model/scanning/scan";
import { anchorEvidence } from "@/lib/proposals/anchors";
import { findOpenAudit, startAudit } from "../audits";
import { requireAgent, type Workspace } from "../context";
import { locateLedger, readStandings, writeLedgers } from "../standing/standings";
import { rememberReplaced } from "./adopt";
import { carryDraft, findOpenDraft } from "./carry-draft";
import { findReviewLimits } from "./limits";
import { proposeMode } from "./queue";
import { dropOpenDecisions, findLatestReview, identify, type StoredReview, savedReviews } from "./stored";

/** Stores the answers so far, and returns the new revision. The first answer begins an audit. */
export function saveProgress(workspace: Workspace, update: ReviewUpdate): number {
  const agent = requireAgent(workspace.scan, update.agentId);
  return beforeWriting(workspace.db, (tx) => {
    const stored = store(workspace, tx, agent, update);
    dropIfUnchanged(tx, stored);
    return stored.revision;
  });
}

/** Changes to a saved verdict that were all taken back leave no review in progress. */
function dropIfUnchanged(tx: Db, { id, agentId, auditId, sha256, content, revision }: StoredReview): void {
  const [saved] = savedReviews(tx, { agentId });
  if (saved?.auditId !== auditId || saved.sha256 !== sha256 || !isSameReview(saved.content, content)) return;
  tx.delete(reviews).where(eq(reviews.id, id)).run();
  tx.update(reviews).set({ revision }).where(eq(reviews.id, saved.id)).run();
}

/** Makes the verdict stand: in the database, in the ledger, and as a decision to take. */
export function saveVerdict(workspace: Workspace, update: ReviewUpdate): void {
  const agent = requireAgent(workspace.scan, update.agentId);
  if (update.sha256 !== agent.sha256) {
    throw new StocktakeError(
      "stale",
      `${labelOf(agent)} changed while you were reading. Reload to see the new text; your answers are kept.`,
    );
  }
  beforeWriting(workspace.db, (tx) => {
    // Finishing that change later would leave the ledger with a verdict that the files contradict.
    for (const earlier of savedReviews(workspace.db, { agentId: agent.id })) assertNotInterrupted(tx, earlier.id);
    const review = withTargetName(workspace.scan, update.review);
    const [missing] = findMissingParts(review, findReviewLimits(workspace, agent));
    const standings = readStandings(workspace);
    const standing = standings.get(agent.id);
    if (missing || !review.verdict || !standing) throw refusal(missing?.message ?? "Choose a verdict.");

    const stored = store(workspace, tx, agent, { ...update, review });
    rememberReplaced(workspace, agent, standing);
    // That can move our row, which stays the newest.
    const { id } = findLatestReview(tx, agent.id) ?? stored;
    const savedAt = workspace.now();
    tx.update(reviews).set({ savedAt, ledgerKey: standing.key }).where(eq(reviews.id, id)).run();
    const held = findOpenDraft(tx, agent.id);
    dropOpenDecisions(tx, agent.id);
    if (review.verdict.kind !== "keep") tx.insert(decisions).values({ reviewId: id }).run();
    carryDraft(tx, held, { id, content: review });

    standings.queueEntry(tx, standing, {
      ...standings.describeText(agent),
      verdict: verdictText(review.verdict),
      reason: review.reason.trim(),
      evaluated_at: ledgerTime(savedAt),
      action: review.verdict.kind === "keep" ? null : "pending",
      ...((isDissolveCandidate(review) || standing.entry?.dissolve_candidate) && {
        dissolve_candidate: isDissolveCandidate(review),
      }),
    });
  });
  writeLedgers(workspace);
}

/** The ledger names a merge's target, so that name comes from the scan and not from the client. */
function withTargetName(scan: Scan, review: Review): Review {
  const { verdict } = review;
  if (verdict?.kind !== "merge") return review;
  const target = scan.agents.find(({ id }) => id === verdict.targetId);
  const named: Verdict = target ? { ...verdict, targetName: labelOf(target) } : verdict;
  return { ...review, verdict: named };
}

function store(workspace: Workspace, tx: Db, agent: Agent, update: ReviewUpdate): StoredReview {
  const latest = findLatestReview(workspace.db, agent.id);
  if ((latest?.revision ?? 0) !== update.revision) {
    throw new StocktakeError("stale", "This review has moved on in another tab. Reload to go on from there.");
  }
  const audit = findOpenAudit(workspace) ?? startAudit(workspace, { mode: proposeMode(workspace) });
  if (!audit.roots.includes(agent.root)) {
    tx.update(audits)
      .set({ roots: [...audit.roots, agent.root] })
      .where(eq(audits.id, audit.id))
      .run();
  }
  const row = {
    ...identify(agent),
    ledgerPath: locateLedger(workspace, agent.root),
    ledgerKey: labelOf(agent),
    auditId: audit.id,
    sha256: update.sha256,
    content: update.review,
    citations: anchorEvidence(update.review, update.sha256 === agent.sha256 ? agent : null, latest?.citations ?? []),
    revision: update.revision + 1,
    updatedAt: workspace.now(),
  };
  return latest && latest.savedAt === null
    ? tx.update(reviews).set(row).where(eq(reviews.id, latest.id)).returning().get()
    : tx.insert(reviews).values(row).returning().get();
}
