import { type Block, sourceOf } from "./blocks";
import type { Outline } from "./outline";
import { respell } from "./respell";
import { bookFor } from "./rewrites/choose";

/** A block, and the words that it is to have. */
export interface Change {
  block: Block;
  text: string;
  /** A paragraph to add under it. */
  below?: string;
}

const LONG_WORD = /\b[a-z](?=[a-z]{2})/g;

/** The body with the changes made. Markers, emphasis, line ends and all other lines stay as they were. */
export function write(changes: Change[], outline: Outline): string {
  const lines: (string | undefined)[] = [...outline.lines];
  const blankLine = outline.body.includes("\r\n") ? "\r\n\r\n" : "\n\n";
  for (const { block, text, below } of changes) {
    const source = sourceOf(outline.lines, block);
    const written = spell(block, source, text);
    const whole = below ? written + blankLine + below : written;
    const inScript = bookFor(source, outline).matchScript?.(whole, source) ?? whole;
    const last = outline.lines[block.last] ?? "";
    lines.fill(undefined, block.first, block.last + 1);
    lines[block.first] = block.marker + inScript + last.slice(last.trimEnd().length);
    if (block.shape === "tag") renameClosingTag(lines, block.first, source, written);
  }
  return lines.filter((line) => line !== undefined).join("\n");
}

function spell(block: Block, source: string, text: string): string {
  if (block.shape === "tag") return text.replace(/[^\w<>]+/g, "_");
  const inTitleCase = block.shape === "heading" && / [A-Z][a-z]/.test(source) && source.search(LONG_WORD) === -1;
  return respell(source, inTitleCase ? text.replace(LONG_WORD, (letter) => letter.toUpperCase()) : text);
}

function renameClosingTag(lines: (string | undefined)[], from: number, opening: string, renamed: string): void {
  const closing = opening.replace("<", "</");
  const at = lines.findIndex((line, index) => index > from && line?.includes(closing));
  if (at !== -1) lines[at] = lines[at]?.replace(closing, renamed.replace("<", "</"));
}
