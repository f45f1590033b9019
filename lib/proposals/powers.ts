import { type Agent, describeGrant, type Grant, labelOf } from "@/lib/model/agents/agent";
import { clip } from "@/lib/model/base/text";
import type { Proposal, ProposalInput } from "./proposal";

// What an agent may do is its tools, and the settings that bound or supply them. Text can move; those settings cannot.

const LONGEST_LIST = 200;

/** The settings of `agent` that `other` does not have in the same form, in words. Null if there are none. */
export function describeOwnLimits({ editorOf, context }: ProposalInput, agent: Agent, other?: Agent): string | null {
  const [own = [], theirs = []] = [agent, other].map((each) => each && editorOf(each.host).listLimits?.(each, context));
  const apart = own.filter(
    (limit) => !theirs.some(({ label, value }) => label === limit.label && value === limit.value),
  );
  return apart.length > 0 ? clip(apart.map(({ label }) => label).join(", "), LONGEST_LIST) : null;
}

/** Why a tool would not mean in the target what it meant in the source. Null if it would. */
export function explainToolDoubt(input: ProposalInput, target: Agent): string | null {
  const { agent } = input;
  const [left, met] = [describeOwnLimits(input, agent, target), describeOwnLimits(input, target, agent)];
  const doubts = [
    left && `In ${labelOf(agent)}, these tools come with settings that do not move (${left}).`,
    met && `In ${labelOf(target)}, they would come with other settings (${met}).`,
  ].filter(Boolean);
  return doubts.length > 0 ? `${doubts.join(" ")} So none starts ticked.` : null;
}

/** Says how the target's powers differ from those of the agent whose work it takes over. */
export function comparePowers(input: ProposalInput, proposal: Proposal, target: Agent): void {
  const { agent, scan } = input;
  if (agent.host !== target.host || agent.localPrefixes) return;
  const [source, heir] = [labelOf(agent), labelOf(target)];
  const left = describeOwnLimits(input, agent, target);
  if (left) proposal.hazards.push(`These settings of ${source} do not move to ${heir}: ${left}.`);

  const met = describeOwnLimits(input, target, agent);
  const gained = listGained(agent.grant, target.grant);
  const differences = [gained && `may use ${gained}`, met && `has ${met}`].filter(Boolean).join(" and ");
  const wider = `Unlike ${source}, ${heir} ${differences}.`;
  // A longer list of tools is the usual reason to choose a target. A lifted ban is not.
  const liftsBan = gained !== null && (agent.grant.kind === "all" || target.grant.kind === "all");
  const isLaunched = scan.graph.reachedBy(agent) === "name";
  if (liftsBan && isLaunched) proposal.hazards.push(`${wider} What launches ${source} may count on that limit.`);
  else if (differences !== "") proposal.notes.push(wider);

  const barred = target.grant.kind === "all" ? target.grant.except.filter((tool) => holds(agent.grant, tool)) : [];
  if (barred.length > 0) proposal.breaks.push(`${heir} may not use ${barred.join(", ")}, which ${source} could.`);
}

function holds(grant: Grant, tool: string): boolean {
  return grant.kind === "all" ? !grant.except.includes(tool) : grant.tools.includes(tool);
}

function listGained(before: Grant, after: Grant): string | null {
  if (before.kind === "only" && after.kind === "all") return clip(describeGrant(after), LONGEST_LIST);
  const named = after.kind === "only" ? after.tools : before.kind === "all" ? before.except : [];
  const gained = named.filter((tool) => holds(after, tool) && !holds(before, tool));
  return gained.length > 0 ? clip(gained.join(", "), LONGEST_LIST) : null;
}
