// What the lines around a line say about it. Prompts go by looks where Markdown goes by rules: a line break often ends
// a thought, "•" starts an item, a tag opens a section, and all of that holds inside a fence too. Indexes are 0-based.

import { lineCounter } from "@/lib/model/base/text";

/** A line of a body. */
export interface BodyLine {
  text: string;
  /** 1-based in the body. */
  line: number;
}

export type Shape = "heading" | "tag" | "row" | "item" | "prose";

const MARKER = /^[\s>]*(?:(?:#{1,6}|[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\] )?|・)?/;
const TAG = /^<\/?[\w-]+>\s*$/;
const STANDS_ALONE = /^(?:[|<]|```|~~~|---|$)/;
const INTRODUCES = /(?:[:：][*_]{0,2}|^\*\*[^*]+\*\*)$/;
const TITLE_LINE = /^\s*(?:#{1,6} |<\/?[\w-]+>\s*$)/;
/** Context is sought this far and no further, which keeps the work linear. */
const CONTEXT_LINES = 60;
export const CONTEXT_LENGTH = 300;

const FINISHED = /[.:!?。：！？][*_"”)]{0,3}$/;
const LEFT_OPEN = /(?:[,、，]|\b(?:the|an?|of|to|and|or|not|only|with|is|are|than|be|report|flag))$/i;
/** These can also end a thought, so the next line has to read on. */
const MAY_BE_OPEN = /\b(?:that|which|whose|where|when|if|unless|you|in|on|at|for|about|above|below|least|most)$/i;
const CARRIES_ON = /^(?![\w-]{1,30}:)[a-z("“`≥>\d]/;
/** Shorter lines were not broken for their length. */
const WRAP_WIDTH = 30;

/** The lines that `wanted`, a global pattern, matches. Searching the whole text is much faster than line by line. */
export function findLines(body: string, wanted: RegExp): BodyLine[] {
  const lineAt = lineCounter(body);
  const lines: BodyLine[] = [];
  wanted.lastIndex = 0;
  for (let match = wanted.exec(body); match; match = wanted.exec(body)) {
    const end = body.indexOf("\n", match.index);
    wanted.lastIndex = end === -1 ? body.length : end;
    const text = body.slice(body.lastIndexOf("\n", match.index) + 1, wanted.lastIndex);
    lines.push({ text, line: lineAt(match.index) + 1 });
  }
  return lines;
}

/** Indentation, quote marks, and the marker of an item or a heading. */
export function readMarker(line: string): string {
  return MARKER.exec(line)?.[0] ?? "";
}

export function classifyLine(line: string): Shape {
  const marker = readMarker(line);
  if (marker.includes("#")) return "heading";
  if (/[^\s>]/.test(marker)) return "item";
  if (line[marker.length] === "|") return "row";
  return TAG.test(line.slice(marker.length)) ? "tag" : "prose";
}

/** Whether `next` carries on a sentence that `line` broke off for its length. */
export function wrapsInto(line: string | undefined, next: string | undefined): boolean {
  if (!line || !next || classifyLine(next) !== "prose") return false;
  const before = line.slice(readMarker(line).length).trimEnd();
  const after = next.slice(readMarker(next).length);
  const ending = before.slice(-12);
  if (STANDS_ALONE.test(before) || STANDS_ALONE.test(after) || FINISHED.test(ending)) return false;
  if (classifyLine(line) === "heading") return false;
  const hangs = classifyLine(line) === "item" && next.startsWith(" ");
  const mayBeBroken = before.length >= WRAP_WIDTH || MAY_BE_OPEN.test(ending);
  return hangs || LEFT_OPEN.test(ending) || (mayBeBroken && CARRIES_ON.test(after));
}

/** The heading or opening tag that a line stands under. */
export function findHeading(lines: readonly string[], index: number): number | undefined {
  const found = findAbove(lines, index, (line) => TITLE_LINE.test(line));
  return found === undefined || lines[found]?.includes("</") ? undefined : found;
}

/** The line that introduces an item's list, or the head of a row's table. */
export function findLeadIn(lines: readonly string[], index: number): number | undefined {
  const own = lines[index]?.slice(0, CONTEXT_LENGTH) ?? "";
  if (classifyLine(own) === "row")
    return (findAbove(lines, index, (line) => !line.trimStart().startsWith("|")) ?? -1) + 1;
  const depth = measureIndent(own);
  const found = findAbove(lines, index, (line) => {
    return line.trim() !== "" && measureIndent(line) < depth + (classifyLine(line) === "item" ? 0 : 1);
  });
  return INTRODUCES.test(lines[found ?? -1]?.slice(-CONTEXT_LENGTH).trim() ?? "") ? found : undefined;
}

function findAbove(lines: readonly string[], index: number, test: (start: string) => boolean): number | undefined {
  for (let above = index - 1; above >= Math.max(0, index - CONTEXT_LINES); above--) {
    if (test(lines[above]?.slice(0, CONTEXT_LENGTH) ?? "")) return above;
  }
  return undefined;
}

function measureIndent(line: string): number {
  return line.length - line.trimStart().length;
}
