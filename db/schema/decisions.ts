import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { ACTIONS } from "@/lib/model/verdict";
import { reviews } from "./audits";

/** One row for each verdict but Keep. A newer verdict on the same agent removes an open one. */
export const decisions = sqliteTable("decisions", {
  reviewId: integer("review_id")
    .primaryKey()
    .references(() => reviews.id),
  action: text("action", { enum: ACTIONS }).notNull().default("pending"),
  decidedAt: integer("decided_at"),
});
