import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { CheckedDraft, DraftSource } from "@/lib/model/reviews/model-draft";

/** What models have drafted, apart from what people have answered. Old rows stay, for History. */
export const modelDrafts = sqliteTable(
  "model_drafts",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    agentId: text("agent_id").notNull(),
    /** Of the text that the model read. */
    sha256: text("sha256").notNull(),
    source: text("source").$type<DraftSource>().notNull(),
    content: text("content", { mode: "json" }).$type<CheckedDraft>().notNull(),
    at: integer("at").notNull(),
  },
  (table) => [index("model_drafts_agent").on(table.agentId)],
);
