import { findHeading } from "@/lib/documents/markdown-lines";
import { groupBy } from "@/lib/model/base/collections";
import { type Block, isHeading, type Sentence, splitSentences } from "./blocks";
import { type Change, write } from "./changes";
import { invertProhibitedItem, invertSentence, replaceUnknown, tryInverting } from "./invert-sentence";
import { findOrders, type PlacedOrder, repeatedProhibitionIn } from "./orders";
import { Outline } from "./outline";
import { relatedChanges } from "./related";
import { bookFor } from "./rewrites/choose";
import { applyAll } from "./rewrites/phrasebook";

/** No order by itself, but after an inverted one it would say the opposite of its own line. */
const EXCLUDES = /^(?:ignore|skip|disregard)\b/i;
const PROHIBITED_ITEM = /^(?:do not |don['’]t |never )?hold(?:ing)? back/i;

/**
 * The body with the orders on `lines` (1-based) rewritten to say the opposite. Other lines change only where they
 * would contradict the result: the bare items under an inverted heading, a mention of the threshold. An order on a
 * line that is not in `lines` was kept on purpose, and stays.
 */
export function invertSuppression(body: string, lines: readonly number[]): string {
  const outline = new Outline(body);
  const cited = new Set(lines.map((line) => line - 1));
  const all = findOrders(outline);
  const chosen = all.filter(({ line }) => cited.has(line));

  const kept = groupBy(
    all.filter(({ line }) => !cited.has(line)),
    ({ block }) => block.first,
  );

  const byBlock = groupBy(chosen, ({ block }) => block);
  const inverted = [
    ...[...byBlock].map(([block, own]) => invertBlock(block, own, kept.get(block.first) ?? [], outline)),
    ...undetectedBlocks(
      cited,
      all.map(({ block }) => block),
      outline,
    ).map((block) => invertUndetected(block, outline)),
  ].sort((a, b) => a.block.first - b.block.first);

  const changes = [...withNotes(inverted, outline), ...relatedChanges(inverted, chosen, all, outline)];
  return write(changes, outline);
}

function invertBlock(block: Block, orders: PlacedOrder[], kept: PlacedOrder[], outline: Outline): Change {
  const keptAt = new Set(kept.map(({ sentence }) => sentence.start));
  const orderAt = new Map(orders.map((order) => [order.sentence.start, order]));
  const book = bookFor(block.text, outline);
  let previous = "";
  const sentences = splitSentences(block).map((sentence) => {
    const { start, text } = sentence;
    const order = orderAt.get(start);
    const space = spaceAfter(sentence, block);
    if (keptAt.has(start)) return text + space;
    if (!order)
      return applyAll(previous !== "" && EXCLUDES.test(text) ? tryInverting(text, book) : text, book.frames) + space;
    const opposite = oppositeOf(order, outline);
    const isFirst = previous === "";
    if (previous.endsWith(opposite.toLowerCase())) return "";
    previous = opposite.toLowerCase();
    // "Drop the rest" may go only where an earlier sentence has said the opposite.
    return (applyAll(opposite, book.frames) || (isFirst ? opposite : "")) + space;
  });
  return { block, text: sentences.join("").trimEnd() };
}

/** Under a lead-in that forbids, the opposite has to be a prohibition too. */
function oppositeOf(order: PlacedOrder, outline: Outline): string {
  const { text } = order.sentence;
  if (order.completesLeadIn) return invertProhibitedItem(text);
  const doNot = repeatedProhibitionIn(order, outline);
  return doNot
    ? doNot + invertProhibitedItem(text.slice(doNot.length))
    : invertSentence(text, order, order.block, outline);
}

function undetectedBlocks(cited: Set<number>, detected: Block[], outline: Outline): Block[] {
  const covered = new Set<number>();
  const cover = (block: Block): void => {
    for (let line = block.first; line <= block.last; line++) covered.add(line);
  };
  detected.forEach(cover);
  return [...cited].flatMap((line) => {
    if (covered.has(line) || !/\p{L}/u.test(outline.lines[line] ?? "")) return [];
    const block = outline.blockAt(line);
    cover(block);
    return block;
  });
}

function invertUndetected(block: Block, outline: Outline): Change {
  const book = bookFor(block.text, outline);
  const sentences = splitSentences(block);
  const text = sentences.map((sentence) => tryInverting(sentence.text, book) + spaceAfter(sentence, block)).join("");
  if (text !== block.text.replaceAll("\n", " ")) return { block, text };
  // Which sentence is meant is unknown. An order tends to follow its reasons, so the last is taken.
  const last = sentences.at(-1) ?? { start: 0, text: "" };
  return { block, text: block.text.slice(0, last.start) + replaceUnknown(last.text, block, book) };
}

function spaceAfter({ start, end, text }: Sentence, block: Block): string {
  return block.text.slice(start + text.length, end).replaceAll("\n", " ");
}

/** The first change of each section also says who filters now. */
function withNotes(changes: Change[], outline: Outline): Change[] {
  const noted = new Set<number | undefined>();
  return changes.map(({ block, text }) => {
    const isTitle = isHeading(block);
    const section = isTitle ? block.first : findHeading(outline.lines, block.first);
    if (noted.has(section) || block.shape === "row" || PROHIBITED_ITEM.test(text)) return { block, text };
    noted.add(section);
    const { note, aside, fullStop, space } = bookFor(text, outline);
    if (isTitle) return { block, text, below: note };
    if (/[:：]$/.test(text)) return { block, text: text.slice(0, -1) + aside + text.slice(-1) };
    return { block, text: `${text}${/[.!?。！？]$/.test(text) ? "" : fullStop}${space}${note}` };
  });
}
