import { eq } from "drizzle-orm";
import { reviews } from "@/db/schema/audits";
import { type Agent, labelOf, loadsInAnotherHost } from "@/lib/model/agents/agent";
import { groupBy, memoize } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import { ledgerTime } from "@/lib/model/ledger/ledger";
import { isSameJob, type Scan } from "@/lib/model/scanning/scan";
import { findCopySet, listSiblings } from "@/lib/scan/copies/find";
import { type Audit, findOpenAudit } from "../audits";
import type { Workspace } from "../context";
import { readStandings } from "../standing/standings";
import { isDroppedFromLedger } from "./adopt";
import { newestByAgent } from "./stored";

export interface QueueItem {
  agent: Agent;
  /** Its verdict in this audit is saved and in the ledger, and its text is still what was judged. */
  isDone: boolean;
}

export function isQueued(agent: Agent): boolean {
  const isOffInPart = agent.status === "disabled" && loadsInAnotherHost(agent);
  return !agent.isNote && (agent.status === "active" || agent.status === "not-loaded" || isOffInPart);
}

/** The most to look at first. It follows from the scan alone, so answering never reorders the queue. */
const inReviewOrder = memoize((scan: Scan): Agent[] => {
  const paired = new Set(scan.overlaps.filter(isSameJob).flatMap(({ a, b }) => [a, b]));
  const count = (agent: Agent, severity: string): number =>
    agent.findings.filter((finding) => finding.severity === severity).length;
  const missing = groupBy(scan.graph.missing, ({ path }) => path);
  // Its own launches that find no agent, and those of it that fail because it does not load.
  const countBrokenLaunches = (agent: Agent): number =>
    (missing.get(agent.path)?.length ?? 0) +
    (agent.status === "not-loaded" ? scan.graph.referencesTo(agent).filter(({ kind }) => kind === "launch").length : 0);
  const toLookAt = (agent: Agent): number =>
    5 * count(agent, "blocking") +
    2 * Math.min(agent.suppression.length, 3) +
    2 * Math.min(countBrokenLaunches(agent), 3) +
    (paired.has(agent.id) ? 2 : 0) +
    Math.min(count(agent, "warning"), 3);
  const amounts = new Map(scan.agents.map((agent) => [agent, toLookAt(agent)]));
  return scan.agents.toSorted(
    (a, b) =>
      (amounts.get(b) ?? 0) - (amounts.get(a) ?? 0) || b.descWords - a.descWords || compareText(labelOf(a), labelOf(b)),
  );
});

const inTokenOrder = memoize((scan: Scan): Agent[] =>
  inReviewOrder(scan).toSorted((a, b) => b.listingTokens - a.listingTokens),
);

/** The kind of audit that the Overview offers, and that a first answer begins. */
export function proposeMode(workspace: Workspace): Audit["mode"] {
  const standings = readStandings(workspace);
  const causes = workspace.scan.agents.filter(isQueued).map(({ id }) => standings.get(id)?.cause);
  return causes.every((cause) => cause === "new") || causes.every((cause) => cause === null) ? "full" : "changed";
}

/** Derived from the stored reviews on every call. With no audit open, it is the queue of one in `nextMode`. */
export function buildQueue(
  workspace: Workspace,
  audit: Audit | null = findOpenAudit(workspace),
  nextMode?: Audit["mode"],
): QueueItem[] {
  const mode = audit?.mode ?? nextMode ?? proposeMode(workspace);
  const rows = audit
    ? workspace.db
        .select({ id: reviews.id, agentId: reviews.agentId, sha256: reviews.sha256, savedAt: reviews.savedAt })
        .from(reviews)
        .where(eq(reviews.auditId, audit.id))
        .all()
        .sort((a, b) => b.id - a.id)
    : [];
  const begun = new Set(rows.map((row) => row.agentId));
  const saved = newestByAgent(rows.filter((row) => row.savedAt !== null));
  const only = audit?.onlyAgents ? new Set(audit.onlyAgents) : null;
  const standings = readStandings(workspace);
  const start = audit && ledgerTime(audit.startedAt);
  // The questions about such a copy were just answered for its original.
  const isFreshCopy = (agent: Agent): boolean =>
    start !== null && (standings.findOriginal(agent)?.evaluated_at ?? "") >= start;
  const isDue = (agent: Agent): boolean =>
    (only?.has(agent.id) ?? true) &&
    (mode !== "changed" || standings.get(agent.id)?.cause !== null) &&
    !isFreshCopy(agent);
  const isDone = (agent: Agent): boolean => {
    const review = saved.get(agent.id);
    return review?.sha256 === agent.sha256 && !isDroppedFromLedger(workspace.db, review, standings.get(agent.id));
  };

  const ordered = (audit?.queueOrder === "tokens" ? inTokenOrder : inReviewOrder)(workspace.scan);
  // Copies stand together, where the first of them would.
  return [...groupBy(ordered, (agent) => findCopySet(workspace.scan, agent) ?? agent).values()]
    .flat()
    .filter((agent) => (begun.has(agent.id) ? agent.status !== "disabled" : isQueued(agent) && isDue(agent)))
    .map((agent) => ({ agent, isDone: isDone(agent) }));
}

/** The next agent without a verdict, going on from `afterId` and wrapping round. Its copies come first. */
export function nextToReview(workspace: Workspace, afterId?: string): Agent | null {
  const queue = buildQueue(workspace);
  const start = queue.findIndex(({ agent }) => agent.id === afterId) + 1;
  const open = [...queue.slice(start), ...queue.slice(0, start)].flatMap(({ agent, isDone }) => (isDone ? [] : agent));
  const last = queue[start - 1];
  const siblings = last ? listSiblings(workspace.scan, last.agent) : [];
  return open.find((agent) => siblings.includes(agent)) ?? open[0] ?? null;
}
