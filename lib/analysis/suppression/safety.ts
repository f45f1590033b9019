import type { SuppressionKind } from "@/lib/model/agents/candidates";
import { type Block, isHeading, type Sentence, splitSentences } from "./blocks";
import type { Language } from "./language";
import type { PlacedOrder } from "./orders";
import type { Outline } from "./outline";
import { anyOf, pattern } from "./pattern";
import { PHRASEBOOKS } from "./phrasebooks";
import { Reading } from "./reading";
import { checkSetting } from "./setting";

/** The kinds whose opposite is always sound. A rule against noise, or an exclusion, may be the author's knowledge. */
const PLAIN_KINDS: readonly SuppressionKind[] = [
  "confidence-threshold",
  "severity-floor",
  "finding-cap",
  "be-conservative",
];
/** It stays in front of the new sentence. */
const LABEL = pattern`^(?:(?:important|critical|note|rule):|(?:either way|in (?:all|both) cases|finally),) (?=[a-z])`;
const NAMING_WORD = anyOf`confidence, certainty, severity, noise, findings?, reporting, high, minimum, based, thresholds?,
  filter(?:s|ing)?, bar, gate, floor, cap, limit, cut-?off`;
/** A label that only names the order, as in "Confidence threshold.", is part of its sentence and goes with it. */
const OWN_NAME = pattern`^${NAMING_WORD}(?:[ -]${NAMING_WORD}){0,2}(?:[.:]| [-–—]) `;
/** What one is to be sure of belongs to the threshold, whatever its words. */
const OBJECT_OF_CERTAINTY =
  /(?<=\d% (?:sure|certain|confident))(?: (?!and\b|or\b|but\b|then\b|before\b|after\b|in\b|for\b|when\b)[\w-]+){1,6}(?=[.)]*$)/i;
const LEANS_ON_THE_LAST = pattern`^${anyOf`this(?! (?:tool|agent|review)\b), that, these, those, otherwise, else, anything, everything, the (?:rest|others), below, lower,
  ignore, skip, drop, disregard, but, however, except\w*, instead, so, because`}\b|^(?:それ|その|否则|否則|其[余餘他]|그 )`;
/** Words that speak for a filter without ordering one. */
export const ARGUES = pattern`\b${anyOf`thresholds?, filter(?:s|ed|ing)?, cut-?off, false.positives?, nois[ey], nit(?:pick)?s?,
  high.(?:confidence|signal|precision), quality over, truly matter`}\b|フィルタ|ノイズ|誤検知|过滤|過濾|噪音|误报|誤報|필터|노이즈`;

/** A stretch of a block's text. */
export interface Stretch {
  start: number;
  end: number;
}

/** What one new sentence can replace in a block, or why the block takes a writer. */
export function findReplaceable(orders: readonly [PlacedOrder, ...PlacedOrder[]], outline: Outline): Stretch | string {
  const [{ block, sentence: first, kind }] = orders;
  const last = orders.at(-1)?.sentence ?? first;
  const obstacle = checkPlace(block, first, last, outline);
  if (obstacle) return obstacle;
  if (!PLAIN_KINDS.includes(kind)) return "It is no plain threshold, floor or cap, and may be worth keeping in part.";

  const run = findPlainRun(orders, outline);
  if (typeof run === "string") return run;
  const after = splitSentences(block).filter(({ start }) => start > last.start);
  if (LEANS_ON_THE_LAST.test(after[0]?.text ?? "") || after.some(({ text }) => ARGUES.test(text)))
    return "The sentences after it would contradict a new one.";
  return ARGUES.test(block.text.slice(0, run.start)) ? "The words before it would still argue for it." : run;
}

/** The sentences that give the orders and nothing else, or why there are none. */
export function findPlainRun(orders: readonly [PlacedOrder, ...PlacedOrder[]], outline: Outline): Stretch | string {
  const [{ block, sentence: first }] = orders;
  const last = orders.at(-1)?.sentence ?? first;
  const run = splitSentences(block).filter(({ start }) => start >= first.start && start <= last.start);
  if (run.length > orders.length || !orders.every(({ sentence, language }) => isPlainOrder(sentence.text, language)))
    return "The sentence says more than the order.";
  if (!standsAlone(orders[0], outline)) return "It leans on the text before it.";

  const before = block.text.slice(0, first.start);
  const isNamed = before !== "" && before.replace(OWN_NAME, "") === "";
  const start = isNamed ? 0 : first.start + (LABEL.exec(first.text)?.[0].length ?? 0);
  return { start, end: last.start + last.text.length };
}

function checkPlace(block: Block, first: Sentence, last: Sentence, outline: Outline): string | undefined {
  if (isHeading(block) || /[:：]$/.test(last.text)) return "It introduces other lines, which would have to change too.";
  if (block.shape === "row") return "It is a row of a table.";
  if (block.marker.includes(">") || outline.findFence(block.first)) return "It stands in a quotation or a template.";
  const obstacle = checkSetting(block, block.text.slice(0, first.start), outline);
  const isArguedFor = outline.findTitles(block.first).leadIns.some((line) => ARGUES.test(outline.titleAt(line)));
  return obstacle ?? (isArguedFor ? "Its lead-in would still argue for it." : undefined);
}

/** One order, and no word that could be about anything else. */
export function isPlainOrder(sentence: string, language: Language): boolean {
  const text = sentence.replace(LABEL, "").replace(OWN_NAME, "").replace(OBJECT_OF_CERTAINTY, "");
  const { verbs, words } = PHRASEBOOKS[language.id];
  if ((text.match(verbs)?.length ?? 0) > 1 || /[`"“「;；]/.test(text)) return false;
  // Levels such as CRITICAL stay English in every language.
  return !/\p{L}/u.test(text.replace(verbs, " ").replace(words, " ").replace(PHRASEBOOKS.en.words, " "));
}

/** "Do not report." under a score, and "Flag it only if sure" after a topic, mean nothing alone. */
function standsAlone({ sentence, block, kind, ground }: PlacedOrder, outline: Outline): boolean {
  const reading = new Reading(sentence.text, block, outline);
  const hasCriterion = ground !== undefined || kind !== "confidence-threshold" || reading.has("confidence");
  return hasCriterion && (sentence.start === 0 || !/\b(?:it|them|those|these)\b(?! (?:is|are))/i.test(sentence.text));
}
