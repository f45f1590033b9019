import { blob, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { CHANGE_STATUSES } from "@/lib/model/changes/change";

/** The journal. A row is committed before any file is touched, and never deleted. */
export const changes = sqliteTable(
  "changes",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    title: text("title").notNull(),
    status: text("status", { enum: CHANGE_STATUSES }).notNull(),
    /** No foreign key: the bytes must outlive whatever asked for the change. */
    reviewId: integer("review_id"),
    undoes: integer("undoes"),
    digest: text("digest").notNull(),
    /** Folders that the change makes, and those that it removes if they end up empty. Outermost first. */
    madeFolders: text("made_folders", { mode: "json" }).$type<string[]>().notNull(),
    emptiedFolders: text("emptied_folders", { mode: "json" }).$type<string[]>().notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("changes_review").on(table.reviewId), index("changes_undoes").on(table.undoes)],
);

/** Each side is a file (bytes, and a mode unless it is the default), a link (its target), or all null for nothing. */
export const changeFiles = sqliteTable(
  "change_files",
  {
    changeId: integer("change_id")
      .notNull()
      .references(() => changes.id),
    position: integer("position").notNull(),
    path: text("path").notNull(),
    realPath: text("real_path").notNull(),
    beforeBytes: blob("before_bytes", { mode: "buffer" }),
    beforeMode: integer("before_mode"),
    beforeLink: text("before_link"),
    afterBytes: blob("after_bytes", { mode: "buffer" }),
    afterMode: integer("after_mode"),
    afterLink: text("after_link"),
    /** Lines, kept so that listing the history reads no bytes. */
    added: integer("added").notNull(),
    removed: integer("removed").notNull(),
    kind: text("kind", { enum: ["edit", "create", "delete"] }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.changeId, table.position] })],
);
