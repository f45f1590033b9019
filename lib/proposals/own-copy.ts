import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import { buildOverlay, type Edit } from "@/lib/model/changes/edit";
import { assertMovable, detachText } from "./moved-text";
import { openFiles } from "./opening";
import type { Proposal, ProposalInput } from "./proposal";

/** Puts `edits` to an agent into the proposal, and opens its text. One that cannot be edited gets a copy instead. */
export function editAgent(input: ProposalInput, proposal: Proposal, agent: Agent, edits: readonly Edit[]): void {
  if (agent.editable) {
    proposal.edits.push(...edits);
    openFiles(input, proposal, agent);
    return;
  }

  const { context } = input;
  const { fork } = input.editorOf(agent.host);
  if (!fork) throw refusal(`${labelOf(agent)} cannot be edited here. Change it at its source.`);
  assertMovable(input, agent);
  const own = edits.filter((edit) => edit.path === agent.path);
  const text = buildOverlay(own, context.disk).get(agent.path) ?? agent.excerpt.text;
  const forked = fork(agent, detachText(input, proposal, agent, text), context);
  proposal.edits.push(...forked);
  proposal.notes.push(
    `${labelOf(agent)} is not yours to edit, so you get a copy and the original is switched off. The copy will not follow its updates, and loads in all of your projects.`,
  );

  const copy = forked.find((edit) => edit.kind === "create" && edit.path.endsWith(".md"));
  if (!copy) return;
  proposal.open.push(copy.path);
  proposal.copies.set(agent.path, copy.path);
  proposal.newFiles.set(copy.path, "copy");
}
