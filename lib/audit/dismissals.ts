import { and, eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { dismissals } from "@/db/schema/audits";
import { beforeWriting } from "@/lib/apply/journal";
import { hashText } from "@/lib/hosts/identity";
import type { Agent, Candidate } from "@/lib/model/agents/agent";
import type { Split } from "@/lib/model/reviews/audit";
import type { Dismissal } from "@/lib/model/reviews/review-view";
import { type Records, requireAgent, type Workspace } from "./context";

export type CandidateKind = Dismissal["kind"];
type Kind = typeof dismissals.$inferSelect.kind;

/** By name rather than id, so that a renamed file keeps its dismissals. */
function candidateKey(agent: Agent, text: string): string {
  return hashText([agent.root, agent.name ?? agent.file, text].join("\0"));
}

function splitKey(a: Agent, b: Agent): string {
  const both = [a, b].map((agent) => `${agent.name}\0${agent.description}`);
  return hashText(both.sort().join("\0"));
}

function readKeys(db: Db, kind: Kind): Set<string> {
  const rows = db.select().from(dismissals).where(eq(dismissals.kind, kind)).all();
  return new Set(rows.map((row) => row.key));
}

/** Reads the dismissals once, for many look-ups. */
export function dismissedCandidates(db: Db, kind: CandidateKind): (agent: Agent, candidate: Candidate) => boolean {
  const keys = readKeys(db, kind);
  return (agent, candidate) => keys.size > 0 && keys.has(candidateKey(agent, candidate.text));
}

export function isDismissed(db: Db, agent: Agent, kind: CandidateKind, candidate: Candidate): boolean {
  return dismissedCandidates(db, kind)(agent, candidate);
}

export function intendedSplits(db: Db): (a: Agent, b: Agent) => boolean {
  const keys = readKeys(db, "split");
  return (a, b) => keys.size > 0 && keys.has(splitKey(a, b));
}

export function dismissCandidate(workspace: Workspace, { agentId, kind, text, dismissed }: Dismissal): void {
  record(workspace, kind, [candidateKey(requireAgent(workspace.scan, agentId), text)], dismissed);
}

export function recordSplit(workspace: Workspace, { pairs, intended }: Split): void {
  const keys = pairs.map(([a, b]) => splitKey(requireAgent(workspace.scan, a), requireAgent(workspace.scan, b)));
  record(workspace, "split", keys, intended);
}

function record({ db, now }: Records, kind: Kind, keys: string[], isSet: boolean): void {
  beforeWriting(db, (tx) => {
    for (const key of keys) {
      const stored = and(eq(dismissals.kind, kind), eq(dismissals.key, key));
      if (isSet) tx.insert(dismissals).values({ kind, key, at: now() }).onConflictDoNothing().run();
      else tx.delete(dismissals).where(stored).run();
    }
  });
}
