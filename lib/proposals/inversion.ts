import { invertSuppression } from "@/lib/analysis/suppression/invert";
import { clip, fileLineOf, type Passage } from "@/lib/model/base/text";
import type { Choice } from "@/lib/model/changes/decision";
import { citedLines } from "./cited-lines";
import { offerCheckboxes, type Proposal, type ProposalInput } from "./proposal";

interface Order extends Choice {
  passage: Passage;
  /** Counted within the passage. */
  line: number;
}

const PROMISES_RESTRAINT =
  /\b(?:nit(?:pick)?s?|noise|false positives?|confiden\w+|high-(?:signal|priority)|reports? only|only reports?)\b/i;
const HINT_LENGTH = 160;
const LIST_MARKER = /^\s*(?:[-*+]|\d{1,9}[.)])\s+/;

/** The new text of each passage that holds an order to hold findings back. */
export function invertedPassages(input: ProposalInput, proposal: Proposal): Map<Passage, string> {
  const answer = input.review.answers.suppression;
  if (answer?.value !== "no") return new Map();

  const cited = citedLines(answer.evidence);
  const orders = input.agent.body.flatMap((passage, index) => ordersIn(input, passage, index, cited));
  const option = { id: "invert", label: "Orders to invert", hint: "Each is rewritten to say the opposite." };
  const ticked = offerCheckboxes(input, proposal, option, orders);

  const inverted = new Map<Passage, string>();
  for (const passage of input.agent.body) {
    const lines = ticked.filter((order) => order.passage === passage).map((order) => order.line);
    if (lines.length > 0) inverted.set(passage, invertSuppression(passage.text, lines));
  }
  const { path, description, descriptionLines } = input.agent;
  if (inverted.size > 0 && descriptionLines && PROMISES_RESTRAINT.test(description)) {
    proposal.marks.push({
      path,
      line: descriptionLines.start,
      message: "The description may still promise the old restraint.",
    });
  }
  return inverted;
}

function ordersIn(
  { agent, isDismissed }: ProposalInput,
  passage: Passage,
  index: number,
  cited: readonly number[],
): Order[] {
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
    const isCited = !passage.folded && cited.includes(fileLine) && text.trim() !== "";
    if (!isCandidate && !isCited) return [];
    const hint = clip(text.replace(LIST_MARKER, ""), HINT_LENGTH);
    return { id: `${index}:${line}`, label: `Line ${fileLine}`, hint, passage, line };
  });
}
