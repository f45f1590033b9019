import { splitExamples } from "@/lib/analysis/description";
import type { Choice } from "@/lib/model/decision";
import type { Edit } from "@/lib/model/edit";
import { isStocktakeError } from "@/lib/model/errors";
import type { Fix } from "@/lib/model/finding";
import { countWords, type Passage, plural } from "@/lib/model/text";
import { addIfClear, narrow } from "./combine";
import { invertedPassages } from "./inversion";
import { marksOf } from "./marks";
import { editAgent } from "./own-copy";
import { type Brief, offerCheckboxes, offerToggle, type Proposal } from "./proposal";

interface Slimmer {
  description: string;
  section: string;
}

/** Improve and Update: whatever the product can mend itself, with the rest marked. */
export function proposeRevision(brief: Brief, proposal: Proposal): void {
  const { agent, context } = brief;
  const edits: Edit[] = [];

  /** Adds edits that belong together, or says why not. The file stays open for editing either way. */
  function add(label: string, make: () => Edit[]): boolean {
    try {
      if (addIfClear(edits, make())) return true;
      proposal.notes.push(`“${label}” is left out, since another edit rewrites the same text.`);
    } catch (error) {
      if (!isStocktakeError(error)) throw error;
      proposal.notes.push(`“${label}” is left out. ${error.message}`);
    }
    return false;
  }

  const isImprove = brief.verdict.kind === "improve";
  const inverted = isImprove ? invertedPassages(brief, proposal) : new Map<Passage, string>();
  const slimmer = isImprove ? chooseSlimmer(brief, proposal) : null;
  // Repairs come first: nothing else matters in a file that does not load.
  for (const fix of chooseFixes(brief, proposal)) add(fix.label, () => fix.edits);

  // A body in a JSON string is one piece of text, so it takes its inversions and the examples in one edit.
  const last = agent.body.at(-1);
  if (slimmer && add("Move the examples", () => moveExamples(brief, slimmer, inverted)) && last?.folded)
    inverted.delete(last);

  const editor = brief.editorOf(agent.dialect);
  for (const [passage, text] of inverted) {
    const rewrite = (): Edit[] => editor.replacePassage(agent, passage, text, context);
    add("Invert the orders", () => rewrite().flatMap((edit) => narrow(edit, context.disk)));
  }

  proposal.marks.push(...marksOf(brief));
  editAgent(brief, proposal, agent, edits);
}

function moveExamples(brief: Brief, { description, section }: Slimmer, inverted: ReadonlyMap<Passage, string>): Edit[] {
  const { agent, context } = brief;
  const editor = brief.editorOf(agent.dialect);
  const last = agent.body.at(-1);
  const appended = last?.folded
    ? editor.replacePassage(agent, last, `${inverted.get(last) ?? last.text}\n\n${section}`, context)
    : editor.appendToBody(agent, section, context);
  return [...editor.setDescription(agent, description, context), ...appended];
}

function chooseSlimmer(brief: Brief, proposal: Proposal): Slimmer | null {
  const { slim: description, examples } = splitExamples(brief.agent.description);
  if (examples === "") return null;
  const saved = countWords(brief.agent.description) - countWords(description);
  const option = {
    id: "move-examples",
    label: "Move the examples to the body",
    hint: `The description loses ${plural(saved, "word")}.`,
  };
  if (!offerToggle(brief, proposal, option, brief.review.answers.residency?.value === "no")) return null;
  return { description, section: `## Example requests\n\n${examples}` };
}

function chooseFixes(brief: Brief, proposal: Proposal): Fix[] {
  const fixes = brief.agent.findings.flatMap(({ rule, line, column, message, fix }): (Choice & Fix)[] =>
    fix ? [{ ...fix, id: `${rule}:${line}:${column}`, hint: `Line ${line}: ${message}` }] : [],
  );
  return offerCheckboxes(brief, proposal, { id: "fixes", label: "Fixes", hint: null }, fixes);
}
