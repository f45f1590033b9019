import { splitExamples } from "@/lib/analysis/description";
import type { Fix } from "@/lib/model/agents/finding";
import { countWords, plural } from "@/lib/model/base/text";
import type { Choice } from "@/lib/model/changes/decision";
import { buildOverlay, type Edit } from "@/lib/model/changes/edit";
import { addInversions } from "./inversion";
import { placeMarks } from "./marks";
import { offerModelEdit } from "./model-edit";
import { editAgent } from "./own-copy";
import { leaveOut, offerCheckboxes, offerToggle, type Proposal, type ProposalInput, tryAdding } from "./proposal";

const FIXES = "fixes";
const MOVE_EXAMPLES = "move-examples";

/** Improve and Update: whatever the product can mend itself, with the rest marked. */
export function proposeRevision(input: ProposalInput, proposal: Proposal): void {
  const { agent } = input;
  const isImprove = input.verdict.kind === "improve";
  const edits = [...offerModelEdit(input, proposal)];
  for (const fix of chooseFixes(input, proposal)) {
    const why = tryAdding(edits, () => fix.edits);
    if (why !== null) leaveOut(proposal, FIXES, fix.id, why);
  }
  if (isImprove) addInversions(input, proposal, edits);

  proposal.marks.push(...placeMarks(input));
  const all = isImprove ? withExamplesMoved(input, proposal, edits) : edits;
  proposal.awaitsEdit = !agent.editable && all.length === 0;
  editAgent(input, proposal, agent, all);
}

/** Repairs first, since they win where two fixes touch the same text. */
function chooseFixes(input: ProposalInput, proposal: Proposal): (Choice & Fix)[] {
  const fixes = input.agent.findings
    .toSorted((a, b) => Number(b.severity === "blocking") - Number(a.severity === "blocking"))
    .flatMap(({ rule, line, column, message, fix }): (Choice & Fix)[] =>
      fix ? [{ ...fix, id: `${rule}:${line}:${column}`, hint: `Line ${line}: ${message}` }] : [],
    );
  return offerCheckboxes(input, proposal, { id: FIXES, label: "Fixes", hint: null }, fixes);
}

/** Works on the agent as `edits` leave it, since a fix is often what makes the whole description readable. */
function withExamplesMoved(input: ProposalInput, proposal: Proposal, edits: Edit[]): Edit[] {
  const isUsual = input.review.answers.residency?.value === "no";
  const mended = buildOverlay(edits, input.context.disk);
  const needsRescan = mended.size > 0 && (input.chosen[MOVE_EXAMPLES] ?? isUsual) === true;
  const { agent, context } = needsRescan ? input.reread(mended) : input;
  const { slim, examples } = splitExamples(agent?.description ?? "");
  if (!agent || examples === "") return edits;

  const saving = plural(countWords(agent.description) - countWords(slim), "word");
  const option = {
    id: MOVE_EXAMPLES,
    label: "Move the examples to the body",
    hint: `The description loses ${saving}.`,
  };
  if (!offerToggle(input, proposal, option, isUsual)) return edits;

  const editor = input.editorOf(agent.host);
  const moves: Edit[] = [];
  const why = tryAdding(moves, () => [
    ...editor.setDescription(agent, slim, context),
    ...editor.appendToBody(agent, `## Example requests\n\n${examples}`, context),
  ]);
  if (why !== null) leaveOut(proposal, MOVE_EXAMPLES, null, why);
  // The moves count their offsets in the mended text, so that is given as each file's starting point.
  const starts = [...mended].map(
    ([path, text]): Edit => (text === null ? { kind: "delete", path } : { kind: "create", path, text }),
  );
  return why === null ? [...starts, ...moves] : edits;
}
