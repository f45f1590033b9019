import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { HostId } from "@/lib/model/agents/agent";
import type { Citation } from "@/lib/model/reviews/anchor";
import { QUEUE_ORDERS } from "@/lib/model/reviews/audit";
import type { Review } from "@/lib/model/reviews/review";

export const audits = sqliteTable("audits", {
  id: integer("id").primaryKey({ autoIncrement: true }),
  mode: text("mode", { enum: ["full", "changed"] }).notNull(),
  /** The roots in view. An audit is resumed from any directory that sees one of them. */
  roots: text("roots", { mode: "json" }).$type<string[]>().notNull(),
  /** The agents that it is limited to, and that limit in words. */
  onlyAgents: text("only_agents", { mode: "json" }).$type<string[]>(),
  onlyLabel: text("only_label"),
  queueOrder: text("queue_order", { enum: QUEUE_ORDERS }).notNull().default("attention"),
  /** The catalog's current models at the time. */
  models: text("models", { mode: "json" }).$type<string[]>().notNull(),
  startedAt: integer("started_at").notNull(),
  closedAt: integer("closed_at"),
  wordsAtStart: integer("words_at_start").notNull(),
  wordsAtClose: integer("words_at_close"),
  /** The same by host, since no session pays for two. Null in an audit from before these were kept. */
  hostWordsAtStart: text("host_words_at_start", { mode: "json" }).$type<Record<string, number>>(),
  hostWordsAtClose: text("host_words_at_close", { mode: "json" }).$type<Record<string, number>>(),
});

/** Each version of an agent that a scan has met. */
export const snapshots = sqliteTable(
  "snapshots",
  {
    agentId: text("agent_id").notNull(),
    sha256: text("sha256").notNull(),
    name: text("name"),
    path: text("path").notNull(),
    descWords: integer("desc_words").notNull(),
    bodyLines: integer("body_lines").notNull(),
    text: text("text").notNull(),
    firstSeenAt: integer("first_seen_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.agentId, table.sha256] }), index("snapshots_sha256").on(table.sha256)],
);

/** A saved review is never rewritten: a second look at the agent is a new row. */
export const reviews = sqliteTable(
  "reviews",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    /** Null for a verdict that came with a ledger. */
    auditId: integer("audit_id").references(() => audits.id),
    agentId: text("agent_id").notNull(),
    host: text("dialect").$type<HostId>().notNull(),
    name: text("name").notNull(),
    path: text("path").notNull(),
    root: text("root").notNull(),
    /** What was judged; after the verdict's own edit, the new text. */
    sha256: text("sha256").notNull(),
    descWords: integer("desc_words").notNull(),
    content: text("content", { mode: "json" }).$type<Review>().notNull(),
    /** The lines that its evidence cites. Null where they were not recorded. */
    citations: text("citations", { mode: "json" }).$type<Citation[]>(),
    /** Goes up with every write, so that a stale tab is refused. */
    revision: integer("revision").notNull(),
    updatedAt: integer("updated_at").notNull(),
    /** Null until the verdict is saved. */
    savedAt: integer("saved_at"),
    ledgerPath: text("ledger_path").notNull(),
    ledgerKey: text("ledger_key").notNull(),
  },
  (table) => [index("reviews_agent").on(table.agentId), index("reviews_audit").on(table.auditId)],
);

/** What a reviewer has looked at and waved away: a candidate line, a pair whose split is intended, a skill's grant. */
export const dismissals = sqliteTable(
  "dismissals",
  {
    kind: text("kind", { enum: ["suppression", "always-never", "split", "skill-grant"] }).notNull(),
    /** Holds the text that was judged, so that a dismissal lapses when the text changes. */
    key: text("key").notNull(),
    at: integer("at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.key] })],
);
