import { memoize } from "./collections";

/** Lines are 1-based, and both ends are included. */
export interface LineSpan {
  start: number;
  end: number;
}

export interface Position {
  line: number;
  column: number;
}

/** A stretch of text and where it stands. */
export interface Passage {
  path: string;
  firstLine: number;
  text: string;
  /** True for a JSON string: all of its lines stand on `firstLine`. */
  folded: boolean;
}

/** The line of the file on which the passage's own `line` stands. */
export function fileLineOf(passage: Passage, line: number): number {
  return passage.folded ? passage.firstLine : passage.firstLine + line - 1;
}

export const countPassageLines = memoize(({ text }: Passage) => countLines(text));

export function spanOf(passage: Passage): LineSpan {
  return { start: passage.firstLine, end: fileLineOf(passage, countPassageLines(passage)) };
}

export function countLines(text: string): number {
  return positionAt(text, text.length).line;
}

export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return { line, column: offset - lineStart + 1 };
}

/** Gives the 0-based line of offsets that are asked for in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 0;
  let nextBreak = text.indexOf("\n");
  return (offset) => {
    for (; nextBreak !== -1 && nextBreak < offset; line++) nextBreak = text.indexOf("\n", nextBreak + 1);
    return line;
  };
}

/** Where `line` starts, or the text's length if it has fewer lines. */
export function offsetOfLine(text: string, line: number): number {
  let offset = 0;
  for (let current = 1; current < line; current++) {
    const end = text.indexOf("\n", offset);
    if (end === -1) return text.length;
    offset = end + 1;
  }
  return offset;
}

export function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/** On one line, and cut to `length` characters. */
export function clip(text: string, length: number): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, " ").trim();
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** "1 agent", "1,204 agents". */
export function plural(count: number, noun: string, nouns: string = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : nouns}`;
}

export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** By code unit, so that order does not depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
