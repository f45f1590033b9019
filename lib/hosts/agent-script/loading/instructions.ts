import { diffArrays } from "diff";
import { memoize } from "@/lib/model/base/collections";
import type { Passage } from "@/lib/model/base/text";
import { indentOf, inferIndentStep } from "../editor/spacing";
import { quote } from "../parsing/strings";
import type { Entry, Node, Span } from "../parsing/tree";
import { entryOf, withDescendants } from "../parsing/walk";
import type { Block } from "./blocks";
import { linesOfProse, type ProseLine } from "./prose-text";
import type { Script } from "./script";

/** A stretch of a block's instructions as plain text, and the way back into the file's syntax. */
interface Instruction extends Span {
  passage: Passage;
  /** What must stand in the span for the model to read `text`. */
  encode(text: string): string;
}

/** The `instructions` of a block's `system`, of its `reasoning` and of the block itself, in the order of the file. */
export const instructionEntriesOf = memoize(({ entry }: Block): Entry[] =>
  [entryOf(entry, "system"), entryOf(entry, "reasoning"), entry]
    .flatMap((parent) => entryOf(parent, "instructions") ?? [])
    .sort((a, b) => a.start - b.start),
);

export function readInstructions(script: Script, block: Block): Instruction[] {
  return instructionEntriesOf(block).flatMap((entry) => {
    const holders = withDescendants(entry).filter((node) => node === entry || ["prompt", "value"].includes(node.kind));
    return groupIntoRuns(script, holders).flatMap((run) => quoted(script, run) ?? prose(script, run) ?? []);
  });
}

/** The indentation of the lines that continue `node`'s prose. */
export function findProseIndent(script: Script, node: Node): string {
  const continued = node.value ? linesOfProse(script.text, node.value).slice(1) : [];
  const usual = node.kind === "prompt" ? "  " : inferIndentStep(script);
  return continued.find(hasText)?.prefix ?? indentOf(node) + usual;
}

/** Neighbouring `|` lines are one text, up to a statement or a comment. */
function groupIntoRuns({ text }: Script, nodes: readonly Node[]): Node[][] {
  const runs: Node[][] = [];
  for (const node of nodes) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const isSibling = node.kind === "prompt" && last?.kind === "prompt" && last.indent === node.indent;
    if (run && isSibling && text.slice(last.end, node.start).trim() === "") run.push(node);
    else runs.push([node]);
  }
  return runs;
}

function quoted(script: Script, [node]: readonly Node[]): Instruction | null {
  const value = node?.value;
  if (value?.kind !== "string" || value.text.trim() === "") return null;
  return {
    start: value.start,
    end: value.end,
    passage: buildPassage(script, value.start, value.text, true),
    encode: quote,
  };
}

function prose(script: Script, run: readonly Node[]): Instruction | null {
  const all = run.flatMap((node, index) => {
    if (node.value?.kind !== "prose") return [];
    return [...blankLinesBetween(script, run[index - 1], node), ...linesOfProse(script.text, node.value)];
  });
  const lines = all.slice(all.findIndex(hasText), all.findLastIndex(hasText) + 1);
  const [first, last, holder] = [lines[0], lines.at(-1), run[0]];
  if (!first || !last || !holder) return null;
  return {
    start: first.start,
    end: last.start + last.text.length,
    passage: buildPassage(script, first.start, lines.map((line) => line.text).join("\n"), false),
    encode: (text) => encodeProse(lines, text, lines.slice(1).find(hasText)?.prefix ?? findProseIndent(script, holder)),
  };
}

function blankLinesBetween({ text }: Script, above: Node | undefined, below: Node): ProseLine[] {
  const blanks = above ? text.slice(above.end, below.start).split("\n").slice(1, -1) : [];
  return blanks.map((prefix) => ({ start: below.start, prefix, text: "" }));
}

/** Lines that stay keep their bytes. A new line is laid out like the one that it replaces, or else follows. */
function encodeProse(old: readonly ProseLine[], text: string, secondPrefix: string): string {
  const changes = diffArrays(
    old.map((line) => line.text),
    text.replace(/^\s*\n/, "").split(/\r\n?|\n/),
  );
  const written: string[] = [];
  let replaced: ProseLine[] = [];
  let prefix = secondPrefix;
  let read = 0;

  for (const { added, removed, value } of changes) {
    const originals = added ? replaced : old.slice(read, read + value.length);
    if (!added) read += value.length;
    replaced = removed ? originals : [];
    if (removed) continue;
    for (const [index, line] of value.entries()) {
      // The first line's prefix lies outside the span, and may hold the key.
      const original = originals[index] === old[0] ? undefined : originals[index];
      if (original && hasText(original)) prefix = original.prefix;
      if (written.length === 0) written.push(line);
      else if (original && !added) written.push(original.prefix + line);
      else written.push(line === "" ? prefix.trimEnd() : prefix + line);
    }
  }
  return written.join("\n");
}

function hasText(line: ProseLine): boolean {
  return line.text.trim() !== "";
}

function buildPassage(script: Script, start: number, text: string, folded: boolean): Passage {
  return { path: script.file.path, firstLine: script.locate(start).line, text, folded };
}
