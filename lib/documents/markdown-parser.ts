import type { MarkdownIt, StateBlock, Token } from "markdown-it";

// A model reads a prompt as it stands, and no renderer ever corrects its author. So where CommonMark would hide text
// that was plainly meant, these rules depart from it.

const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})\s*([\w+#-]*)/;

let parser: MarkdownIt | undefined;

/** The block tokens of a text. Inline markup is left unparsed. */
export function parseBlocks(text: string): Token[] {
  parser ??= createParser();
  // Lines are counted by "\n" alone, as everywhere else.
  return parser.parse(text.replace(/\r(?!\n)/g, " "), {});
}

function createParser(): MarkdownIt {
  // Only now, since it decodes its tables as it loads and `usage` may read no Markdown.
  const markdownIt: typeof import("markdown-it").default = require("markdown-it");
  // With HTML off, as it is by default, a tag such as <rules> hides nothing. A "---" under a line is a divider.
  const created = markdownIt().disable(["lheading", "reference"]);
  created.core.ruler.enableOnly(["normalize", "block"]);
  created.block.ruler.at("code", readIndented, { alt: ["paragraph"] });
  created.block.ruler.at("fence", readFence, { alt: ["paragraph", "blockquote", "list"] });
  created.block.ruler.at("paragraph", readParagraph);
  created.block.State = class extends created.block.State {
    // markdown-it's own tokens define each of their fields by a call, which takes half of a parse.
    override push(type: string, _tag: string, nesting: number): Token {
      const level = this.level + Math.min(nesting, 0);
      const token = { type, level, map: null, markup: "", info: "", content: "", hidden: false } as Token;
      this.level += nesting;
      this.tokens.push(token);
      return token;
    }
  };
  return created;
}

/** Indented text is not code. It holds blocks like any other. */
function readIndented(state: StateBlock, start: number, end: number, isProbe: boolean): boolean {
  const outer = state.blkIndent;
  const indent = state.sCount[start] ?? 0;
  if (indent - outer < 4) return false;
  if (isProbe) return true;
  state.blkIndent = indent;
  state.md.block.tokenize(state, start, end);
  state.blkIndent = outer;
  return true;
}

/** A fence closes at any indentation, and may hold others: an opening one gives itself away by its language. */
function readFence(state: StateBlock, start: number, end: number, isProbe: boolean): boolean {
  const opening = matchFence(state, start);
  if (!opening || isProbe) return opening !== null;
  const open = [opening.marks];
  let firstInner: number | undefined;
  for (state.line = start + 1; state.line < end && open.length > 0; state.line++) {
    const inner = matchFence(state, state.line);
    if (!inner?.marks.startsWith(open.at(-1) ?? "")) continue;
    if (inner.language === "") {
      open.pop();
      continue;
    }
    firstInner ??= state.line;
    if (state.env.isUnbalanced) break;
    open.push(inner.marks);
  }
  if (open.length > 0) {
    // One that was left open ends where the next begins. The text is searched to its end only once.
    state.line = firstInner ?? end;
    state.env.isUnbalanced = true;
  }
  const token = state.push(open.length === 0 ? "fence" : "unclosed_fence", "code", 0);
  token.info = opening.language;
  token.map = [start, state.line];
  return true;
}

function matchFence(
  { src, bMarks, tShift, eMarks }: StateBlock,
  line: number,
): { marks: string; language: string } | null {
  const start = (bMarks[line] ?? 0) + (tShift[line] ?? 0);
  if (src[start] !== "`" && src[start] !== "~") return null;
  const [, marks, language = ""] = FENCE.exec(src.slice(start, eMarks[line])) ?? [];
  return marks === undefined ? null : { marks, language: language.toLowerCase() };
}

/** Any other block ends a paragraph, however far it is indented. */
function readParagraph(state: StateBlock, start: number, end: number): boolean {
  const others = state.md.block.ruler.getRules("paragraph");
  let line = start + 1;
  while (line < end && !state.isEmpty(line) && !others.some((starts) => starts(state, line, end, true))) line++;
  state.push("paragraph_open", "p", 0).map = [start, line];
  state.line = line;
  return true;
}
