import { parseBlocks } from "./markdown-parser";

export interface MarkdownBlock {
  kind: "heading" | "paragraph" | "list" | "item" | "table" | "row" | "fence" | "unclosed-fence";
  /** 1-based, both included. */
  line: number;
  endLine: number;
  /** A heading's level, and otherwise 0. */
  level: number;
  /** A heading's words, or a fence's language in lower case. Otherwise "". */
  title: string;
}

export interface MarkdownLine {
  line: number;
  text: string;
  /** The fence that it lies in, opens or closes. */
  fence: MarkdownBlock | undefined;
}

const KINDS: Record<string, MarkdownBlock["kind"]> = {
  heading_open: "heading",
  paragraph_open: "paragraph",
  bullet_list_open: "list",
  ordered_list_open: "list",
  list_item_open: "item",
  table_open: "table",
  tr_open: "row",
  fence: "fence",
  unclosed_fence: "unclosed-fence",
};

const FENCE_BEHIND_MARKER = /(?:```|~~~)(?<=(?:^|\n)[ \t\r]*[>*+\d-][ \t\r>*+\d.)-]*...)/;
const LINE_WITHOUT_FENCE = /(?<=^|\n)(?![ \t\r]*(?:```|~~~))[^\n]+/g;

/** Enough for the bodies of a large scan. A server that runs for days must not keep every draft. */
const REMEMBERED_TEXTS = 2000;
const remembered = new Map<string, readonly MarkdownBlock[]>();

/** A text's blocks in reading order, each before those that it holds. A text is parsed once. */
export function readBlocks(text: string): readonly MarkdownBlock[] {
  const known = remembered.get(text);
  if (known) return known;
  const blocks = parseBlocks(text).flatMap(({ type, map, markup, info }, index, tokens) => {
    const kind = KINDS[type];
    if (!kind || !map) return [];
    const level = kind === "heading" ? markup.length : 0;
    const title = kind === "heading" ? (tokens[index + 1]?.content ?? "") : kind === "item" ? "" : info;
    return { kind, line: map[0] + 1, endLine: map[1], level, title };
  });
  if (remembered.size >= REMEMBERED_TEXTS) remembered.clear();
  remembered.set(text, blocks);
  return blocks;
}

/** The fence around each fenced line, by line. A text without fence marks is not parsed for this. */
export function mapFences(text: string): ReadonlyMap<number, MarkdownBlock> {
  const fences = new Map<number, MarkdownBlock>();
  for (const block of text.includes("```") || text.includes("~~~") ? readBlocks(keepFenceLines(text)) : []) {
    if (block.kind !== "fence" && block.kind !== "unclosed-fence") continue;
    for (let line = block.line; line <= block.endLine; line++) fences.set(line, block);
  }
  return fences;
}

/** Other lines have a say in a fence only if it opens behind the marker of a quote or an item. Else they are blanked. */
function keepFenceLines(text: string): string {
  // The last blank line needs its end, or it would not count.
  return FENCE_BEHIND_MARKER.test(text) ? text : text.replace(/[^\n]$/, "$&\n").replace(LINE_WITHOUT_FENCE, "");
}

export function readLines(text: string): MarkdownLine[] {
  const fences = mapFences(text);
  return text.split(/\r?\n/).map((each, index) => ({ line: index + 1, text: each, fence: fences.get(index + 1) }));
}

/** The headings that have words, by line. */
export function mapHeadings(text: string): ReadonlyMap<number, MarkdownBlock> {
  const headings = readBlocks(text).filter(({ kind, title }) => kind === "heading" && title !== "");
  return new Map(headings.map((heading) => [heading.line, heading]));
}
