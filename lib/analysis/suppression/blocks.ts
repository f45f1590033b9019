import { classifyLine, readMarker, type Shape, wrapsInto } from "@/lib/documents/markdown-lines";
import { searchAll } from "./search";

/** A heading, a table row, or a list item or paragraph with the lines that it is wrapped over. */
export interface Block {
  /** 0-based, both included. */
  first: number;
  last: number;
  shape: Shape;
  /** Indentation, quote marks and the list or heading marker of the first line. */
  marker: string;
  /** The words alone: no marker or emphasis marks, and one "\n" where a line was wrapped. */
  text: string;
}

export interface Sentence {
  /** Offsets in the block's text. `end` is where the next sentence starts. */
  start: number;
  end: number;
  text: string;
}

const LINE_BREAK = /[ \t]{0,8}\r?\n[ \t>]*/g;
export const EMPHASIS = /(\*{1,3}|(?<!\w)_{1,2})([^\s*_](?:[^*]{0,400}?[^\s*])?)\1(?!(?<=_)\w)/g;

const SENTENCE_END = /[.!?](?<!\b(?:e\.g|i\.e|vs|etc|max|min).)["”)]?\s+|[。！？]\s*/gi;
/** Longer runs are cut, so that no pattern ever sees a long text. */
const LONGEST_SENTENCE = 600;

/** Text pasted from a web page often has no-break spaces. */
export function withPlainSpaces(text: string): string {
  return text.replaceAll("\u00a0", " ");
}

/** A tag such as `<rules>` opens a section, as a heading does. */
export function isHeading({ shape }: Block): boolean {
  return shape === "heading" || shape === "tag";
}

export function blockAt(lines: readonly string[], index: number): Block {
  let first = index;
  let last = index;
  while (wrapsInto(lines[first - 1], lines[first])) first--;
  while (wrapsInto(lines[last], lines[last + 1])) last++;
  const opening = lines[first] ?? "";
  const block = { first, last, shape: classifyLine(opening), marker: readMarker(opening) };
  const plain = withPlainSpaces(sourceOf(lines, block)).replace(EMPHASIS, "$2");
  const text = first === last ? plain : plain.replace(LINE_BREAK, "\n");
  return { text: block.shape === "tag" ? text.replace(/[_-]/g, " ") : text, ...block };
}

/** The block as it is written, without its marker and trailing space. */
export function sourceOf(lines: readonly string[], block: Omit<Block, "text">): string {
  return lines
    .slice(block.first, block.last + 1)
    .join("\n")
    .slice(block.marker.length)
    .trimEnd();
}

/** A table row is one sentence: its condition and its act stand in different cells. */
export function splitSentences(block: Block): Sentence[] {
  const text = block.text.replaceAll("\n", " ");
  const breaks = block.shape === "row" ? [] : searchAll(SENTENCE_END, text);
  const sentences: Sentence[] = [];
  let start = 0;
  for (const end of [...breaks.map((match) => match.index + match[0].length), text.length]) {
    while (start < end) {
      const stop = Math.min(end, start + LONGEST_SENTENCE);
      sentences.push({ start, end: stop, text: text.slice(start, stop).trimEnd() });
      start = stop;
    }
  }
  return sentences;
}
