import type { Agent } from "@/lib/model/agents/agent";
import { fileLineOf, type Passage } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import { nameRewriteOption, type Rewrite, type RewriteTarget } from "@/lib/model/changes/rewrite";
import { narrow } from "./combine";
import { leaveOut, offerToggle, type Proposal, type ProposalInput, tryAdding } from "./proposal";

/** Edits for only those lines of the passage that differ from `text`. */
export function rewritePassage({ agent, context, editorOf }: ProposalInput, passage: Passage, text: string): Edit[] {
  const edits = editorOf(agent.host).replacePassage(agent, passage, text, context);
  return edits.flatMap((edit) => narrow(edit, context.disk));
}

/** Where those whole lines stand today. Of several such places, only the one at the same line will do. */
export function locateLines(
  agent: Agent,
  { old, line }: RewriteTarget,
): { passage: Passage; start: number } | undefined {
  const places = agent.body.flatMap((passage) => {
    const padded = `${passage.text}\n`;
    let next = 0;
    return passage.text.split("\n").flatMap((text, index) => {
      const start = next;
      next += text.length + 1;
      return padded.startsWith(`${old}\n`, start) ? { passage, start, line: fileLineOf(passage, index + 1) } : [];
    });
  });
  return places.length === 1 ? places[0] : places.find((place) => place.line === line);
}

/** An option that says whose words these are. Says whether it is ticked. */
export function offerRewrite(input: ProposalInput, proposal: Proposal, rewrite: Rewrite, isCurrent: boolean): boolean {
  const label = `Claude's rewrite of ${rewrite.kind === "description" ? "the description" : `line ${rewrite.line}`}`;
  if (!isCurrent) proposal.notes.push(`${label} was for an earlier text, so it is no longer offered.`);
  const option = { id: nameRewriteOption(rewrite), label, hint: "A model wrote it. Read it before you apply it." };
  return isCurrent && offerToggle(input, proposal, option, true);
}

export function addRewrittenLines(input: ProposalInput, proposal: Proposal, edits: Edit[]): void {
  for (const rewrite of input.rewrites.filter(({ kind }) => kind === "lines")) {
    const place = locateLines(input.agent, rewrite);
    if (!offerRewrite(input, proposal, rewrite, place !== undefined) || !place) continue;
    const { passage, start } = place;
    const text = passage.text.slice(0, start) + rewrite.new + passage.text.slice(start + rewrite.old.length);
    const why = tryAdding(edits, () => rewritePassage(input, passage, text));
    if (why !== null) leaveOut(proposal, nameRewriteOption(rewrite), null, why);
  }
}
