import type { SuppressionKind } from "@/lib/model/agents/candidates";
import { groupBy } from "@/lib/model/base/collections";
import { type Block, EMPHASIS, sourceOf, withPlainSpaces } from "./blocks";
import { inScriptOf } from "./languages/chinese-scripts";
import { findOrders, type PlacedOrder } from "./orders";
import { Outline } from "./outline";
import { PHRASEBOOKS } from "./phrasebooks";
import { ARGUES, findReplaceable, type Stretch } from "./safety";
import { findStockPlace, isOneClause } from "./stock";

/** What can be done about the orders of one paragraph, item, row or heading. */
export interface Inversion {
  /** 1-based within the body: where its orders begin. */
  lines: number[];
  /** The first and last line that a writer would take in hand: its own, and a list that it introduces. */
  extent: [number, number];
  /** Offsets in the body of the sentences that give them. */
  span: Stretch;
  /** The words that a stock sentence may replace at a key. Null where they cannot be told from the rest. */
  stock: Stretch | null;
  /** The opposite order, in the line's language. */
  sentence: string;
  /** The same, saying also that the caller filters. */
  fullSentence: string;
  /** Its heading, where that names the old order. It covers other lines too, so it stays. */
  staleHeading: string | null;
  /** Why the sentence cannot simply take the span's place. Null where it can. */
  obstacle: string | null;
}

const SAYS_WHO_FILTERS = /\bcaller (?:\w+ )?filters?\b|取捨選択は呼び出し元|由[调調]用方[筛篩][选選]|선별은 호출한/i;
const MOST_GOVERNED_LINES = 60;
const FULL_STOP = /[.!。！]$/;

export function planInversions(body: string): Inversion[] {
  const outline = new Outline(body);
  const lineStarts = [0, ...[...body.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return [...groupBy(findOrders(outline), ({ block }) => block).values()].flatMap(([first, ...rest]) =>
    first ? plan([first, ...rest], outline, lineStarts[first.block.first] ?? 0) : [],
  );
}

function plan(orders: [PlacedOrder, ...PlacedOrder[]], outline: Outline, lineStart: number): Inversion {
  const [{ block, sentence, kind }] = orders;
  const source = sourceOf(outline.lines, block);
  const found = findReplaceable(orders, outline);
  const plain = typeof found === "string" ? findStockPlace(orders, outline) : found;
  const stretch = plain ?? { start: sentence.start, end: sentence.start + sentence.text.length };
  const placed = placeInSource(stretch, block, source);
  const whole = takeInEmphasis(placed, source);
  const { start, end } = whole ?? placed;
  const offset = lineStart + block.marker.length;
  const heading = outline.titleAt(outline.findTitles(block.first).headings[0]);
  const old = block.text.slice(stretch.start, stretch.end);
  const span = { start: offset + start, end: offset + end };
  return {
    lines: [...new Set(orders.map(({ line }) => line + 1))],
    extent: [block.first + 1, findLastGoverned(block, outline) + 1],
    span,
    stock: plain && whole ? span : null,
    ...writeOpposite(kind, old, outline),
    staleHeading: ARGUES.test(heading) ? heading : null,
    obstacle: typeof found === "string" ? found : whole ? null : "Its emphasis runs on into another sentence.",
  };
}

function findLastGoverned({ last }: Block, outline: Outline): number {
  let found = last;
  for (let index = last + 1; index < Math.min(outline.lines.length, last + MOST_GOVERNED_LINES); index++) {
    if (outline.lines[index]?.trim() === "") continue;
    const { leadIns, headings } = outline.findTitles(index);
    if (!leadIns.includes(last) && !headings.includes(last)) break;
    found = index;
  }
  return found;
}

/** For a line (1-based) that the reviewer cites, and in which the detector sees no order. */
export function writeStock(line: number, body: string, isSaid: boolean): { old: string; sentence: string } | undefined {
  const outline = new Outline(body);
  const block = outline.blockAt(line - 1);
  if (!isOneClause(block, outline)) return undefined;
  const old = sourceOf(outline.lines, block);
  return { old, sentence: writeOpposite("do-not-report", block.text, outline)[isSaid ? "sentence" : "fullSentence"] };
}

function writeOpposite(
  kind: SuppressionKind,
  old: string,
  outline: Outline,
): Pick<Inversion, "sentence" | "fullSentence"> {
  const [{ id }] = outline.detectLanguages(old);
  const { openings, ending, fullEnding, fullStop } = PHRASEBOOKS[id];
  function finish(words: string): string {
    const text = openings[kind] + words + (FULL_STOP.test(old) ? fullStop : "");
    if (id === "zh") return inScriptOf(text, old);
    return /^[a-z]/.test(old) ? text.charAt(0).toLowerCase() + text.slice(1) : text;
  }
  return { sentence: finish(ending), fullSentence: finish(fullEnding) };
}

/** A block's text is its source less emphasis marks and indentation, so each character is found in turn. */
function placeInSource({ start, end }: Stretch, { text, shape }: Block, source: string): Stretch {
  if (shape === "tag") return { start: 0, end: source.length };
  const plain = withPlainSpaces(source);
  const span = { start: 0, end: 0 };
  for (let index = 0; index < end; index++) {
    span.end = plain.indexOf(text.charAt(index), span.end) + 1;
    if (index === start) span.start = span.end - 1;
  }
  return span;
}

/** Widens a span over marks that would lose their partner. Null where the partner stresses other words. */
function takeInEmphasis(span: Stretch, source: string): Stretch | null {
  let { start, end } = span;
  for (const { 0: stressed, 1: marks = "", index: opens } of source.matchAll(EMPHASIS)) {
    const closes = opens + stressed.length;
    const [holdsOpening, holdsClosing] = [opens, closes - 1].map((at) => span.start <= at && at < span.end);
    if (holdsOpening === holdsClosing) continue;
    if (holdsClosing && opens + marks.length === span.start) start = opens;
    else if (holdsOpening && closes - marks.length === span.end) end = closes;
    else return null;
  }
  return { start, end };
}

export function saysWhoFilters(text: string): boolean {
  return SAYS_WHO_FILTERS.test(text);
}

/** The body with each inversion's sentence in place. The first says who filters, unless that `isSaid` already. */
export function applyInversions(body: string, inversions: readonly Inversion[], isSaid = saysWhoFilters(body)): string {
  const pieces = inversions.map(({ span, sentence, fullSentence }, index) => {
    const kept = body.slice(inversions[index - 1]?.span.end ?? 0, span.start);
    return kept + (index === 0 && !isSaid ? fullSentence : sentence);
  });
  return pieces.join("") + body.slice(inversions.at(-1)?.span.end ?? 0);
}

const SPEAKS_OF_CONFIDENCE = /confiden|確信|信頼|置信|신뢰/i;

/** Lines (1-based) that still speak for these orders: in their sections, or wherever their threshold is repeated. */
export function findArguments(body: string, inversions: readonly Inversion[]): number[] {
  if (inversions.length === 0) return [];
  const outline = new Outline(body);
  const findSection = (index: number): number | undefined => outline.findTitles(index).headings[0];
  const sections = new Set(inversions.flatMap(({ lines }) => lines.map((line) => findSection(line - 1))));
  const figures = new Set(inversions.flatMap(({ span }) => listFigures(body.slice(span.start, span.end))));
  return outline.lines.flatMap((text, index) => {
    const argues = ARGUES.test(text) && (sections.has(index) || sections.has(findSection(index)));
    const repeats = SPEAKS_OF_CONFIDENCE.test(text) && listFigures(text).some((figure) => figures.has(figure));
    return (argues || repeats || /\bhigh.confidence\b/i.test(text)) && !outline.isCode(index) ? index + 1 : [];
  });
}

function listFigures(text: string): string[] {
  return text.match(/\b(?:0\.\d+|[1-9]\d)\b/g) ?? [];
}
