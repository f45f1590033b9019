import path from "node:path";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import { offerText, offerToggle, type Proposal, type ProposalInput, tryAdding } from "./proposal";

/** Offers an agent's files for editing. One that can hold keys, and does not change, is shown only on request. */
export function openFiles(input: ProposalInput, proposal: Proposal, agent: Agent): void {
  const { scan, context } = input;
  for (const file of unique([...agent.body.map((passage) => passage.path), agent.path])) {
    const isConfig = scan.companions.some((companion) => companion.kind === "settings" && companion.path === file);
    if (!(isConfig || input.holdsSecrets(file)) || proposal.edits.some((edit) => edit.path === file))
      proposal.open.push(file);
    else if (context.disk.kindOf(file) === "file")
      (offerConfig(input, proposal, file) ? proposal.open : proposal.closed).push(file);
  }
}

function offerConfig(input: ProposalInput, proposal: Proposal, file: string): boolean {
  const marks = proposal.marks.filter((mark) => mark.path === file).length;
  const name = path.basename(file);
  const hint = `${marks > 0 ? `It has ${plural(marks, "marked line")}. ` : ""}All of it is shown, with any API keys.`;
  return offerToggle(input, proposal, { id: `open:${name}`, label: `Open ${name} to edit it`, hint }, false);
}

/** An agent whose prompt is in its host's code has no text to edit, but may take an addition. */
export function offerAddition(input: ProposalInput, proposal: Proposal, agent: Agent): void {
  const editor = input.editorOf(agent.host);
  const advice = editor.adviseOnBuiltIn?.(agent, input.context);
  if (!advice) return;
  proposal.notes.push(advice);
  const append = (text: string): Edit[] => editor.appendToBody(agent, text, input.context);
  const isPossible = tryAdding([...proposal.edits], () => append("Any text.")) === null;
  if (agent.body.length > 0 || !isPossible) return;
  const option = { id: "addition", label: `Text to add to the prompt of ${labelOf(agent)}`, hint: null };
  const text = offerText(input, proposal, option, "");
  if (text !== "") proposal.edits.push(...append(text));
}
