import { printable } from "../terminal";

const WIDTH = 100;
const LEAD = 40;
const WIDE_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/u;
const WIDE_PUNCTUATION = /[\u3000-\u303f\u30fc\uff01-\uff60]/;
const COMBINING = /\p{Mark}/u;

/** The part of a line around `column`, and the number of terminal cells before that column. */
export function cutExcerpt(line: string, column: number): { text: string; indent: number } {
  const at = Math.min(column - 1, line.length);
  const start = line.length > WIDTH && at > WIDTH - LEAD ? at - LEAD : 0;
  const end = start + WIDTH;
  const before = shown((start > 0 ? "…" : "") + line.slice(start, at));
  const after = shown(line.slice(at, end) + (end < line.length ? "…" : ""));
  return { text: before + after, indent: [...before].reduce((cells, character) => cells + countCells(character), 0) };
}

function shown(text: string): string {
  // A cut may have left half of a surrogate pair.
  return printable(text.replaceAll("\t", "  ").replace(/\p{Surrogate}/gu, ""));
}

function countCells(character: string): number {
  if (COMBINING.test(character)) return 0;
  return WIDE_SCRIPT.test(character) || WIDE_PUNCTUATION.test(character) ? 2 : 1;
}
