import { shortenName } from "@/lib/analysis/launches/names";
import { areNearlyTheSame, areReviewerAndFixer, shareOnlyGenericWords } from "@/lib/analysis/overlap/apart";
import { type Agent, bodyTextOf } from "@/lib/model/agents/agent";
import { asksToBeChosen } from "@/lib/model/agents/reached";
import { memoize } from "@/lib/model/base/collections";
import type { Graph } from "@/lib/model/scanning/graph";
import { type Apart, isSameJob, type Pair } from "@/lib/model/scanning/scan";
import { readAgentJob } from "./pairs";

/** Marks the pairs whose subjects agree, but between which no request has to choose. */
export function relatePairs(pairs: Pair[], agents: readonly Agent[], graph: Graph): Pair[] {
  const byId = new Map(agents.map((agent) => [agent.id, agent]));
  const listNamers = memoize((agent: Agent) => {
    const sure = graph.referencesTo(agent).filter(({ kind }) => kind !== "possible");
    return new Set(sure.map(({ fromAgent }) => fromAgent));
  });
  const readText = memoize((agent: Agent) => ({ description: agent.description, body: bodyTextOf(agent) }));

  function readGraph(a: Agent, b: Agent): Apart | null {
    if (listNamers(a).has(b.id) || listNamers(b).has(a.id)) return "one-names-the-other";
    // A router names every block that it chooses among.
    if (a.localPrefixes) return null;
    // Each pack launches its own, and both still offer themselves for the same requests.
    const areRivals = (a.plugin !== b.plugin || a.root !== b.root) && [a, b].some(asksToBeChosen);
    return !areRivals && [a, b].every((agent) => graph.reachedBy(agent) === "name") ? "launched-by-name" : null;
  }

  function findApart(a: Agent, b: Agent, { sharedTerms }: Pair): Apart | null {
    const [x, y] = [readAgentJob(a), readAgentJob(b)];
    if (areReviewerAndFixer(x, y)) return "reviewer-and-fixer";
    if (shortenName(a.name ?? "") === shortenName(b.name ?? "")) return null;
    return readGraph(a, b) ?? (shareOnlyGenericWords(x, y, sharedTerms) ? "generic-words" : null);
  }

  const related = pairs.map((pair) => {
    const [a, b] = [byId.get(pair.a), byId.get(pair.b)];
    if (!a || !b || !isSameJob(pair)) return pair;
    const apart = findApart(a, b, pair);
    return apart && !areNearlyTheSame(readText(a), readText(b)) ? { ...pair, apart } : pair;
  });
  return related.some(({ apart }) => apart) ? related : pairs;
}
