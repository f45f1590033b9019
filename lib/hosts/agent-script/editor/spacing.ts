import type { Replacement } from "@/lib/model/changes/edit";
import type { Script } from "../loading/script";
import { lastStartingBy, lineEndAt, lineStartAt } from "../parsing/lines";
import type { Node, Span } from "../parsing/tree";
import { ancestorsOf, endOf } from "../parsing/walk";

const USUAL_STEP = "    ";

export function replace(script: Script, { start, end }: Span, text: string): Replacement {
  return { kind: "replace", path: script.file.path, start, end, text };
}

/** New lines below the one that holds `offset`. */
export function insertBelow(script: Script, offset: number, lines: readonly string[]): Replacement {
  const end = lineEndAt(script.text, offset);
  return replace(script, { start: end, end }, lines.map((line) => `\n${line}`).join(""));
}

export function removeLines(script: Script, { start, end }: Span): Replacement {
  const { text } = script;
  return replace(script, { start: lineStartAt(text, start), end: Math.min(lineEndAt(text, end) + 1, text.length) }, "");
}

/** The whole lines of a node and all beneath it, with the comments that touch it above or are indented below. */
export function findExtent(script: Script, node: Node): Span {
  const { text, comments } = script;
  const indent = indentOf(node);
  let start = lineStartAt(text, node.start);
  let end = lineEndAt(text, endOf(node));

  // The comments above the first block are the file's own.
  for (let index = node === script.nodes[0] ? -1 : lastStartingBy(comments, start); index >= 0; index--) {
    const comment = comments[index];
    if (comment?.end !== start - 1 || text.slice(lineStartAt(text, comment.start), comment.start) !== indent) break;
    start = comment.start - indent.length;
  }
  for (let index = lastStartingBy(comments, end) + 1; index < comments.length; index++) {
    const comment = comments[index];
    if (!comment || text.slice(end, comment.start).trim() !== "") break;
    if (comment.start - lineStartAt(text, comment.start) <= indent.length) break;
    end = comment.end;
  }
  return { start, end };
}

export function indentOf(node: Node): string {
  return [node, ...ancestorsOf(node)].find((each) => each.indent !== null)?.indent ?? "";
}

/** The indentation that a new last child of `node` takes. */
export function findInnerIndent(script: Script, node: Node): string {
  return node.children.at(-1)?.indent ?? indentOf(node) + inferIndentStep(script);
}

/** One level of indentation, as this file writes it. */
export function inferIndentStep({ nodes }: Script): string {
  return nodes.find((node) => node.parent && node.indent)?.indent ?? USUAL_STEP;
}
