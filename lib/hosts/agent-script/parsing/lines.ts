import type { Position } from "@/lib/model/base/text";
import type { Span } from "./tree";

/** As Salesforce's lexer counts it. */
export const TAB_WIDTH = 3;

const BLANKS = /[ \t]*/y;

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

export function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

export function blanksAt(text: string, offset: number): string {
  BLANKS.lastIndex = offset;
  return BLANKS.exec(text)?.[0] ?? "";
}

export function measureIndent(indent: string): number {
  return indent.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
}

/** The index of the last item that starts at or before `offset`, or -1. The items are sorted. */
export function lastStartingBy(items: readonly Pick<Span, "start">[], offset: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.start ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Like `positionAt`, for a text that is asked many times. */
export function createLocator(text: string): (offset: number) => Position {
  const lines: { start: number }[] = [];
  for (let start = 0; start <= text.length; start = lineEndAt(text, start) + 1) lines.push({ start });
  return (offset) => {
    const index = lastStartingBy(lines, offset);
    return { line: index + 1, column: offset - (lines[index]?.start ?? 0) + 1 };
  };
}
