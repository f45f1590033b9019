import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Draft, Receipt } from "@/lib/model/changes/decision";
import { ACTIONS } from "@/lib/model/reviews/verdict";
import { reviews } from "./audits";

/** One row for each verdict but Keep. A newer verdict on the same agent removes an open one. */
export const decisions = sqliteTable("decisions", {
  reviewId: integer("review_id")
    .primaryKey()
    .references(() => reviews.id),
  action: text("action", { enum: ACTIONS }).notNull().default("pending"),
  decidedAt: integer("decided_at"),
  draft: text("draft", { mode: "json" }).$type<Draft>(),
  /** The change that applied it, and what the scan found then. `account` says what a merge really carried over. */
  changeId: integer("change_id"),
  found: text("found", { mode: "json" }).$type<Pick<Receipt, "outcome" | "notes"> & { account?: string }>(),
  /** The review's hash before the verdict's own edit moved it, for an undo. */
  judgedSha256: text("judged_sha256"),
});
