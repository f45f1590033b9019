import { desc, eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { audits, reviews } from "@/db/schema/audits";
import { modelDrafts } from "@/db/schema/drafts";
import { pendingChanges } from "@/lib/apply/store";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { groupBy, unique } from "@/lib/model/base/collections";
import { removes } from "@/lib/model/reviews/verdict";
import { findOpenAudit } from "../audits";
import { agentsById, type Workspace } from "../context";
import { dismissCandidate, isDismissed } from "../dismissals";
import { locateLedger } from "../standing/standings";
import { withTargetIn } from "./ledger-verdict";
import { findMovedRoots, moveCitations, rebase } from "./moved-projects";
import { newestByAgent, savedReviews } from "./stored";

/**
 * An agent whose file has gone has moved, if an unreviewed one has its very text, or has its name and was never seen
 * before. A namesake that was there all along is another agent. The reviews go with the one that moved,
 * also where its whole project did.
 */
export function followRenames(workspace: Workspace, isNewcomer: (agent: Agent) => boolean): void {
  const { db, scan } = workspace;
  const { agentId, name, root, host, path, sha256 } = reviews;
  const reviewed = newestByAgent(
    db.select({ agentId, name, root, host, path, sha256 }).from(reviews).orderBy(desc(reviews.id)).all(),
  );
  const gone = [...reviewed.values()].filter((former) => !agentsById(scan).has(former.agentId));
  if (gone.length === 0) return;

  const unreviewed = scan.agents.filter(({ id }) => !reviewed.has(id));
  const movedRoots = findMovedRoots(workspace, unreviewed);
  moveAudits(db, movedRoots);
  const byText = groupBy(unreviewed, (agent) => agent.sha256);
  const byName = groupBy(unreviewed, labelOf);
  const taken = new Set<Agent>();
  const { disk } = workspace.scanner.context();
  for (const former of gone) {
    const root = movedRoots.get(former.root) ?? former.root;
    const namesakes = byName.get(former.name) ?? [];
    const inPlace =
      root === former.root ? [] : namesakes.filter((agent) => agent.path === rebase(former.path, former.root, root));
    const moved = [...inPlace, ...(byText.get(former.sha256) ?? []), ...namesakes.filter(isNewcomer)].find(
      (agent) => agent.root === root && agent.host === former.host && !taken.has(agent),
    );
    if (!moved || disk.kindOf(former.path) !== null || wasRemoved(workspace.db, former.agentId)) continue;
    taken.add(moved);
    moveRecords(workspace, former.agentId, moved);
    if (root !== former.root) copyDismissals(workspace, former.root, moved);
  }
}

function wasRemoved(db: Db, agentId: string): boolean {
  const [last] = savedReviews(db, { agentId });
  if (!last || !removes(last.content.verdict)) return false;
  return last.action === "applied" || pendingChanges(db).some(({ reviewId }) => reviewId === last.id);
}

function moveRecords(workspace: Workspace, formerId: string, agent: Agent): void {
  const { db, scan } = workspace;
  const { id, path, root } = agent;
  for (const review of db.select().from(reviews).where(eq(reviews.agentId, formerId)).all()) {
    const content = { ...review.content, verdict: withTargetIn(scan, agent, review.content.verdict) };
    const ledgerPath = root === review.root ? review.ledgerPath : locateLedger(workspace, root);
    db.update(reviews)
      .set({ agentId: id, path, root, ledgerPath, content, citations: moveCitations(review, agent) })
      .where(eq(reviews.id, review.id))
      .run();
  }
  db.update(modelDrafts).set({ agentId: id }).where(eq(modelDrafts.agentId, formerId)).run();
  const audit = findOpenAudit(workspace);
  if (!audit?.onlyAgents?.includes(formerId)) return;
  const onlyAgents = audit.onlyAgents.map((each) => (each === formerId ? id : each));
  db.update(audits).set({ onlyAgents }).where(eq(audits.id, audit.id)).run();
}

function moveAudits(db: Db, movedRoots: ReadonlyMap<string, string>): void {
  for (const audit of db.select().from(audits).all()) {
    if (!audit.roots.some((root) => movedRoots.has(root))) continue;
    const roots = unique(audit.roots.map((root) => movedRoots.get(root) ?? root));
    db.update(audits).set({ roots }).where(eq(audits.id, audit.id)).run();
  }
}

/** They are kept by root, and a line that was waved away would otherwise start ticked. */
function copyDismissals(workspace: Workspace, formerRoot: string, agent: Agent): void {
  const candidates = [
    ...agent.suppression.map((candidate) => ["suppression", candidate] as const),
    ...agent.alwaysNever.map((candidate) => ["always-never", candidate] as const),
  ];
  for (const [kind, candidate] of candidates) {
    if (isDismissed(workspace.db, { ...agent, root: formerRoot }, kind, candidate))
      dismissCandidate(workspace, { agentId: agent.id, kind, text: candidate.text, dismissed: true });
  }
}
