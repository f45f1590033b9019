import { LIMITS } from "@/lib/model/scanning/limits";
import { TOO_DEEP } from "./expression";
import { blanksAt, lineEndAt, lineStartAt, measureIndent } from "./lines";
import { misplacement } from "./placement";
import { parseLine, parseResumedProse } from "./statement";
import { commentAt, Tokens } from "./tokens";
import type { Node, SyntaxProblem, Tree } from "./tree";
import { withDescendants } from "./walk";

/** A line that can still take children. */
interface Open {
  node: Node;
  width: number;
}

/** Never throws: what cannot be read becomes a problem, and reading resumes on the next line. */
export function parse(text: string): Tree {
  const tree: Tree = { text, top: [], nodes: [], comments: [], problems: [] };
  const open: Open[] = [];
  let isTooDeep = false;

  for (let lineStart = 0; lineStart < text.length; ) {
    const indent = blanksAt(text, lineStart);
    const start = lineStart + indent.length;
    const lineEnd = lineEndAt(text, start);
    lineStart = lineEnd + 1;
    if (text[start] === "#") tree.comments.push(commentAt(text, start));
    if (text[start] === "#" || text.slice(start, lineEnd).trim() === "") continue;

    const width = measureIndent(indent);
    while ((open.at(-1)?.width ?? -1) >= width) open.pop();
    if (open.length >= LIMITS.nesting) {
      if (!isTooDeep) tree.problems.push({ start, message: TOO_DEEP });
      isTooDeep = true;
      continue;
    }
    isTooDeep = false;
    const { node, next } = readLine(tree, start, indent, open.at(-1));
    open.push({ node, width });
    lineStart = Math.max(lineStart, next);
  }
  tree.problems.sort((a, b) => a.start - b.start);
  return tree;
}

function readLine(tree: Tree, start: number, indent: string, above: Open | undefined): { node: Node; next: number } {
  const { text, problems } = tree;
  const isProse = above?.node.value?.kind === "prose";
  const tokens = new Tokens(text, isProse ? lineEndAt(text, start) : start);
  const report = (problem: SyntaxProblem): void => void problems.push(problem);
  const reading = { tokens, width: isProse ? above.width : measureIndent(indent), depth: 0, report };
  const node = isProse ? parseResumedProse(reading, start) : parseLine(reading);
  node.indent = indent;
  node.parent = above?.node ?? null;

  const siblings = above?.node.children ?? tree.top;
  const misplaced = isProse ? null : misplacement(node, siblings.at(-1));
  if (misplaced) tokens.note(misplaced, start);
  if (tokens.problem) problems.push(tokens.problem);

  const next = resumeAfter(tokens, start);
  siblings.push(node);
  for (const each of withDescendants(node)) tree.nodes.push(each);
  for (const comment of tokens.comments) if (comment.start < next) tree.comments.push(comment);
  return { node, next };
}

/** A line that an unclosed bracket ran into is read again, as the line that it was meant to be. */
function resumeAfter({ text, stoppedAt, current, taken }: Tokens, start: number): number {
  const last = (stoppedAt ?? current).start;
  const lastLine = lineStartAt(text, last);
  return stoppedAt && lastLine > start && lastLine > taken ? lastLine : lineEndAt(text, last) + 1;
}
