import path from "node:path";
import { hostWithId } from "@/lib/hosts/hosts";
import { labelOf, qualifyName } from "@/lib/model/agents/agent";
import type { LedgerEntry } from "@/lib/model/ledger/ledger";
import { parseVerdict, removes } from "@/lib/model/reviews/verdict";
import type { Workspace } from "../context";
import { type StoredReview, savedReviews } from "../review/stored";
import { readStandings } from "../standing/standings";

export interface JudgedAgent {
  /** With its group. */
  name: string;
  /** Null for one that only a ledger knows. */
  host: string | null;
  entry: LedgerEntry;
  isGone: boolean;
}

/** A review outlives its agent, but the agent's file may still say what group it was in. */
export function nameReviewed({ scan }: Workspace, { name, host, path: file }: StoredReview): string {
  if (!hostWithId(host).wording.group) return name;
  return qualifyName(name, scan.agents.find((agent) => agent.path === file)?.group ?? path.parse(file).name);
}

/** Every entry of the ledgers in view, with the agent that it is or was about. */
export function listJudged(workspace: Workspace): JudgedAgent[] {
  const standings = readStandings(workspace);
  const owners = new Map(
    workspace.scan.agents.flatMap((agent) => {
      const standing = standings.get(agent.id);
      return standing?.entry && standing.cause !== "new" ? [[standing.entry, agent] as const] : [];
    }),
  );
  const reviews = new Map(
    savedReviews(workspace.db, "all")
      .toReversed()
      .map((review) => [`${review.ledgerPath}\n${review.ledgerKey}`, review]),
  );
  const judged = standings.ledgers.flatMap((ledger) =>
    [...ledger.entries].map(([key, entry]): JudgedAgent => {
      const agent = owners.get(entry);
      if (agent) return { name: qualifyName(labelOf(agent), agent.group), host: agent.host, entry, isGone: false };
      const review = reviews.get(`${ledger.path}\n${key}`);
      return { name: review ? nameReviewed(workspace, review) : key, host: review?.host ?? null, entry, isGone: true };
    }),
  );
  return judged.filter(({ host }) => host === null || (workspace.options.hosts?.includes(host) ?? true));
}

export function isRemoval({ entry }: JudgedAgent): boolean {
  return entry.action === "applied" && removes(parseVerdict(entry.verdict));
}

export function listRemovals(workspace: Workspace): JudgedAgent[] {
  return listJudged(workspace).filter(isRemoval);
}
