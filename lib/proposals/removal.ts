import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import type { Choice } from "@/lib/model/changes/decision";
import type { Removal } from "@/lib/model/scanning/host";
import { addIfClear } from "./combine";
import { offerChoice, type Proposal, type ProposalInput } from "./proposal";

interface RemovalOptions {
  /** Ways besides those of its host. */
  others?: readonly Removal[];
  /** The agent that takes over. */
  heir?: Agent;
}

/** Takes the agent out of the listing. Returns the id of the chosen way. */
export function proposeRemoval(
  input: ProposalInput,
  proposal: Proposal,
  { others = [], heir }: RemovalOptions = {},
): string {
  const { agent, leaving, context } = input;
  const ways = [...input.editorOf(agent.host).removals(agent, leaving, context, heir), ...others];
  const items = ways.map((way): Choice & Removal => ({ ...way, hint: way.notes.join(" ") || null }));
  const way = offerChoice(input, proposal, { id: "removal", label: "The agent itself", hint: null }, items);
  if (!way) throw refusal(`${labelOf(agent)} cannot be removed from here. Decline to close this.`);

  if (!addIfClear(proposal.edits, way.edits)) {
    throw refusal(
      `Removing ${labelOf(agent)} rewrites text that the rest of this change needs. Untick the rest, or edit by hand.`,
    );
  }
  proposal.hazards.push(...(way.hazards ?? []));
  proposal.breaks.push(...(way.breaks ?? []));
  // With several ways, each one's notes already stand beside it.
  if (ways.length === 1) proposal.notes.push(...way.notes);
  if (agent.status === "disabled")
    proposal.notes.push(`It is off already, so this only keeps it out should that change. ${agent.statusReason}`);
  return way.id;
}
