import { and, desc, eq, inArray, isNotNull, type SQL } from "drizzle-orm";
import type { Db } from "@/db/client";
import { reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { type LedgerEntry, parseLedgerTime } from "@/lib/model/ledger/ledger";
import { type Action, parseVerdict, verdictText } from "@/lib/model/reviews/verdict";
import { LIMITS } from "@/lib/model/scanning/limits";

export type StoredReview = typeof reviews.$inferSelect;
export type DecidedReview = StoredReview & { action: Action | null };

/** The newest row for an agent, saved or not. */
export function findLatestReview(db: Db, agentId: string): StoredReview | null {
  return db.select().from(reviews).where(eq(reviews.agentId, agentId)).orderBy(desc(reviews.id)).limit(1).get() ?? null;
}

type Selection = { agentId: string } | { auditId: number } | "undecided" | "all";

function filterFor(of: Selection): SQL | undefined {
  if (of === "all") return undefined;
  if (of === "undecided") return inArray(decisions.action, ["pending", "skipped"]);
  return "agentId" in of ? eq(reviews.agentId, of.agentId) : eq(reviews.auditId, of.auditId);
}

/** Newest first. */
export function savedReviews(db: Db, of: Selection): DecidedReview[] {
  return db
    .select({ review: reviews, action: decisions.action })
    .from(reviews)
    .leftJoin(decisions, eq(decisions.reviewId, reviews.id))
    .where(and(filterFor(of), isNotNull(reviews.savedAt)))
    .orderBy(desc(reviews.id))
    .all()
    .map(({ review, action }) => ({ ...review, action }));
}

/** Each agent's newest, out of a list that runs newest first. */
export function newestByAgent<Row extends { agentId: string }>(rows: readonly Row[]): Map<string, Row> {
  return new Map(rows.toReversed().map((row) => [row.agentId, row]));
}

/** Whether a ledger's entry records this very review. Its time says so, or its reason where it has no time. */
export function recordsReview(entry: LedgerEntry, { content: { verdict, reason }, savedAt }: StoredReview): boolean {
  const recorded = parseVerdict(entry.verdict);
  if (!verdict || !recorded || verdictText(recorded) !== verdictText(verdict)) return false;
  const judgedAt = parseLedgerTime(entry.evaluated_at);
  if (judgedAt === null) return reasonIn(entry) === reason.trim();
  return Math.floor(judgedAt / 1000) === Math.floor((savedAt ?? 0) / 1000);
}

/** Whether an agent's entry records a review that was given at another path. An applied merge adds to its reason. */
export function isCopyOf(entry: LedgerEntry | null | undefined, agent: Agent, review: StoredReview): boolean {
  if (!entry || review.host !== agent.host || review.name !== labelOf(agent)) return false;
  return recordsReview(entry, review) && reasonIn(entry).startsWith(review.content.reason.trim());
}

export function reasonIn(entry: LedgerEntry): string {
  return (entry.reason ?? "").slice(0, LIMITS.reasonCharacters).trim();
}

export function dropOpenDecisions(tx: Db, agentId: string): void {
  const ofAgent = tx.select({ id: reviews.id }).from(reviews).where(eq(reviews.agentId, agentId));
  tx.delete(decisions)
    .where(and(inArray(decisions.reviewId, ofAgent), inArray(decisions.action, ["pending", "skipped"])))
    .run();
}

type Identity = Pick<StoredReview, "agentId" | "host" | "name" | "path" | "root" | "descWords">;

/** What a review keeps of its agent, which it may outlive. */
export function identify(agent: Agent): Identity {
  const { id, host, path, root, descWords } = agent;
  return { agentId: id, host, name: labelOf(agent), path, root, descWords };
}
