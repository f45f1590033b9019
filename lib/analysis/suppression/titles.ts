import { type MarkdownBlock, readBlocks } from "@/lib/documents/markdown";
import { classifyLine, readMarker } from "@/lib/documents/markdown-lines";

/** What a line stands under, as 0-based lines, the nearest first. */
export interface Titles {
  /** Lines that introduce its list and the lists around that, or the head of its table. */
  leadIns: readonly number[];
  /** Headings, and a tag such as `<rules>` that is still open. */
  headings: readonly number[];
}

export const NO_TITLES: Titles = { leadIns: [], headings: [] };

/** Fences that hold prompts and templates, which an agent obeys like the text around them. */
export const PROSE_FENCES = new Set(["", "text", "txt", "markdown", "md", "xml", "prompt"]);
const DRAWN_BULLET = /^([ \t]*)[•・] ?/gm;
const INTRODUCES = /(?:[:：…][*_]{0,2}|^\*\*[^*]+\*\*)$/;
const FINISHED = /[.!?。！？][*_"”)]{0,3}$/;
/** A line this short that has no full stop is a label. */
const LONGEST_LABEL = 40;
const DEEPEST_FENCE = 3;
/** Below every heading, so that the next heading or tag ends its section. */
const TAG_LEVEL = 7;

/** The titles of each line. */
export function mapTitles(body: string): Titles[] {
  const text = body.replace(DRAWN_BULLET, "$1- ");
  const lines = text.split("\n");
  const blocks = readThroughFences(text, lines, 0);
  const leadIns = mapLeadIns(blocks, lines);
  const levels = new Map(blocks.filter(({ kind }) => kind === "heading").map(({ line, level }) => [line - 1, level]));

  let open: { line: number; level: number }[] = [];
  let headings: number[] = [];
  return lines.map((text, line) => {
    const level = levels.get(line) ?? (text.includes("<") && classifyLine(text) === "tag" ? TAG_LEVEL : 0);
    const titles = { leadIns: leadIns[line] ?? [], headings };
    if (level === 0) return titles;
    const outer = open.filter((each) => each.level < level);
    open = level === TAG_LEVEL && text.includes("</") ? outer : [{ line, level }, ...outer];
    headings = open.map((each) => each.line);
    return { ...titles, headings: outer.map((each) => each.line) };
  });
}

/** A fenced prompt has lists and headings of its own. Fenced code has only comments that look like them. */
function readThroughFences(text: string, lines: readonly string[], depth: number): readonly MarkdownBlock[] {
  return readBlocks(text).flatMap((block) => {
    const isProse = block.kind === "unclosed-fence" || (block.kind === "fence" && PROSE_FENCES.has(block.title));
    if (!isProse || depth === DEEPEST_FENCE) return block;
    const inner = lines.slice(block.line, block.endLine - (block.kind === "fence" ? 1 : 0));
    return readThroughFences(inner.join("\n"), inner, depth + 1).map((each) => ({
      ...each,
      line: each.line + block.line,
      endLine: each.endLine + block.line,
      // A template's headings do not end the section that holds it.
      level: each.kind === "heading" ? TAG_LEVEL : 0,
    }));
  });
}

function mapLeadIns(blocks: readonly MarkdownBlock[], lines: readonly string[]): (readonly number[] | undefined)[] {
  const leadIns = new Array<readonly number[] | undefined>(lines.length);
  blocks.forEach(({ kind, line, endLine }, index) => {
    const outer = leadIns[line - 1] ?? [];
    if (kind === "table") leadIns.fill([line - 1, ...outer], line, endLine);
    const before = blocks[index - 1];
    if (kind !== "list" || before?.kind !== "paragraph") return;
    if (isLeadIn(lines[before.endLine - 1] ?? "")) leadIns.fill([before.endLine - 1, ...outer], line - 1, endLine);
  });
  return leadIns;
}

function isLeadIn(line: string): boolean {
  const words = line.slice(readMarker(line).length).trim();
  if (words.startsWith("</")) return false;
  return INTRODUCES.test(words) || (words.length <= LONGEST_LABEL && !FINISHED.test(words));
}
