import type { SuppressionKind } from "@/lib/model/agents/candidates";
import { type Block, isHeading } from "./blocks";
import { type Cut, cutAround } from "./clause";
import { judge, type Order } from "./judge";
import type { Outline } from "./outline";
import { PHRASEBOOKS } from "./rewrites/choose";
import { PROHIBITED_ITEMS } from "./rewrites/english";
import { apply, applyAll, type Phrasebook, type Rewrite } from "./rewrites/phrasebook";

/** "…, and only report …": what stands before such a link is another instruction, and stays. */
const OTHER_INSTRUCTION = /^.*(?:, (?:and |but |so )?| and | but |[，、])$/;
/** Why the order was given, which would now argue against the sentence: "— they only add noise". */
const REASON = /^\s*[—–;:-]\s*(?:they|these|those|it|that|this|the others|more than|a few|a short)\b[^|]*?(?=[.:]?$)/i;
/** The score that follows a label such as "Minimum confidence". */
const SCORE = /^[:：]\s*[\d.]+%?(?=\W*$)/;

/** The sentence with each of its orders turned round. What comes back gives no order. */
export function invertSentence(sentence: string, order: Order, block: Block, outline: Outline): string {
  const book = PHRASEBOOKS[order.language.id];
  const cut = cutAround(sentence, order.at, order.at + order.words.length);
  const isClean = (text: string): boolean => judge(text, block, outline) === undefined;
  const invertRest = (text: string): string => {
    const next = judge(text, block, outline);
    return next && text.length < sentence.length ? invertSentence(text, next, block, outline) : text;
  };

  const before = invertRest(cut.before);
  const after = invertRest(cut.after.replace(REASON, "").replace(SCORE, ""));
  const asTitle = isTitle(block, { ...cut, after });
  const rewritten = rewriteClause(cut.clause, order.kind, asTitle, book);
  const lead = OTHER_INSTRUCTION.exec(sentence.slice(cut.before.length, order.at))?.[0] ?? "";
  const kept = isClean(lead) ? lead : "";
  const stock = asTitle && order.kind === "do-not-report" ? book.stockTitle : book.stock[order.kind];

  for (const clause of [rewritten, kept + stock]) {
    if (clause === undefined || !isClean(clause)) continue;
    const rest = asTitle ? applyAll(after, book.conditions) : withoutEcho(after, clause);
    const result = before + inCaseOf(cut.clause, clause) + rest;
    if (isClean(result)) return result;
  }
  return replaceWhole(sentence, order.kind, block, book);
}

/** Two orders of one kind in a sentence would give the same words twice. */
function withoutEcho(after: string, clause: string): string {
  const echo = /^\s*[—–;-]\s*(.+?)(\.?)$/.exec(after);
  return echo?.[1] && clause.endsWith(echo[1]) ? (echo[2] ?? "") : after;
}

function rewriteClause(clause: string, kind: SuppressionKind, asTitle: boolean, book: Phrasebook): string | undefined {
  const fits = ({ from, except }: Rewrite): boolean => !except?.includes(kind) && from.test(clause);
  const rewrite = [...(asTitle ? book.titles : []), ...book.clauses].find(fits);
  return rewrite && applyAll(apply(clause, rewrite), book.conditions);
}

/** For a sentence in which the detector saw no order: its opposite, if some rewrite fits all the same. */
export function tryInverting(sentence: string, book: Phrasebook): string {
  const cut = cutAround(sentence, 0, sentence.length);
  const rewritten = rewriteClause(cut.clause, "do-not-report", false, book);
  return rewritten === undefined ? sentence : cut.before + inCaseOf(cut.clause, rewritten) + cut.after;
}

/** For a cited sentence that nothing fits. Its label, or the first cells of its row, stay. */
export function replaceUnknown(sentence: string, block: Block, book: Phrasebook): string {
  const cut = lastClauseOf(sentence);
  const stock = isTitle(block, cut) ? book.stockTitle : book.stock["do-not-report"];
  return cut.before + inCaseOf(cut.clause, stock) + cut.after;
}

function isTitle(block: Block, { after }: Cut): boolean {
  return isHeading(block) || /^[:：]/.test(after);
}

function lastClauseOf(sentence: string): Cut {
  const end = sentence.replace(/[\s|:：.。)）"`]+$/, "").length;
  const start = sentence.startsWith("|") ? end - 1 : sentence.search(/(?<=^[^:：]{1,30}(?:: |：))./);
  return cutAround(sentence, Math.max(0, start), Math.max(end, start));
}

/** For an item under "Never:", whose lead-in may serve other items too and so stays. */
export function invertProhibitedItem(sentence: string): string {
  const rewrite = PROHIBITED_ITEMS.find(({ from }) => from.test(sentence));
  const inverted = rewrite ? apply(sentence, rewrite).replace(/,? unless\b[^.]*/, "") : "hold back a finding";
  return inCaseOf(sentence, inverted);
}

function replaceWhole(sentence: string, kind: SuppressionKind, block: Block, book: Phrasebook): string {
  const stock = inCaseOf("A", book.stock[kind]);
  if (block.shape !== "row") return stock + (/[.。:：]$/.exec(sentence)?.[0] ?? "");
  // Every cell keeps its place, so that the table keeps its shape.
  let cell = 0;
  return sentence.replace(/[^|]+/g, () => (cell++ === 0 ? ` ${stock} ` : " "));
}

function inCaseOf(original: string, text: string): string {
  return /^[A-Z]/.test(original) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}
