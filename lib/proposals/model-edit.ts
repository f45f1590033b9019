import type { Edit } from "@/lib/model/changes/edit";
import { offerToggle, type Proposal, type ProposalInput } from "./proposal";

const OPTION = "model-edit";

/** One option, which says whose words these are. Add its edits first: the others give way to it. */
export function offerModelEdit(input: ProposalInput, proposal: Proposal): Edit[] {
  if (!input.modelEdit) return [];
  const { edits, isTaken } = input.modelEdit;
  if (!edits) {
    if (input.chosen[OPTION] ?? isTaken)
      proposal.notes.push("The model's drafted edit was written for an earlier text, so it is no longer offered.");
    return [];
  }
  const hint = isTaken
    ? "A model wrote it, and you took its verdict. Read it before you apply it."
    : "A model wrote it, for a draft that you did not take as a whole.";
  return offerToggle(input, proposal, { id: OPTION, label: "The model's drafted edit", hint }, isTaken) ? edits : [];
}

export function isModelEditTicked({ options }: Proposal): boolean {
  return options.some(({ id, value }) => id === OPTION && value === true);
}
