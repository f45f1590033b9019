import { integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type {
  FileCursor,
  FileSummary,
  ReadPeriod,
  Retention,
  SkillRecord,
  UsageRecord,
  UsageSource,
} from "@/lib/model/usage";

/** A log, a folder of transcripts or a database, as of its last read. */
export const usageSources = sqliteTable(
  "usage_sources",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    kind: text("kind").notNull(),
    path: text("path").notNull(),
    status: text("status").$type<UsageSource["status"]>().notNull().default("ok"),
    message: text("message"),
    skippedLines: integer("skipped_lines").notNull().default(0),
    firstSkippedLine: integer("first_skipped_line"),
    /** Null until a read has finished. */
    readAt: integer("read_at"),
    periods: text("periods", { mode: "json" }).$type<ReadPeriod[]>().notNull(),
    /** Those in which the use of skills was read too. Null until it has been. */
    skillPeriods: text("skill_periods", { mode: "json" }).$type<ReadPeriod[]>(),
    /** Null where the host is not known to delete its records. */
    retention: text("retention", { mode: "json" }).$type<Retention>(),
    /** False for what the first release stored, until `correctStoredUsage` has been over it. */
    isCorrected: integer("is_corrected", { mode: "boolean" }).notNull().default(false),
    /** Goes up whenever its events change. */
    revision: integer("revision").notNull().default(0),
  },
  (table) => [uniqueIndex("usage_sources_place").on(table.kind, table.path)],
);

/** How far each file of a source has been read. A row goes when its file does. */
export const usageFiles = sqliteTable(
  "usage_files",
  {
    sourceId: integer("source_id")
      .notNull()
      .references(() => usageSources.id),
    path: text("path").notNull(),
    /** Null until it has been read to its end. */
    stamp: text("stamp"),
    summary: text("summary", { mode: "json" }).$type<FileSummary>().notNull(),
    cursor: text("cursor", { mode: "json" }).$type<FileCursor | null>(),
  },
  (table) => [primaryKey({ columns: [table.sourceId, table.path] })],
);

/** A `UsageRecord` each. They outlive their source, and never hold a prompt or a reply. */
export const usageEvents = sqliteTable(
  "usage_events",
  {
    sourceId: integer("source_id")
      .notNull()
      .references(() => usageSources.id),
    key: text("key").notNull(),
    kind: text("kind").$type<UsageRecord["kind"]>().notNull(),
    name: text("name"),
    at: integer("at"),
    project: text("project"),
    session: text("session"),
    runId: text("run_id"),
    callId: text("call_id"),
    tokens: integer("tokens"),
    model: text("model"),
    durationMs: integer("duration_ms"),
  },
  (table) => [primaryKey({ columns: [table.sourceId, table.key] })],
);

/** A `SkillRecord` each. They never hold a command's arguments. */
export const skillUses = sqliteTable(
  "skill_uses",
  {
    sourceId: integer("source_id")
      .notNull()
      .references(() => usageSources.id),
    key: text("key").notNull(),
    kind: text("kind").$type<SkillRecord["kind"]>().notNull(),
    name: text("name"),
    at: integer("at"),
    project: text("project"),
  },
  (table) => [primaryKey({ columns: [table.sourceId, table.key] })],
);

/** The agents that other projects define for themselves, whose launches are not those of a namesake in view. */
export const projectAgents = sqliteTable("project_agents", {
  project: text("project").primaryKey(),
  names: text("names", { mode: "json" }).$type<string[]>().notNull(),
});
