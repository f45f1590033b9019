import { eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import { isListed } from "@/lib/model/agents/agent";
import { sumOf } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import type { DecisionItem } from "@/lib/model/changes/decision";
import { removes, VERDICT_KINDS, VERDICTS, type Verdict } from "@/lib/model/reviews/verdict";
import { findOpenAudit } from "../audits";
import { agentsById, rootsInView, type Workspace } from "../context";
import { newestByAgent, savedReviews } from "../review/stored";
import { isSetAsideIn } from "../switches/set-aside";

/** A decision with the review that it follows from. */
export type Decision = typeof decisions.$inferSelect & { review: typeof reviews.$inferSelect; verdict: Verdict };

/**
 * In the order of the verdicts' keys, which is also the safe one: an agent is edited before others are merged into it,
 * and a merge comes before the removals whose impact it changes.
 */
export function compareDecisions(a: Pick<Decision, "verdict" | "reviewId">, b: typeof a): number {
  return VERDICT_KINDS.indexOf(a.verdict.kind) - VERDICT_KINDS.indexOf(b.verdict.kind) || a.reviewId - b.reviewId;
}

export function openDecisions(workspace: Workspace): DecisionItem[] {
  const roots = rootsInView(workspace.scan);
  const isSetAside = isSetAsideIn(workspace);
  const [inView, present] = [agentsById(workspace.scan), agentsById(workspace.scan.withEveryHost())];
  return selectDecisions(workspace.db)
    .filter(({ review }) => inView.has(review.agentId) || !present.has(review.agentId))
    .filter(isOpenIn(workspace))
    .filter(({ review }) => roots.includes(review.root) && !isSetAside(review))
    .sort(compareDecisions)
    .map(toDecisionItem);
}

/** What the open removals would take out of the listing: description words, and characters with the names. */
export function wordsAfterDecisions(workspace: Workspace): { words: number; characters: number } {
  const leaving = openDecisions(workspace)
    .filter(({ verdict }) => removes(verdict))
    .flatMap(({ agentId }) => agentsById(workspace.scan).get(agentId) ?? [])
    .filter(isListed);
  return {
    words: sumOf(leaving, (agent) => agent.descWords),
    characters: sumOf(leaving, (agent) => (agent.name ?? "").length + agent.description.length),
  };
}

/** A skipped decision comes back with the next audit, not within its own. */
export function isOpenIn(workspace: Workspace): (decision: Decision) => boolean {
  const auditStart = findOpenAudit(workspace)?.startedAt ?? 0;
  return ({ action, decidedAt }) => action === "pending" || (action === "skipped" && (decidedAt ?? 0) < auditStart);
}

/** The agents whose latest verdict removes them, and was not declined. */
export function leavingAgents(db: Db): Set<string> {
  const latest = [...newestByAgent(savedReviews(db, "all")).values()];
  const leaving = latest.filter(({ content, action }) => removes(content.verdict) && action && action !== "declined");
  return new Set(leaving.map(({ agentId }) => agentId));
}

export function findDecision(db: Db, reviewId: number): Decision | undefined {
  return selectDecisions(db, reviewId)[0];
}

export function requireDecision(db: Db, reviewId: number): Decision {
  const decision = findDecision(db, reviewId);
  if (decision) return decision;
  throw new StocktakeError("not-found", "This decision is gone, or a newer verdict replaced it. Reload the list.");
}

function selectDecisions(db: Db, reviewId?: number): Decision[] {
  const rows = db
    .select()
    .from(decisions)
    .innerJoin(reviews, eq(reviews.id, decisions.reviewId))
    .where(reviewId === undefined ? undefined : eq(decisions.reviewId, reviewId))
    .orderBy(reviews.id)
    .all();
  return rows.flatMap(({ decisions: decision, reviews: review }) =>
    review.content.verdict ? { ...decision, review, verdict: review.content.verdict } : [],
  );
}

export function updateDecision(tx: Db, reviewId: number, fields: Partial<typeof decisions.$inferSelect>): void {
  tx.update(decisions).set(fields).where(eq(decisions.reviewId, reviewId)).run();
}

export function toDecisionItem({ reviewId, review, verdict, action }: Decision): DecisionItem {
  const { agentId, name, host } = review;
  return { reviewId, agentId, name, host, verdict, action, title: writeTitle(name, verdict) };
}

function writeTitle(name: string, verdict: Verdict): string {
  if (verdict.kind === "merge") return `Merge ${name} into ${verdict.targetName}`;
  return verdict.kind === "demote" ? `Demote ${name} to a skill` : `${VERDICTS[verdict.kind].label} ${name}`;
}
