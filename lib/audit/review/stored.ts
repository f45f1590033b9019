import { and, desc, eq, inArray, isNotNull } from "drizzle-orm";
import { reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import type { Action } from "@/lib/model/verdict";
import type { Workspace } from "../context";

export type StoredReview = typeof reviews.$inferSelect;
export type DecidedReview = StoredReview & { action: Action | null };

/** The newest row for an agent, saved or not. */
export function latestReviewOf({ db }: Workspace, agentId: string): StoredReview | null {
  return db.select().from(reviews).where(eq(reviews.agentId, agentId)).orderBy(desc(reviews.id)).limit(1).get() ?? null;
}

/** Newest first. */
export function savedReviews(
  { db }: Workspace,
  of: { agentId: string } | { auditId: number } | "undecided",
): DecidedReview[] {
  const filter =
    of === "undecided"
      ? inArray(decisions.action, ["pending", "skipped"])
      : "agentId" in of
        ? eq(reviews.agentId, of.agentId)
        : eq(reviews.auditId, of.auditId);
  return db
    .select({ review: reviews, action: decisions.action })
    .from(reviews)
    .leftJoin(decisions, eq(decisions.reviewId, reviews.id))
    .where(and(filter, isNotNull(reviews.savedAt)))
    .orderBy(desc(reviews.id))
    .all()
    .map(({ review, action }) => ({ ...review, action }));
}

/** Each agent's newest, out of a list that runs newest first. */
export function newestByAgent<Row extends { agentId: string }>(rows: readonly Row[]): Map<string, Row> {
  return new Map(rows.toReversed().map((row) => [row.agentId, row]));
}
