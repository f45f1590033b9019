import { eq } from "drizzle-orm";
import { underLock } from "@/db/client";
import { audits } from "@/db/schema/audits";
import type { QueueOrder } from "@/lib/model/reviews/audit";
import { findOpenAudit, startAudit } from "../audits";
import type { Workspace } from "../context";
import { proposeMode } from "./queue";

/** The order belongs to the audit, so that every tab and every restart sees the same queue. */
export function orderQueue(workspace: Workspace, queueOrder: QueueOrder): void {
  underLock(workspace.db, (tx) => {
    const { id } = findOpenAudit(workspace) ?? startAudit(workspace, { mode: proposeMode(workspace) });
    tx.update(audits).set({ queueOrder }).where(eq(audits.id, id)).run();
  });
}
