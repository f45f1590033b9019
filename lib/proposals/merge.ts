import { type Agent, bodyTextOf, labelOf } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import type { Verdict } from "@/lib/model/reviews/verdict";
import type { Scan } from "@/lib/model/scanning/scan";
import { assertMovable, detachText } from "./moved-text";
import { editAgent } from "./own-copy";
import { offerCheckboxes, type Proposal, type ProposalInput, unlessRefused } from "./proposal";
import { redirectReferences } from "./redirect";
import { proposeRemoval } from "./removal";
import { describeCarried, sectionsToCarry } from "./sections";

type Merge = Extract<Verdict, { kind: "merge" }>;

/** By name too, since a verdict from a ledger has no id, and a file may have been renamed. */
export function mergeTargetIn(scan: Scan, source: Agent, { targetId, targetName }: Merge): Agent | undefined {
  const others = scan.agents.filter((agent) => agent.id !== source.id);
  return (
    others.find((agent) => agent.id === targetId) ??
    others.find((agent) => agent.name === targetName && agent.host === source.host && agent.status === "active")
  );
}

export function proposeMerge(input: ProposalInput, proposal: Proposal, merge: Merge): void {
  const { agent, scan, context } = input;
  const target = mergeTargetIn(scan, agent, merge);
  if (!target) {
    throw refusal(`${merge.targetName} is no longer there to merge into. Review ${labelOf(agent)} again, or decline.`);
  }
  if (input.leaving.has(target.id)) proposal.notes.push(`${labelOf(target)} has a verdict that removes it too.`);

  const option = {
    id: "sections",
    label: "Sections to carry over",
    hint: merge.carryOver ? `You asked for: ${merge.carryOver}` : null,
  };
  assertMovable(input, agent);
  const body = detachText(input, proposal, agent, bodyTextOf(agent), target);
  const offered = sectionsToCarry(body, target, merge.carryOver);
  const sections = offerCheckboxes(input, proposal, option, offered, (section) => section.isUsual);
  proposal.account = (after) =>
    describeCarried(
      agent,
      offered,
      target,
      after.agents.find(({ id }) => id === target.id),
    );
  const tools = chooseTools(input, proposal, target);

  const editor = input.editorOf(target.host);
  const text = sections.map((section) => section.text).join("\n\n");
  const edits = [
    ...(tools.length > 0 ? editor.addTools(target, tools, context) : []),
    ...(text !== "" ? editor.appendToBody(target, text, context) : []),
  ];
  if (edits.length === 0) proposal.notes.push(`As it stands, nothing is carried over to ${labelOf(target)}.`);
  if (target.editable || edits.length > 0) editAgent(input, proposal, target, edits);
  proposeRemoval(input, proposal, { heir: target });
  // Within one file, the host's own ways of removal see to the references.
  if (!agent.localPrefixes) redirectReferences(input, proposal, target);
}

function chooseTools(input: ProposalInput, proposal: Proposal, target: Agent): string[] {
  const { grant, host } = input.agent;
  const held = target.grant;
  if (held.kind === "all" || host !== target.host) return [];
  if (grant.kind === "all") {
    proposal.notes.push(`${labelOf(input.agent)} may use any tool, and ${labelOf(target)} keeps to its own list.`);
    return [];
  }
  const lacking = grant.tools.filter((tool) => !held.tools.includes(tool));
  const { addTools } = input.editorOf(host);
  if (lacking.length === 0 || !unlessRefused(proposal, () => addTools(target, lacking, input.context))) return [];
  const option = { id: "tools", label: "Tools to add", hint: `${labelOf(target)} does not have these.` };
  const items = lacking.map((tool) => ({ id: tool, label: tool, hint: null }));
  return offerCheckboxes(input, proposal, option, items).map((item) => item.id);
}
