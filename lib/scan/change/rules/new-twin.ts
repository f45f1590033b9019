import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { groupBy, uniqueBy } from "@/lib/model/base/collections";
import { formatNumber } from "@/lib/model/base/text";
import { isSameJob } from "@/lib/model/scanning/scan";
import { atDescription, defineChangeRule, type Side, writeExample } from "../change";

const NAMED = 3;
const REVIEWS = "Reviews a pull request for bugs, regressions and missing tests.";
const REVIEWER = writeExample("pr-reviewer", REVIEWS);
const BOTH = { "before/agents/pr-reviewer.md": REVIEWER, "after/agents/pr-reviewer.md": REVIEWER };

interface Twin {
  agent: Agent;
  other: Agent;
  isWording: boolean;
}

export const newTwin = defineChangeRule({
  id: "new-twin",
  severity: "warning",
  summary: "A new or reworded description is a near-duplicate of another, or has the same job",
  reason:
    "The host chooses an agent by its description. Between two that say the same it has to guess, and both are paid for.",
  cure: "Extend the agent that is already there, or say in each description when to use the other.",
  examples: {
    failing: { ...BOTH, "after/agents/diff-reviewer.md": writeExample("diff-reviewer", REVIEWS) },
    passing: { ...BOTH, "after/agents/scribe.md": writeExample("scribe", "Writes the notes for a release.") },
  },
  check({ before, after, counterparts, isWanted }) {
    const isTouched = (agent: Agent): boolean => {
      const old = counterparts.get(agent);
      return isWanted(agent.path) && (old?.description !== agent.description || (!competes(old) && competes(agent)));
    };
    // Comparing is the costliest step of a scan, so each side is compared only if the answer matters.
    if (!after.agents.some(isTouched)) return [];
    let oldPairs: Set<string> | undefined;
    function wereTwins({ agent, other }: Twin): boolean {
      const [a, b] = [counterparts.get(agent), counterparts.get(other)];
      if (!a || !b) return false;
      oldPairs ??= new Set(listTwins(before).map((twin) => twin.agent.id + twin.other.id));
      return oldPairs.has(a.id + b.id);
    }
    // Of two that come together, one is told.
    const fresh = listTwins(after)
      .filter(
        ({ agent, other }) =>
          isTouched(agent) && !(isTouched(other) && other.path + other.name > agent.path + agent.name),
      )
      .filter((twin) => !wereTwins(twin));
    return [...groupBy(fresh, ({ agent }) => agent)].map(([agent, twins]) => ({
      ...atDescription(agent),
      message: `${labelOf(agent)} ${describeTwins(twins)}.`,
    }));
  },
});

function competes({ status }: Agent): boolean {
  return status === "active" || status === "shadowed";
}

/** Each pair from both of its ends. An agent that overrides another of its name is meant to be like it. */
function listTwins({ scan, agents }: Side): Twin[] {
  const byId = new Map(agents.map((agent) => [agent.id, agent]));
  const pairs = [
    ...scan.overlaps.filter(isSameJob).map(({ a, b }) => ({ a, b, isWording: false })),
    ...scan.nearDuplicates.map(({ a, b }) => ({ a, b, isWording: true })),
  ];
  return uniqueBy(pairs, ({ a, b }) => [a, b].sort().join()).flatMap(({ a, b, isWording }) => {
    const [agent, other] = [byId.get(a), byId.get(b)];
    if (!agent || !other || agent.shadowedBy === b || other.shadowedBy === a) return [];
    return [
      { agent, other, isWording },
      { agent: other, other: agent, isWording },
    ];
  });
}

function describeTwins(twins: readonly Twin[]): string {
  return [...groupBy(twins, ({ isWording }) => isWording)]
    .map(([isWording, alike]) => {
      const names = alike.slice(0, NAMED).map(({ other }) => labelOf(other));
      const rest = alike.length > NAMED ? ` and ${formatNumber(alike.length - NAMED)} more` : "";
      return `${isWording ? "is described in nearly the same words as" : "has the same job as"} ${names.join(", ")}${rest}`;
    })
    .join(", and ");
}
