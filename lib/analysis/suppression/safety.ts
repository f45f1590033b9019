import type { SuppressionKind } from "@/lib/model/agents/candidates";
import { type Block, isHeading, type Sentence, splitSentences } from "./blocks";
import { type PlacedOrder, WARNS } from "./orders";
import type { Outline } from "./outline";
import { anyOf, pattern } from "./pattern";
import { PHRASEBOOKS } from "./phrasebooks";
import { Reading } from "./reading";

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
const EARLIER_SENTENCES = /^.*(?:[a-z]\. |。)(?=.)/;
const NEGATES = pattern`\b${anyOf`not, never, avoid, skip, ignore, exclu\w+, false.positives?, examples?, bad, wrong, forbidden`}\b|n['’]t|ない|不要|勿|않|말 것`;
const LIMITS_TO_A_CASE = pattern`\b${anyOf`if, when(?! invoked| reviewing| reporting), unless, modes?, quick, rounds?, summary`}\b|場合|モード|模式|如果|경우|모드`;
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
  const obstacle = checkPlace(block, last, outline);
  if (obstacle) return obstacle;
  if (!PLAIN_KINDS.includes(kind)) return "It is no plain threshold, floor or cap, and may be worth keeping in part.";

  const sentences = splitSentences(block);
  const run = sentences.filter(({ start }) => start >= first.start && start <= last.start);
  if (run.length > orders.length || !orders.every(isPlain)) return "The sentence says more than the order.";
  if (!standsAlone(orders[0], outline)) return "It leans on the text before it.";
  const after = sentences.filter(({ start }) => start > last.start);
  if (LEANS_ON_THE_LAST.test(after[0]?.text ?? "") || after.some(({ text }) => ARGUES.test(text)))
    return "The sentences after it would contradict a new one.";

  const before = block.text.slice(0, first.start);
  const isNamed = before !== "" && before.replace(OWN_NAME, "") === "";
  if (!isNamed && ARGUES.test(before)) return "The words before it would still argue for it.";
  const start = isNamed ? 0 : first.start + (LABEL.exec(first.text)?.[0].length ?? 0);
  return { start, end: last.start + last.text.length };
}

function checkPlace(block: Block, last: Sentence, outline: Outline): string | undefined {
  if (isHeading(block) || /[:：]$/.test(last.text)) return "It introduces other lines, which would have to change too.";
  if (block.shape === "row") return "It is a row of a table.";
  if (block.marker.includes(">") || outline.findFence(block.first)) return "It stands in a quotation or a template.";
  const { leadIns, headings } = outline.findTitles(block.first);
  const titles = [...leadIns, ...headings].map((line) => outline.titleAt(line).replace(EARLIER_SENTENCES, ""));
  if (titles.some((title) => NEGATES.test(title) || WARNS.test(title)))
    return "Its heading or lead-in would turn a new sentence round.";
  if (titles.some((title) => LIMITS_TO_A_CASE.test(title))) return "It holds for one case only.";
  if (leadIns.some((line) => ARGUES.test(outline.titleAt(line)))) return "Its lead-in would still argue for it.";
  return undefined;
}

/** One order, and no word that could be about anything else. */
function isPlain({ sentence, language }: PlacedOrder): boolean {
  const text = sentence.text.replace(LABEL, "").replace(OWN_NAME, "").replace(OBJECT_OF_CERTAINTY, "");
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
