import { desc } from "drizzle-orm";
import { reviews } from "@/db/schema/audits";
import type { Agent } from "@/lib/model/agents/agent";
import { findOpenAudit } from "../audits";
import type { Workspace } from "../context";
import { buildQueue, nextToReview } from "./queue";

/** Where the reviewer left off: the agent that was being answered, or else the one after the last verdict. */
export function findResumePoint(workspace: Workspace): Agent | null {
  const audit = findOpenAudit(workspace);
  const queued = new Map(buildQueue(workspace, audit).map(({ agent }) => [agent.id, agent]));
  const last = workspace.db
    .select({ agentId: reviews.agentId, auditId: reviews.auditId, savedAt: reviews.savedAt })
    .from(reviews)
    .orderBy(desc(reviews.updatedAt), desc(reviews.id))
    .all()
    .find(({ agentId, auditId, savedAt }) => queued.has(agentId) && (savedAt === null || auditId === audit?.id));
  return (last?.savedAt === null && queued.get(last.agentId)) || nextToReview(workspace, last?.agentId);
}
