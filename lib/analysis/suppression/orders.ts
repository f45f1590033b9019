import { findHeading, findLeadIn } from "@/lib/documents/markdown-lines";
import { type Block, type Sentence, splitSentences } from "./blocks";
import { holdsCue, linesWithCues } from "./cues";
import { judge, type Order } from "./judge";
import { english } from "./languages/english";
import type { Outline } from "./outline";
import { anyOf, pattern } from "./pattern";

export interface PlacedOrder extends Order {
  block: Block;
  sentence: Sentence;
  /** 0-based: where the order's words begin. */
  line: number;
  /** True where the "do not" stands in the list's lead-in and the item supplies the verb. */
  completesLeadIn: boolean;
}

const PROHIBITS = pattern`^\W*(?:what )?(?:you |i |we )?${anyOf`do not, don['’]?ts?, never, must not, must never, should not,
  will not, avoid, not to, things to avoid`}(?: do)?\W*$`;
const WARNS = pattern`anti-?patterns?|failure.modes|mistakes|pitfalls|bad examples?|禁止|アンチパターン|反模式|금지`;
const STARTS_AS_ACT = pattern`^${anyOf`report, flag, rais, comment(?:ing)? on, nit-?pick, bikeshed, include, mention, skip, ignor,
  omit, drop, hide, hold(?:ing)? back, exclude, discard, suppress, filter, only, limit, cap\b, dismiss, be\b`}`;
const DO_NOT = "Do not ";

/** Every order of the body, in reading order. */
export function findOrders(outline: Outline): PlacedOrder[] {
  let unread = 0;
  return linesWithCues(outline).flatMap((index) => {
    if (index < unread) return [];
    const block = outline.blockAt(index);
    unread = block.last + 1;
    return ordersIn(block, outline);
  });
}

function ordersIn(block: Block, outline: Outline): PlacedOrder[] {
  let nextLine = block.first;
  return splitSentences(block).flatMap((sentence, _, all) => {
    const line = nextLine;
    nextLine += breaksIn(block, sentence.start, sentence.end - sentence.start);
    const isCued = all.length === 1 || mayCompleteLeadIn(sentence, block) || holdsCue(sentence.text);
    const order = isCued ? orderIn(sentence, block, outline) : undefined;
    return order ? { ...order, block, sentence, line: line + breaksIn(block, sentence.start, order.at) } : [];
  });
}

function breaksIn(block: Block, start: number, length: number): number {
  return block.first === block.last ? 0 : block.text.slice(start, start + length).split("\n").length - 1;
}

function orderIn(
  sentence: Sentence,
  block: Block,
  outline: Outline,
): (Order & { completesLeadIn: boolean }) | undefined {
  // Under "Never:", the item "flag style" is an order, and "skip minor issues" is the opposite of one.
  const completesLeadIn = mayCompleteLeadIn(sentence, block) && PROHIBITS.test(findIntroduction(block, outline));
  const order = judge(completesLeadIn ? DO_NOT + sentence.text : sentence.text, block, outline);
  if (!order || block.text.startsWith("</") || outline.isCode(block.first)) return undefined;
  if (completesLeadIn) return { ...order, at: 0, completesLeadIn };
  return isShownAsMistake(order, block, outline) ? undefined : { ...order, completesLeadIn };
}

function mayCompleteLeadIn(sentence: Sentence, block: Block): boolean {
  return sentence.start === 0 && block.shape === "item" && STARTS_AS_ACT.test(sentence.text);
}

/** The "Don't " of an item that says again what its lead-in says, as under "What not to do". */
export function repeatedProhibitionIn({ sentence, block }: PlacedOrder, outline: Outline): string | undefined {
  const isUnderOne = sentence.start === 0 && block.shape === "item" && PROHIBITS.test(findIntroduction(block, outline));
  return isUnderOne ? /^(?:do not|don['’]t|never) /i.exec(sentence.text)?.[0] : undefined;
}

function findIntroduction(block: Block, outline: Outline): string {
  return outline.titleAt(findLeadIn(outline.lines, block.first) ?? findHeading(outline.lines, block.first));
}

/** A list of anti-patterns describes what it warns of. Only its outright prohibitions are orders. */
function isShownAsMistake(order: Order, block: Block, outline: Outline): boolean {
  const prohibits = order.language === english ? /^(?:do|never|avoid|no)/i : /ない|不|勿|[마말않]/;
  return block.shape !== "prose" && !prohibits.test(order.words) && WARNS.test(findIntroduction(block, outline));
}
