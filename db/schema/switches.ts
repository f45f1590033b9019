import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { HostId } from "@/lib/model/agents/agent";
import { SWITCH_KINDS } from "@/lib/model/changes/switch";
import type { PluginSetting } from "@/lib/model/scanning/host-switches";
import { changes } from "./changes";

/** What a change of the journal meant, where it was a switch. The journal says whether it was applied or undone. */
export const switches = sqliteTable("switches", {
  changeId: integer("change_id")
    .primaryKey()
    .references(() => changes.id),
  kind: text("kind", { enum: SWITCH_KINDS }).notNull(),
  host: text("dialect").$type<HostId>().notNull(),
  /** An agent's id, or a plugin's key. */
  subject: text("subject").notNull(),
  name: text("name").notNull(),
  root: text("root").notNull(),
  /** Where it still loads. */
  projects: text("projects", { mode: "json" }).$type<string[]>().notNull(),
  /** A plugin's, as they were and as they became. */
  settings: text("settings", { mode: "json" }).$type<PluginSetting[]>().notNull(),
  reason: text("reason").notNull(),
  tokens: integer("tokens").notNull(),
  agentTokens: integer("agent_tokens").notNull(),
  use: text("use").notNull(),
});
