import {
  applyInversions,
  findArguments,
  type Inversion,
  planInversions,
  saysWhoFilters,
  writeStock,
} from "@/lib/analysis/suppression/invert";
import { clip, fileLineOf, type Passage } from "@/lib/model/base/text";
import type { Choice, Mark } from "@/lib/model/changes/decision";
import type { Edit } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";
import { addIfClear } from "./combine";
import { leaveOut, offerCheckboxes, type Proposal, type ProposalInput, tryAdding } from "./proposal";
import { rewritePassage } from "./rewrites";

interface Order extends Choice {
  passage: Passage;
  inversion: Inversion;
  isDismissed: boolean;
}

const OPTION = {
  id: "invert",
  label: "Instructions that hold findings back",
  hint: "Each ticked one is replaced by its opposite. Any that you need to reword yourself are marked below.",
};
const PROMISES_RESTRAINT =
  /\b(?:nit(?:pick)?s?|noise|false positives?|confiden\w+|high-(?:signal|priority)|reports? only|only reports?)\b/i;
const HINT_LENGTH = 160;

export const STILL_PROMISES = "The description may still say that the agent holds findings back.";

export function promisesRestraint({ review }: ProposalInput, description: string): boolean {
  return review.answers.suppression?.value === "no" && PROMISES_RESTRAINT.test(description);
}

/** Inverts the ticked orders to hold findings back, and marks whatever takes a writer. */
export function addInversions(input: ProposalInput, proposal: Proposal, edits: Edit[]): void {
  if (input.review.answers.suppression?.value !== "no") return;
  const { agent } = input;
  const orders = agent.body.flatMap((passage, index) => listOrders(input, passage, index));
  const safe = orders.filter(({ inversion }) => inversion.obstacle === null);
  const ticked = offerCheckboxes(input, proposal, OPTION, safe, ({ isDismissed }) => !isDismissed);
  const warnings = ticked.flatMap(({ label, inversion: { staleHeading } }) =>
    staleHeading
      ? `${label} stands under “${clip(staleHeading, HINT_LENGTH)}”, which may still tell the agent to hold findings back.`
      : [],
  );
  const option = proposal.options.find(({ id }) => id === OPTION.id);
  if (option && warnings.length > 0) option.warning = warnings.join(" ");

  let isSaid = agent.body.some(({ text }) => saysWhoFilters(text));
  for (const passage of agent.body) {
    const wanted = ticked.filter((order) => order.passage === passage);
    if (invertPassage(input, proposal, edits, passage, wanted, isSaid)) isSaid = true;
  }
  for (const passage of agent.body) {
    const own = orders.filter((order) => order.passage === passage);
    proposal.marks.push(...markPassage(input, passage, own, isSaid));
  }
  if (agent.descriptionLines && promisesRestraint(input, agent.description)) {
    const { start: line } = agent.descriptionLines;
    const rewrite = { kind: "description", old: agent.description, line } as const;
    proposal.marks.push({ path: agent.path, line, message: STILL_PROMISES, rewrite });
  }
}

function listOrders({ agent, isDismissed }: ProposalInput, passage: Passage, index: number): Order[] {
  const texts = passage.text.split("\n");
  const isAccepted = (at: { path: string; line: number }): boolean =>
    agent.acceptedCandidates.some(
      ({ kind, path, line }) => kind === "suppression" && path === at.path && line === at.line,
    );
  return planInversions(passage.text).map((inversion) => {
    const { lines, span } = inversion;
    const [first = 1] = lines;
    const candidates = lines.map((line) => ({
      path: passage.path,
      line: fileLineOf(passage, line),
      text: texts[line - 1]?.trim() ?? "",
    }));
    return {
      id: `${index}:${first}`,
      label: `Line ${fileLineOf(passage, first)}`,
      hint: clip(passage.text.slice(span.start, span.end), HINT_LENGTH),
      passage,
      inversion,
      isDismissed: candidates.some((candidate) => isDismissed("suppression", candidate) || isAccepted(candidate)),
    };
  });
}

/** Says whether any order was inverted. */
function invertPassage(
  input: ProposalInput,
  proposal: Proposal,
  edits: Edit[],
  passage: Passage,
  wanted: readonly Order[],
  isSaid: boolean,
): boolean {
  function invert(some: readonly Order[]): Edit[] {
    const inversions = some.map(({ inversion }) => inversion);
    return rewritePassage(input, passage, applyInversions(passage.text, inversions, isSaid));
  }
  if (wanted.length === 0) return false;
  if (tryAdding(edits, () => invert(wanted)) === null) return true;

  // One line that cannot be rewritten should not cost the others.
  const possible: Order[] = [];
  for (const order of wanted) {
    const why = tryAdding([...edits], () => invert([...possible, order]));
    if (why === null) possible.push(order);
    else leaveOut(proposal, OPTION.id, order.id, why);
  }
  return possible.length > 0 && addIfClear(edits, invert(possible));
}

/** Safe orders are marked too: the mark shows for as long as the line stays as it is. */
function markPassage(
  { cited, context }: ProposalInput,
  passage: Passage,
  orders: readonly Order[],
  isSaid: boolean,
): Proposal["marks"] {
  const { path, text, folded } = passage;
  const texts = text.split("\n");
  function mark(line: number, message: string, [first, last] = [line, line]): Proposal["marks"][number] {
    const old = texts.slice(first - 1, last).join("\n");
    return {
      path,
      line: fileLineOf(passage, line),
      // All lines of a JSON string stand on one line of the file, so there only the text tells them apart.
      message: folded ? `“${clip(texts[line - 1] ?? "", HINT_LENGTH)}” ${message}` : message,
      rewrite: { kind: "lines", old, line: fileLineOf(passage, first) },
    };
  }

  const open = orders.filter(({ isDismissed }) => !isDismissed).map(({ inversion }) => inversion);
  const isTaken = (line: number): boolean =>
    orders.some(({ inversion: { extent } }) => extent[0] <= line && line <= extent[1]);
  const citedLines = cited("suppression")
    .filter((place) => !folded && place.path === path)
    .map(({ line }) => line - passage.firstLine + 1)
    .filter((line) => texts[line - 1]?.trim() && !orders.some(({ inversion }) => inversion.lines.includes(line)));
  return [
    ...open.map(({ lines: [line = 1], extent, stock, obstacle, sentence, fullSentence }) =>
      withStock(
        mark(line, `Holds findings back. ${obstacle ?? ""}`.trim(), extent),
        stock ? { old: text.slice(stock.start, stock.end), sentence: isSaid ? sentence : fullSentence } : undefined,
        context.disk,
      ),
    ),
    ...citedLines.map((line) =>
      withStock(
        mark(line, "You cited this line. No known order was found in it."),
        writeStock(line, text, isSaid),
        context.disk,
      ),
    ),
    ...findArguments(text, open)
      .filter((line) => !isTaken(line) && !citedLines.includes(line))
      .map((line) => mark(line, "This line may still tell the agent to hold findings back.")),
  ];
}

/** The editor looks for the words from the start of the marked line, so they must begin there, and only once. */
function withStock(mark: Proposal["marks"][number], stock: Mark["stock"], disk: Disk): Proposal["marks"][number] {
  if (!stock) return mark;
  const file = disk.read(mark.path);
  const lines = file.ok ? file.text.split("\n").slice(mark.line - 1) : [];
  const [rest, length] = [lines.join("\n"), lines[0]?.length ?? 0];
  const at = rest.indexOf(stock.old);
  return at !== -1 && at < length && rest.lastIndexOf(stock.old, length) === at ? { ...mark, stock } : mark;
}
