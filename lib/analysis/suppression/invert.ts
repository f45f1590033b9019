import { groupBy } from "@/lib/model/collections";
import { type Block, sentencesOf, sourceOf } from "./blocks";
import { invertProhibitedItem, invertSentence, invertUnknown, PHRASEBOOKS } from "./invert-sentence";
import { findOrders, type PlacedOrder } from "./orders";
import { Outline } from "./outline";
import { relatedChanges, relatedOrders } from "./related";
import { respell } from "./respell";
import { applyAll, type Phrasebook } from "./rewrites/phrasebook";

/** A block, and the words that it is to have. */
export interface Change {
  block: Block;
  text: string;
}

/**
 * The body with the orders on `lines` (1-based) rewritten to say the opposite. Other lines change only where they
 * would contradict the result: the items under an inverted heading, a threshold that is repeated.
 */
export function invertSuppression(body: string, lines: readonly number[]): string {
  const outline = new Outline(body);
  const cited = new Set(lines.map((line) => line - 1));
  const all = findOrders(outline);
  const chosen = all.filter(({ line }) => cited.has(line));
  const orders = new Set([...chosen, ...relatedOrders(chosen, all, outline)]);

  const byBlock = groupBy(orders, ({ block }) => block);
  const inverted = [
    ...[...byBlock].map(([block, own]) => invertBlock(block, own, outline)),
    ...undetectedBlocks(cited, [...byBlock.keys()], outline).map((block) => invertUndetected(block, outline)),
  ].sort((a, b) => a.block.first - b.block.first);

  const changes = [...withNotes(inverted, outline), ...relatedChanges(inverted, [...orders], outline)];
  return write(changes, outline);
}

function bookFor(text: string, outline: Outline): Phrasebook {
  return PHRASEBOOKS[outline.languagesOf(text)[0].id];
}

function invertBlock(block: Block, orders: PlacedOrder[], outline: Outline): Change {
  const orderAt = new Map(orders.map((order) => [order.sentence.start, order]));
  const book = bookFor(block.text, outline);
  const said = new Set<string>();
  const sentences = sentencesOf(block).map(({ start, end, text }) => {
    const order = orderAt.get(start);
    const space = block.text.slice(start + text.length, end);
    if (!order) return applyAll(text, book.frames) + space;
    const opposite = order.completesLeadIn ? invertProhibitedItem(text) : invertSentence(text, order, block, outline);
    if (said.has(opposite)) return "";
    said.add(opposite);
    return applyAll(opposite, book.frames) + space;
  });
  return { block, text: sentences.join("").trimEnd() };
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

/** Which sentence is meant is unknown. An order tends to follow its reasons, so the last is taken. */
function invertUndetected(block: Block, outline: Outline): Change {
  const { start = 0, text = "" } = sentencesOf(block).at(-1) ?? {};
  return { block, text: block.text.slice(0, start) + invertUnknown(text, block, bookFor(block.text, outline)) };
}

/** The first change of each section also says who filters now. */
function withNotes(changes: Change[], outline: Outline): (Change & { below?: string })[] {
  const noted = new Set<number | undefined>();
  return changes.map(({ block, text }) => {
    const isTitle = block.shape === "heading" || block.shape === "tag";
    const section = isTitle ? block.first : outline.headingOf(block.first);
    if (noted.has(section) || block.shape === "row" || /^hold(?:ing)? back/i.test(text)) return { block, text };
    noted.add(section);
    const { note, aside, fullStop, space } = bookFor(text, outline);
    if (isTitle) return { block, text, below: note };
    if (/[:：]$/.test(text)) return { block, text: text.slice(0, -1) + aside + text.slice(-1) };
    return { block, text: `${text}${/[.!?。！？]$/.test(text) ? "" : fullStop}${space}${note}` };
  });
}

function write(changes: (Change & { below?: string })[], outline: Outline): string {
  const lines: (string | undefined)[] = [...outline.lines];
  for (const { block, text, below } of changes) {
    const source = sourceOf(outline.lines, block);
    const last = outline.lines[block.last] ?? "";
    const lineEnd = outline.body.includes("\r\n") ? "\r\n" : "\n";
    const written = block.shape === "tag" ? asTag(text) : respell(source, text);
    const whole = below ? `${written}${lineEnd}${lineEnd}${below}` : written;
    const inScript = bookFor(source, outline).matchScript?.(whole, source) ?? whole;
    lines.fill(undefined, block.first, block.last + 1);
    lines[block.first] = block.marker + inScript + last.slice(last.trimEnd().length);
    if (block.shape === "tag") renameClosingTag(lines, block.first, source, written);
  }
  return lines.filter((line) => line !== undefined).join("\n");
}

function asTag(text: string): string {
  return text.replace(/[^\w<>]+/g, "_");
}

function renameClosingTag(lines: (string | undefined)[], from: number, opening: string, renamed: string): void {
  const closing = opening.replace("<", "</");
  const at = lines.findIndex((line, index) => index > from && line?.includes(closing));
  if (at !== -1) lines[at] = lines[at]?.replace(closing, renamed.replace("<", "</"));
}
