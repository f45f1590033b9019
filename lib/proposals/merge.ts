import { type Agent, bodyTextOf, labelOf } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import type { Verdict } from "@/lib/model/reviews/verdict";
import type { Scan } from "@/lib/model/scanning/scan";
import { listToolsToCarry, readWish, type Wish } from "./carry-over";
import { describeCarried } from "./merge-account";
import { assertMovable, detach } from "./moved-text";
import { editAgent } from "./own-copy";
import { setsALimit } from "./personas";
import { comparePowers, explainToolDoubt } from "./powers";
import { offerCheckboxes, type Proposal, type ProposalInput, unlessRefused } from "./proposal";
import { redirectReferences } from "./redirect";
import { proposeRemoval } from "./removal";
import { joinPieces, listPieces, type Piece, type Pieces } from "./sections";

type Merge = Extract<Verdict, { kind: "merge" }>;

const UNCLEAR = "It is not clear what your words leave out, so nothing starts ticked. Tick what should move.";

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

  assertMovable(input, agent);
  const { text: body, losses } = detach(input, proposal, agent, bodyTextOf(agent), target);
  if (losses.length > 0) {
    proposal.hazards.push(
      `Only the text of ${labelOf(agent)} moves to ${labelOf(target)}. These are lost, though the text may still call for them: ${losses.join(", ")}.`,
    );
  }
  const pieces = listPieces(agent, body, target);
  const wish = readWish(merge.carryOver, [...pieces.titles, ...(agent.grant.kind === "only" ? agent.grant.tools : [])]);
  const sections = chooseSections(input, proposal, pieces, merge.carryOver, wish);
  const personas = choosePersonas(input, proposal, pieces, target);
  const tools = chooseTools(input, proposal, target, wish);
  proposal.account = (after) => {
    const result = after.agents.find(({ id }) => id === target.id);
    return describeCarried(agent, [...pieces.sections, ...pieces.personas], losses, target, result);
  };

  comparePowers(input, proposal, target);

  const editor = input.editorOf(target.host);
  const text = joinPieces([...personas, ...sections], target);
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

function chooseSections(
  input: ProposalInput,
  proposal: Proposal,
  { sections }: Pieces,
  asked: string,
  wish: Wish,
): Piece[] {
  const option = {
    id: "sections",
    label: "Sections to carry over",
    hint: asked ? `You asked for: ${asked}` : null,
    ...(!wish.isClear && { warning: UNCLEAR }),
  };
  const ticked = offerCheckboxes(input, proposal, option, sections, ({ title }) => wish.wants("section", title));
  if (!wish.isClear && sections.length > 0 && ticked.length === 0)
    proposal.hazards.push(`No section is ticked, so all that only ${labelOf(input.agent)} says is lost.`);
  return ticked;
}

function choosePersonas(input: ProposalInput, proposal: Proposal, { personas }: Pieces, target: Agent): Piece[] {
  const option = {
    id: "personas",
    label: `Sentences that say who ${labelOf(input.agent)} is`,
    hint: `They stay behind unless ticked, since they would tell ${labelOf(target)} that it is someone else.`,
  };
  const ticked = offerCheckboxes(input, proposal, option, personas, () => false);
  for (const { label } of personas.filter((each) => !ticked.includes(each) && setsALimit(each.text)))
    proposal.hazards.push(`“${label}” sets a limit, and is not carried over.`);
  return ticked;
}

function chooseTools(input: ProposalInput, proposal: Proposal, target: Agent, wish: Wish): string[] {
  const { agent, context } = input;
  if (agent.grant.kind === "all" && target.grant.kind === "only" && agent.host === target.host)
    proposal.notes.push(`${labelOf(agent)} may use any tool, and ${labelOf(target)} keeps to its own list.`);
  const lacking = listToolsToCarry(agent, target);
  const { addTools } = input.editorOf(agent.host);
  if (lacking.length === 0 || !unlessRefused(proposal, () => addTools(target, lacking, context))) return [];
  const barred = lacking.filter((tool) => addTools(target, [tool], context).length === 0);
  if (barred.length > 0)
    proposal.breaks.push(`${labelOf(target)} may not use ${barred.join(", ")}, which ${labelOf(agent)} could.`);
  const warning = wish.isClear ? explainToolDoubt(input, target) : UNCLEAR;
  const option = {
    id: "tools",
    label: "Tools to add",
    hint: `${labelOf(target)} does not have these.`,
    ...(warning && { warning }),
  };
  const items = lacking.filter((tool) => !barred.includes(tool)).map((tool) => ({ id: tool, label: tool, hint: null }));
  const isUsual = ({ id }: { id: string }): boolean => warning === null && wish.wants("tool", id);
  return offerCheckboxes(input, proposal, option, items, isUsual).map((item) => item.id);
}
