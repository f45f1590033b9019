import { desc, eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { changes } from "@/db/schema/changes";
import { switches } from "@/db/schema/switches";
import { type Change, findUndo } from "@/lib/apply/store";

export type StoredSwitch = typeof switches.$inferSelect & { change: Change };

/** Those that were written, newest first. */
export function loadSwitches(db: Db): StoredSwitch[] {
  return db
    .select()
    .from(switches)
    .innerJoin(changes, eq(changes.id, switches.changeId))
    .where(eq(changes.status, "applied"))
    .orderBy(desc(changes.id))
    .all()
    .map((row) => ({ ...row.switches, change: row.changes }));
}

export function isUndone(db: Db, { changeId }: StoredSwitch): boolean {
  return findUndo(db, changeId)?.status === "applied";
}
