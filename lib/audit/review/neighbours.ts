import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { clip } from "@/lib/model/base/text";
import type { Clue } from "@/lib/model/reviews/review-view";
import { APART, isSameJob, type Pair, type Scan } from "@/lib/model/scanning/scan";
import { agentsById, type Workspace } from "../context";
import { intendedSplits } from "../dismissals";
import { reportUsage } from "../usage/report";

const MOST_SHOWN = 6;
const QUOTED_LENGTH = 110;

function describeJob(pair: Pair): string {
  return isSameJob(pair) ? "the same job" : "a related job";
}

function isLaunchedBy({ graph }: Scan, agent: Agent, skill: { name: string; path: string }): boolean {
  return graph
    .referencesTo(agent)
    .some(
      ({ kind, path, listEntries }) =>
        kind === "launch" && (path === skill.path || listEntries().includes(`/${skill.name}`)),
    );
}

/** The agents and skills nearest to this one: those with its job first, then those worded like it. */
export function neighbourClues(workspace: Workspace, agent: Agent): Clue[] {
  const { scan } = workspace;
  const isIntended = intendedSplits(workspace.db);
  const usage = reportUsage(workspace).byAgent;
  const involving = (pairs: Pair[]): (Pair & { other: string })[] =>
    pairs
      .filter(({ a, b }) => a === agent.id || b === agent.id)
      .map((pair) => ({ ...pair, other: pair.a === agent.id ? pair.b : pair.a }));

  function agentClue({ other: id, sharedTerms, apart }: Pair & { other: string }, relation: string): Clue[] {
    const other = agentsById(scan).get(id);
    if (!other) return [];
    const name = labelOf(other);
    const intended = isIntended(agent, other);
    const notes = [
      relation,
      apart && `but ${APART[apart]}`,
      other.status === "shadowed" && "shadowed",
      intended && "a split marked as intended",
    ];
    const { description, editable } = other;
    const cite = `${name} has ${relation}: “${clip(description, QUOTED_LENGTH)}”`;
    const neighbour = { id, name, description, sharedTerms, usage: usage.get(id)?.windows[90] ?? null, editable };
    return [
      {
        text: notes.filter(Boolean).join(", "),
        weight: intended || apart ? "fact" : "flag",
        cite,
        states: `${name} has ${relation}`,
        neighbour,
      },
    ];
  }

  function skillClue(pair: Pair & { other: string }): Clue[] {
    const skill = scan.companions.find((companion) => companion.path === pair.other);
    if (!skill) return [];
    const { kind, name, description } = skill;
    const neighbour = { id: null, name, description, sharedTerms: pair.sharedTerms, usage: null, editable: false };
    // It reads alike because it hands the job to this agent, and it would break without it.
    if (isLaunchedBy(scan, agent, skill)) {
      return [
        { text: `a ${kind} that launches this agent, so it is no replacement for it`, weight: "fact", neighbour },
      ];
    }
    const states = `The ${kind} ${name} has ${describeJob(pair)}`;
    const cite = `${states}: “${clip(description, QUOTED_LENGTH)}”`;
    return [{ text: `a ${kind} with ${describeJob(pair)}`, weight: "flag", cite, states, neighbour }];
  }

  const overlaps = involving(scan.overlaps);
  const sameWording = involving(scan.nearDuplicates).filter(
    ({ other }) => !overlaps.some((pair) => pair.other === other),
  );
  return [
    ...overlaps.slice(0, MOST_SHOWN).flatMap((pair) => agentClue(pair, describeJob(pair))),
    ...involving(scan.skillOverlaps).slice(0, MOST_SHOWN).flatMap(skillClue),
    ...sameWording.slice(0, MOST_SHOWN).flatMap((pair) => agentClue(pair, "nearly the same wording")),
  ];
}
