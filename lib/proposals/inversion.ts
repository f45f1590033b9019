import { invertSuppression } from "@/lib/analysis/suppression/invert";
import { clip, fileLineOf, type Passage } from "@/lib/model/base/text";
import type { Choice } from "@/lib/model/changes/decision";
import type { Edit } from "@/lib/model/changes/edit";
import { addIfClear, narrow } from "./combine";
import { leaveOut, offerCheckboxes, type Proposal, type ProposalInput, tryAdding } from "./proposal";

interface Order extends Choice {
  passage: Passage;
  /** Counted within the passage. */
  line: number;
}

const PROMISES_RESTRAINT =
  /\b(?:nit(?:pick)?s?|noise|false positives?|confiden\w+|high-(?:signal|priority)|reports? only|only reports?)\b/i;
const HINT_LENGTH = 160;
const LIST_MARKER = /^\s*(?:[-*+]|\d{1,9}[.)])\s+/;

/** Adds to `edits` the inversion of each ticked order to hold findings back. */
export function addInversions(input: ProposalInput, proposal: Proposal, edits: Edit[]): void {
  if (input.review.answers.suppression?.value !== "no") return;

  const { agent, context } = input;
  const orders = agent.body.flatMap((passage, index) => ordersIn(input, passage, index));
  const option = { id: "invert", label: "Orders to invert", hint: "Each is rewritten to say the opposite." };
  const ticked = offerCheckboxes(input, proposal, option, orders);

  for (const passage of agent.body) {
    const invert = (some: readonly Order[]): Edit[] => {
      const text = invertSuppression(
        passage.text,
        some.map(({ line }) => line),
      );
      const rewrite = input.editorOf(agent.host).replacePassage(agent, passage, text, context);
      return rewrite.flatMap((edit) => narrow(edit, context.disk));
    };
    const wanted = ticked.filter((order) => order.passage === passage);
    if (wanted.length === 0 || tryAdding(edits, () => invert(wanted)) === null) continue;
    // One line that cannot be rewritten should not cost the others.
    const possible: Order[] = [];
    for (const order of wanted) {
      const why = tryAdding([...edits], () => invert([...possible, order]));
      if (why === null) possible.push(order);
      else leaveOut(proposal, option.id, order.id, why);
    }
    if (possible.length > 0) addIfClear(edits, invert(possible));
  }
  const { path, description, descriptionLines } = input.agent;
  if (ticked.length > 0 && descriptionLines && PROMISES_RESTRAINT.test(description)) {
    proposal.marks.push({
      path,
      line: descriptionLines.start,
      message: "The description may still promise the old restraint.",
    });
  }
}

function ordersIn({ agent, cited, isDismissed }: ProposalInput, passage: Passage, index: number): Order[] {
  const candidates = agent.suppression.filter(
    (candidate) => candidate.path === passage.path && !isDismissed("suppression", candidate),
  );
  return passage.text.split("\n").flatMap((text, offset) => {
    const line = offset + 1;
    const fileLine = fileLineOf(passage, line);
    // All lines of a JSON string stand on one line of the file, so there only the text tells them apart.
    const isCandidate = candidates.some(
      (candidate) => candidate.line === fileLine && (!passage.folded || candidate.text.trim() === text.trim()),
    );
    const isCited =
      !passage.folded &&
      cited("suppression").some((place) => place.path === passage.path && place.line === fileLine) &&
      text.trim() !== "";
    if (!isCandidate && !isCited) return [];
    const hint = clip(text.replace(LIST_MARKER, ""), HINT_LENGTH);
    return { id: `${index}:${line}`, label: `Line ${fileLine}`, hint, passage, line };
  });
}
