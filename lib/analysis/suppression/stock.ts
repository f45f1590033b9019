import { type Block, isHeading, splitSentences } from "./blocks";
import type { PlacedOrder } from "./orders";
import type { Outline } from "./outline";
import { findPlainRun, isPlainOrder, type Stretch } from "./safety";
import { checkSetting } from "./setting";

const JOINS_CLAUSES = /[,;:—–(`，、；：（]| - |\b(?:and|or|but|then|while|before|after|unless|without)\b/i;
/** In one clause, all that follows these words is what goes unreported. */
const FORBIDS = /^(?:do not|don['’]t|never) (?:report|flag|raise|nitpick)\b/i;

/** The words that a stock sentence may replace at the reviewer's key: the order, and nothing else. Null if unsure. */
export function findStockPlace(orders: readonly [PlacedOrder, ...PlacedOrder[]], outline: Outline): Stretch | null {
  const [first] = orders;
  const { block, sentence } = first;
  if (!isOpenToStock(block, block.text.slice(0, sentence.start), outline)) return null;
  if (block.shape === "row") return orders.length === 1 ? findCell(first) : null;
  const run = findPlainRun(orders, outline);
  if (typeof run !== "string") return run;
  const isWhole = orders.length === 1 && FORBIDS.test(sentence.text) && !JOINS_CLAUSES.test(sentence.text);
  return isWhole ? { start: sentence.start, end: sentence.start + sentence.text.length } : null;
}

/** For a block in which no order was found. Only one that is a single clause can be nothing but the order. */
export function isOneClause(block: Block, outline: Outline): boolean {
  const isSingle = block.first === block.last && block.shape !== "row" && splitSentences(block).length === 1;
  return isSingle && !JOINS_CLAUSES.test(block.text) && isOpenToStock(block, "", outline);
}

function isOpenToStock(block: Block, before: string, outline: Outline): boolean {
  let next = block.last + 1;
  while (outline.lines[next]?.trim() === "") next++;
  const introduces = /[:：]$/.test(block.text) || outline.findTitles(next).leadIns.includes(block.last);
  const isQuoted = block.marker.includes(">") || outline.findFence(block.first) !== undefined;
  return !isHeading(block) && !introduces && !isQuoted && checkSetting(block, before, outline) === undefined;
}

function findCell({ block, sentence, at, language }: PlacedOrder): Stretch | null {
  const offset = sentence.start + at;
  const cell = [...block.text.matchAll(/[^|\s](?:[^|]*[^|\s])?/g)].find(
    ({ 0: text, index }) => offset < index + text.length,
  );
  return cell && isPlainOrder(cell[0], language) ? { start: cell.index, end: cell.index + cell[0].length } : null;
}
