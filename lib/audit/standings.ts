import { sha256Of } from "@/lib/hosts/identity";
import { type Agent, isListed, labelOf } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { groupBy } from "@/lib/model/base/collections";
import { type Ledger, type LedgerEntry, parseLedgerTime } from "@/lib/model/ledger/ledger";
import type { ReviewCause } from "@/lib/model/ledger/summary";
import type { Workspace } from "./context";
import { entriesByCopy } from "./copies";
import { bringsAgentBack, findingKeyOf, type LedgerInView, ledgersInView, portablePathOf } from "./ledgers";
import { findingsWithRemoved, recordsRemoval } from "./removed-agents";

/** Where an agent stands in its ledger. */
export interface Standing {
  view: LedgerInView;
  /** The key that its next verdict is written under. */
  key: string;
  entry: LedgerEntry | null;
  /** The key that `entry` is under now, if the agent was renamed since. */
  movedFrom: string | undefined;
  /** Without an entry of its own, that of the agent which it is an improved copy of. */
  inherited: LedgerEntry | null;
  cause: ReviewCause | null;
}

export function standingsOf(
  workspace: Workspace,
  ledgers: LedgerInView[] = ledgersInView(workspace),
): Map<string, Standing> {
  const standings = new Map<string, Standing>();
  const findingsOf = findingsWithRemoved(workspace.scan, ledgers);
  const originals = entriesByCopy(ledgers);
  for (const view of ledgers) {
    const keys = keysOf(workspace, view);
    const claimed = new Set(keys.values());
    const orphans = [...view.ledger.entries].filter(([key, entry]) => !claimed.has(key) && !recordsRemoval(entry));
    const orphansByPath = groupBy(orphans, ([, entry]) => entry.path);
    const agentsByPath = groupBy(view.agents, (agent) => agent.path);

    for (const [agent, key] of keys) {
      // Where a file holds several agents, its path says nothing about which one an entry was.
      const canFollowPath = !view.ledger.entries.has(key) && agentsByPath.get(agent.path)?.length === 1;
      const former = canFollowPath ? orphansByPath.get(portablePathOf(workspace, agent))?.[0] : undefined;
      const entry = view.ledger.entries.get(key) ?? former?.[1] ?? null;
      const original = entry ? undefined : originals.get(agent.sha256);
      const inherited = original ? { ...original, sha256: agent.sha256 } : null;
      standings.set(agent.id, {
        view,
        key,
        entry,
        movedFrom: former?.[0],
        inherited,
        cause: causeOf(workspace, agent, entry ?? inherited, view.ledger, findingsOf),
      });
    }
  }
  return standings;
}

/** By name; and where names collide, "name (file)" for all but the live one. */
function keysOf(workspace: Workspace, { ledger, agents }: LedgerInView): Map<Agent, string> {
  const keys = new Map<Agent, string>();
  for (const [name, namesakes] of groupBy(agents, labelOf)) {
    const byFile = groupBy(namesakes, (agent) => agent.file);
    const filed = (agent: Agent): string => {
      const isAmbiguous = byFile.get(agent.file)?.length !== 1;
      return `${name} (${isAmbiguous ? portablePathOf(workspace, agent) : agent.file})`;
    };
    // An agent keeps the key that it has, so that it never takes over the record of a namesake that was removed.
    const unfiled = namesakes.filter((agent) => !ledger.entries.has(filed(agent)));
    const recorded = ledger.entries.get(name);
    const heir = recorded && recordsRemoval(recorded) ? undefined : (unfiled.find(isListed) ?? unfiled[0]);
    const owner = unfiled.find((agent) => portablePathOf(workspace, agent) === recorded?.path) ?? heir;
    for (const agent of namesakes) keys.set(agent, agent === owner ? name : filed(agent));
  }
  return keys;
}

function causeOf(
  workspace: Workspace,
  agent: Agent,
  entry: LedgerEntry | null,
  ledger: Ledger,
  findingsOf: (agent: Agent) => Finding[],
): ReviewCause | null {
  if (!entry?.verdict) return "new";
  if (differsFromJudged(agent, entry, ledger)) return recordsRemoval(entry) ? "new" : "changed";
  const unseen = findingsOf(agent).filter(
    (finding) => bringsAgentBack(finding) && !entry.known_findings?.includes(findingKeyOf(workspace, agent, finding)),
  );
  if (unseen.some((finding) => finding.topic === "reference")) return "broken-reference";
  return unseen.length > 0 ? "new-finding" : null;
}

function differsFromJudged(agent: Agent, entry: LedgerEntry, ledger: Ledger): boolean {
  if (entry.sha256 === agent.sha256) return false;
  if (entry.sha256) {
    // A teammate's checkout may hold the same text with the other line ends.
    const { text } = agent.excerpt;
    return ![text, text.replaceAll("\n", "\r\n")].some((spelling) => sha256Of(spelling) === entry.sha256);
  }
  const judgedAt =
    parseLedgerTime(entry.mtime) ?? parseLedgerTime(entry.evaluated_at) ?? parseLedgerTime(ledger.evaluatedAt);
  return judgedAt === null || Math.floor(agent.mtimeMs / 1000) > Math.floor(judgedAt / 1000);
}
