import { type Agent, bodyTextOf } from "@/lib/model/agents/agent";
import { groupBy, unique } from "@/lib/model/base/collections";
import { clip } from "@/lib/model/base/text";
import type { Piece } from "./sections";
import { keyOf, listStatements, type Statement } from "./statements";

type Fate = "left" | "whole" | "part";

const MOST_CHARACTERS = 600;

/** Read from the target as it ends up, so that it holds for a hand edit too. `losses` are what its host cannot move. */
export function describeCarried(
  source: Agent,
  offered: readonly Piece[],
  losses: readonly string[],
  before: Agent,
  after: Agent = before,
): string {
  const isGained = compareBodies(before, after);
  const fates = groupBy(offered, ({ news }): Fate => {
    const carried = news.filter(isGained).length;
    if (carried === 0) return "left";
    return carried === news.length ? "whole" : "part";
  });
  const labels = (fate: Fate): string[] => (fates.get(fate) ?? []).map(({ label }) => `“${label}”`);
  const holds = ({ grant }: Agent, tool: string): boolean => grant.kind === "all" || grant.tools.includes(tool);
  const lacking = source.grant.kind === "only" ? source.grant.tools.filter((tool) => !holds(before, tool)) : [];
  const added = lacking.filter((tool) => holds(after, tool));

  const carried = [...labels("whole"), ...labels("part").map((label) => `part of ${label}`), ...added];
  const left = [...labels("left"), ...unique([...lacking, ...losses]).filter((each) => !added.includes(each))];
  return [
    carried.length > 0
      ? `As applied, it carried over ${clip(carried.join(", "), MOST_CHARACTERS)}.`
      : "As applied, it carried over nothing word for word.",
    // Never clipped: the source is gone, and this is the only record of what it took along.
    ...(left.length > 0 ? [`Not carried over: ${left.join(", ")}.`] : []),
  ].join(" ");
}

/** Words that the target already had count only where they now also stand under the source's headings. */
function compareBodies(before: Agent, after: Agent): (statement: Statement) => boolean {
  const index = (agent: Agent): Map<string, Statement[]> =>
    groupBy(listStatements(bodyTextOf(agent)), ({ words }) => words);
  const [had, has] = [index(before), index(after)];
  return (statement) => {
    const [old = [], fresh = []] = [had.get(statement.words), has.get(statement.words)];
    const count = (all: readonly Statement[]): number =>
      all.filter((each) => `\n${keyOf(each)}`.endsWith(`\n${keyOf(statement)}`)).length;
    return old.length === 0 ? fresh.length > 0 : count(fresh) > count(old);
  };
}
