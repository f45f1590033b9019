import { desc, eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { audits, reviews } from "@/db/schema/audits";
import { pendingChanges } from "@/lib/apply/store";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { removes } from "@/lib/model/reviews/verdict";
import { findOpenAudit } from "../audits";
import { agentsById, type Records } from "../context";
import { newestByAgent, savedReviews } from "./stored";

/**
 * An agent whose file has gone has moved, if an unreviewed one has its very text, or has its name and was never seen
 * before. A namesake that was there all along is another agent. The reviews go with the one that moved.
 */
export function followRenames(workspace: Records, isNewcomer: (agent: Agent) => boolean): void {
  const { db, scan } = workspace;
  const { agentId, name, root, host, path, sha256 } = reviews;
  const reviewed = newestByAgent(
    db.select({ agentId, name, root, host, path, sha256 }).from(reviews).orderBy(desc(reviews.id)).all(),
  );
  const gone = [...reviewed.values()].filter((former) => !agentsById(scan).has(former.agentId));
  if (gone.length === 0) return;

  const unreviewed = scan.agents.filter(({ id }) => !reviewed.has(id));
  const byText = groupBy(unreviewed, (agent) => agent.sha256);
  const byName = groupBy(unreviewed.filter(isNewcomer), labelOf);
  const taken = new Set<Agent>();
  const { disk } = workspace.scanner.context();
  for (const former of gone) {
    const moved = [...(byText.get(former.sha256) ?? []), ...(byName.get(former.name) ?? [])].find(
      (agent) => agent.root === former.root && agent.host === former.host && !taken.has(agent),
    );
    if (!moved || disk.kindOf(former.path) !== null || wasRemoved(workspace.db, former.agentId)) continue;
    taken.add(moved);
    moveRecords(workspace, former.agentId, moved);
  }
}

function wasRemoved(db: Db, agentId: string): boolean {
  const [last] = savedReviews(db, { agentId });
  if (!last || !removes(last.content.verdict)) return false;
  return last.action === "applied" || pendingChanges(db).some(({ reviewId }) => reviewId === last.id);
}

function moveRecords(workspace: Records, formerId: string, { id, path }: Agent): void {
  const { db } = workspace;
  db.update(reviews).set({ agentId: id, path }).where(eq(reviews.agentId, formerId)).run();
  const audit = findOpenAudit(workspace);
  if (!audit?.onlyAgents?.includes(formerId)) return;
  const onlyAgents = audit.onlyAgents.map((each) => (each === formerId ? id : each));
  db.update(audits).set({ onlyAgents }).where(eq(audits.id, audit.id)).run();
}
