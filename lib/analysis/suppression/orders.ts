import { type Block, type Sentence, sentencesOf, withPlainSpaces } from "./blocks";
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
  omit, drop, suppress, filter, only, limit, cap\b, dismiss, be\b`}`;
const DO_NOT = "Do not ";

/** Every order of the body, in reading order. */
export function findOrders(outline: Outline): PlacedOrder[] {
  const orders: PlacedOrder[] = [];
  let unread = 0;
  for (const index of linesWithCues(withPlainSpaces(outline.body), outline.lines)) {
    if (index < unread) continue;
    const block = outline.blockAt(index);
    let line = block.first;
    for (const sentence of sentencesOf(block)) {
      const order = sentence.start === 0 || holdsCue(sentence.text) ? orderIn(sentence, block, outline) : undefined;
      if (order) orders.push({ ...order, block, sentence, line: line + breaksIn(block, sentence.start, order.at) });
      line += breaksIn(block, sentence.start, sentence.end - sentence.start);
    }
    unread = block.last + 1;
  }
  return orders;
}

function breaksIn(block: Block, start: number, length: number): number {
  return block.first === block.last ? 0 : block.text.slice(start, start + length).split("\n").length - 1;
}

function orderIn(
  sentence: Sentence,
  block: Block,
  outline: Outline,
): (Order & { completesLeadIn: boolean }) | undefined {
  const alone = judge(sentence.text, block, outline);
  const mayComplete = sentence.start === 0 && block.shape === "item" && STARTS_AS_ACT.test(sentence.text);
  const prohibited = mayComplete ? judge(DO_NOT + sentence.text, block, outline) : undefined;
  if (!(alone || prohibited) || block.text.startsWith("</") || outline.isCode(block.first)) return undefined;

  // Under "Never:", the item "flag style" is an order, and "skip minor issues" is the opposite of one.
  if (mayComplete && PROHIBITS.test(introductionOf(block, outline))) {
    return prohibited && { ...prohibited, at: 0, completesLeadIn: true };
  }
  return alone && !isShownAsMistake(alone, block, outline) ? { ...alone, completesLeadIn: false } : undefined;
}

function introductionOf(block: Block, outline: Outline): string {
  return outline.titleAt(outline.leadInOf(block.first) ?? outline.headingOf(block.first));
}

/** A list of anti-patterns describes what it warns of. Only its outright prohibitions are orders. */
function isShownAsMistake(order: Order, block: Block, outline: Outline): boolean {
  const prohibits = order.language === english ? /^(?:do|never|avoid|no)/i : /ない|不|勿|[마말않]/;
  return block.shape !== "prose" && !prohibits.test(order.words) && WARNS.test(introductionOf(block, outline));
}
