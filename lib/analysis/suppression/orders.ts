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
}

/** A title that ends on its negation, so that each item completes it: "Will not:", "What this agent does not do". */
const PROHIBITS = pattern`(?:\b${anyOf`not, cannot, never, avoid, donts?, forbidden, prohibited, non-goals`}|n['’]ts?)(?: ever| allowed)?(?: to)?(?: do)?(?: (?:any of )?(?:this|these|the following))?(?: \([^()]*\))?\W*$`;
const CROSSED_OUT = /^(?:❌|✗|✘|🚫|⛔)\uFE0F?\s*/u;
const OPENS_NEGATED = pattern`^\W*(?:you )?${anyOf`do not, don['’]?t, never, no, avoid, must not`}\b`;
export const WARNS = pattern`anti-?patterns?|failure.modes|mistakes|pitfalls|bad examples?|禁止|アンチパターン|反模式|금지`;
const STARTS_AS_ACT = pattern`^${anyOf`report, flag, rais, comment(?:ing)? on, nit-?pick, bikeshed, include, mention, be\b`}`;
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

function orderIn(sentence: Sentence, block: Block, outline: Outline): Order | undefined {
  const plain = judge(sentence.text, block, outline);
  // Under "Never:", the item "flag style" is an order, and "skip minor issues" is the opposite of one.
  const complete = (): Order | undefined => judge(DO_NOT + sentence.text.replace(CROSSED_OUT, ""), block, outline);
  // Fences and titles take a parse of the body, which most bodies are spared.
  if (!plain && !(mayCompleteLeadIn(sentence, block) && complete())) return undefined;
  if (block.text.startsWith("</") || outline.isCode(block.first)) return undefined;
  if (!isProhibited(sentence, block, outline))
    return plain && !isShownAsMistake(plain, block, outline) ? plain : undefined;
  const completed = complete();
  return completed && isProhibition(completed) ? { ...completed, at: 0 } : undefined;
}

function mayCompleteLeadIn(sentence: Sentence, block: Block): boolean {
  return sentence.start === 0 && block.shape === "item" && STARTS_AS_ACT.test(sentence.text);
}

function isProhibited({ start, text }: Sentence, block: Block, outline: Outline): boolean {
  if (start > 0 || OPENS_NEGATED.test(text)) return false;
  return CROSSED_OUT.test(text) || (block.shape === "item" && PROHIBITS.test(findIntroduction(block, outline)));
}

function findIntroduction(block: Block, outline: Outline): string {
  const { leadIn, heading } = outline.findNearestTitles(block.first);
  return outline.titleAt(leadIn ?? heading);
}

/** A list of anti-patterns describes what it warns of. Only its outright prohibitions are orders. */
function isShownAsMistake(order: Order, block: Block, outline: Outline): boolean {
  return block.shape !== "prose" && !isProhibition(order) && WARNS.test(findIntroduction(block, outline));
}

function isProhibition({ language, words }: Order): boolean {
  return (language === english ? /^(?:do|never|avoid|no)/i : /ない|不|勿|[마말않]/).test(words);
}
