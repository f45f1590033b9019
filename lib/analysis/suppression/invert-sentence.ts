import type { SuppressionKind } from "@/lib/model/candidates";
import type { Block } from "./blocks";
import { type Cut, cutAround } from "./clause";
import { judge, type Order } from "./judge";
import type { Language } from "./language";
import type { Outline } from "./outline";
import { chinese } from "./rewrites/chinese";
import { english, PROHIBITED_ITEMS } from "./rewrites/english";
import { japanese } from "./rewrites/japanese";
import { korean } from "./rewrites/korean";
import { apply, applyAll, type Phrasebook, type Rewrite } from "./rewrites/phrasebook";

export const PHRASEBOOKS: Record<Language["id"], Phrasebook> = { en: english, ja: japanese, zh: chinese, ko: korean };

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
  const isTitle = block.shape === "heading" || block.shape === "tag" || /^[:：]/.test(after);
  const rewritten = rewriteClause(cut.clause, order.kind, isTitle, book);
  const kept = OTHER_INSTRUCTION.exec(sentence.slice(cut.before.length, order.at))?.[0] ?? "";
  const stock = isTitle && order.kind === "do-not-report" ? book.stockTitle : book.stock[order.kind];

  for (const clause of [rewritten, kept + stock]) {
    if (clause === undefined || !isClean(clause)) continue;
    const rest = isTitle ? applyAll(after, book.conditions) : after;
    const result = before + inCaseOf(cut.clause, clause) + rest;
    if (isClean(result)) return result;
  }
  return replaceWhole(sentence, order.kind, block, book);
}

function rewriteClause(clause: string, kind: SuppressionKind, isTitle: boolean, book: Phrasebook): string | undefined {
  const fits = ({ from, except }: Rewrite): boolean => !except?.includes(kind) && from.test(clause);
  const rewrite = [...(isTitle ? book.titles : []), ...book.clauses].find(fits);
  return rewrite && applyAll(apply(clause, rewrite), book.conditions);
}

/** For a line that the reviewer cites and the detector did not understand. Its label, or its first cells, stay. */
export function invertUnknown(sentence: string, block: Block, book: Phrasebook): string {
  const cut = lastClauseOf(sentence);
  const isTitle = block.shape === "heading" || block.shape === "tag" || /^[:：]/.test(cut.after);
  const stock = isTitle ? book.stockTitle : book.stock["do-not-report"];
  return (
    cut.before + inCaseOf(cut.clause, rewriteClause(cut.clause, "do-not-report", isTitle, book) ?? stock) + cut.after
  );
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
