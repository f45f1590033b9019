import { type Agent, isListed, labelOf } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import type { Ledger, LedgerEntry } from "@/lib/model/ledger/ledger";
import { parseVerdict, VERDICTS } from "@/lib/model/reviews/verdict";
import type { Portable } from "./portable";

/** An agent's place in its ledger. */
export interface Slot {
  ledger: Ledger;
  /** The key that its next verdict is written under. */
  key: string;
  entry: LedgerEntry | null;
  /** The key that `entry` is under now, if the agent was renamed since. */
  movedFrom?: string;
}

export function recordsApplied(effect: "edit" | "remove", entry: LedgerEntry): boolean {
  const kind = parseVerdict(entry.verdict)?.kind;
  return entry.action === "applied" && kind !== undefined && VERDICTS[kind].effect === effect;
}

/** Pairs the id of each agent that a ledger covers with its slot there. */
export function assignSlots(ledger: Ledger, agents: Agent[], portable: Portable): [string, Slot][] {
  const keys = chooseKeys(ledger, agents, portable);
  const claimed = new Set(keys.values());
  const orphans = [...ledger.entries].filter(([key, entry]) => !claimed.has(key) && !recordsApplied("remove", entry));
  const orphansByPath = groupBy(orphans, ([, entry]) => entry.path);
  const agentsByPath = groupBy(agents, (agent) => agent.path);
  return [...keys].map(([agent, key]) => {
    // Where a file holds several agents, its path says nothing about which one an entry was.
    const canFollowPath = !ledger.entries.has(key) && agentsByPath.get(agent.path)?.length === 1;
    const [movedFrom, former] = (canFollowPath && orphansByPath.get(portable.path(agent))?.[0]) || [];
    return [agent.id, { ledger, key, entry: ledger.entries.get(key) ?? former ?? null, movedFrom }];
  });
}

/** By name; and where names collide, "name (file)" for all but the live one. */
function chooseKeys(ledger: Ledger, agents: Agent[], portable: Portable): Map<Agent, string> {
  const keys = new Map<Agent, string>();
  for (const [name, namesakes] of groupBy(agents, labelOf)) {
    const byFile = groupBy(namesakes, (agent) => agent.file);
    const filed = (agent: Agent): string => {
      const isAmbiguous = byFile.get(agent.file)?.length !== 1;
      return `${name} (${isAmbiguous ? portable.path(agent) : agent.file})`;
    };
    // An agent keeps the key that it has, so that it never takes over the record of a namesake that was removed.
    const unfiled = namesakes.filter((agent) => !ledger.entries.has(filed(agent)));
    const recorded = ledger.entries.get(name);
    const heir = recorded && recordsApplied("remove", recorded) ? undefined : (unfiled.find(isListed) ?? unfiled[0]);
    const owner = unfiled.find((agent) => portable.path(agent) === recorded?.path) ?? heir;
    for (const agent of namesakes) keys.set(agent, agent === owner ? name : filed(agent));
  }
  return keys;
}

/** An agent that cannot be edited is improved as a copy. These are the originals' entries, by their copies' hash. */
export function indexOriginals(ledgers: readonly Ledger[]): Map<string | undefined, LedgerEntry> {
  const entries = ledgers.flatMap((ledger) => [...ledger.entries.values()]);
  const copied = entries.filter((entry) => entry.copy_sha256 && recordsApplied("edit", entry));
  return new Map(copied.map((entry) => [entry.copy_sha256, entry]));
}
