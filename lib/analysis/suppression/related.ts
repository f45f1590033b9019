import { findHeading, findLeadIn } from "@/lib/documents/markdown-lines";
import type { Block } from "./blocks";
import type { Change } from "./changes";
import type { PlacedOrder } from "./orders";
import type { Outline } from "./outline";
import { pattern, piece } from "./pattern";
import { bookFor } from "./rewrites/choose";
import { applyAll } from "./rewrites/phrasebook";

// What else must change, so that an inverted body does not contradict itself.

const NUMBER = /\d+(?:\.\d+)?/;
const AT_LEAST = piece`(?:[≥>]=?|above|over|at least) ?`;
const RESTATED = pattern`\bconfidence(?: score)?(?: of)? ${AT_LEAST}([\d.]*\d)%?|${AT_LEAST}([\d.]*\d)%? confidence`;
const ONLY_THE_SURE = pattern`\b(each|every|no) high-confidence (?=issue|finding)`;
/** A threshold for blocking a merge hides nothing, and stays. */
const DECIDES = pattern`\b(?:block|approv|verdict|reject|fail|request.changes)`;

function thresholdOf({ sentence }: PlacedOrder): string | undefined {
  return NUMBER.exec(sentence.text)?.[0];
}

function titleOf(line: number, outline: Outline): number | undefined {
  return findLeadIn(outline.lines, line) ?? findHeading(outline.lines, line);
}

/** Changes to blocks that give no order themselves. An order of `all` that was not chosen stays as it is. */
export function relatedChanges(
  inverted: Change[],
  chosen: PlacedOrder[],
  all: PlacedOrder[],
  outline: Outline,
): Change[] {
  const ordering = new Set(all.map(({ block }) => block.first));
  const starts = new Set(inverted.map(({ block }) => block.first));
  const titles = new Set<number | undefined>(inverted.map(({ block }) => block.last));
  const frames = new Set(
    [...starts].flatMap((line) => [findHeading(outline.lines, line), findLeadIn(outline.lines, line)]),
  );
  const thresholds = new Set(chosen.filter(({ kind }) => kind === "confidence-threshold").map(thresholdOf));

  return blocksOf(outline).flatMap((block) => {
    if (starts.has(block.first) || ordering.has(block.first) || outline.isCode(block.first)) return [];
    const book = bookFor(block.text, outline);
    let { text } = block;
    if (frames.has(block.last)) text = applyAll(text, book.frames);
    if (block.shape === "item" && titles.has(titleOf(block.first, outline))) text = applyAll(text, book.conditions);
    if (thresholds.size > 0 && !DECIDES.test(text)) text = withoutThreshold(text, thresholds);
    return text === block.text ? [] : { block, text };
  });
}

function withoutThreshold(text: string, thresholds: Set<string | undefined>): string {
  return text
    .replace(RESTATED, (phrase, after, before) => (thresholds.has(after ?? before) ? "any confidence" : phrase))
    .replace(ONLY_THE_SURE, "$1 ");
}

function blocksOf(outline: Outline): Block[] {
  const blocks: Block[] = [];
  for (let line = 0; line < outline.lines.length; line++) {
    const block = outline.blockAt(line);
    blocks.push(block);
    line = block.last;
  }
  return blocks;
}
