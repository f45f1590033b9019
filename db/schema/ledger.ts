import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { LedgerUpdate } from "@/lib/model/ledger/ledger";

/** What a ledger file does not have yet. A row is committed with the fact that it reports, and removed once written. */
export const ledgerUpdates = sqliteTable("ledger_updates", {
  id: integer("id").primaryKey({ autoIncrement: true }),
  ledgerPath: text("ledger_path").notNull(),
  update: text("update", { mode: "json" }).$type<LedgerUpdate>().notNull(),
});
