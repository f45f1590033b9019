import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { HostId } from "@/lib/model/agents/agent";
import type { ResidencyChange, ResidencyPoint } from "@/lib/model/agents/residency";

/** Each row changes the row before it of the same root, host and source. The first starts from nothing. */
export const residencyPoints = sqliteTable(
  "residency_points",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    root: text("root").notNull(),
    host: text("dialect").$type<HostId>().notNull(),
    source: text("source").$type<ResidencyPoint["source"]>().notNull(),
    at: integer("at").notNull(),
    changes: text("changes", { mode: "json" }).$type<ResidencyChange[]>().notNull(),
  },
  (table) => [index("residency_points_root").on(table.root)],
);

/** The newest commit of each root's agents folder that its points were rebuilt from. */
export const residencyCommits = sqliteTable("residency_commits", {
  root: text("root").primaryKey(),
  commit: text("commit").notNull(),
});
