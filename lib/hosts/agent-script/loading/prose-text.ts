import { blanksAt, lineEndAt, lineStartAt } from "../parsing/lines";
import type { Entry, Expression } from "../parsing/tree";
import { valueIn } from "../parsing/walk";

export interface ProseLine {
  /** Where `text` starts. */
  start: number;
  /** What stands before it on its line: indentation, and perhaps a key and the `|`. */
  prefix: string;
  text: string;
}

/** The lines of prompt text as the model reads them: without the mark, and without their common indentation. */
export function linesOfProse(source: string, prose: Expression): ProseLine[] {
  const afterMark = prose.start + prose.text.length;
  // YAML's `|-` and `|+` mean nothing here, but nobody writes them as text.
  const isChomped = /^[+-]$/.test(source.slice(afterMark, lineEndAt(source, afterMark)).trim());
  const start = afterMark + (isChomped ? 1 : 0) + blanksAt(source, afterMark).length;
  const [first = "", ...rest] = source.slice(start, prose.end).split("\n");
  const margin = rest.reduce(
    (least, line) => (line.trim() === "" ? least : Math.min(least, blanksAt(line, 0).length)),
    Number.POSITIVE_INFINITY,
  );

  const lines = [{ start, prefix: source.slice(lineStartAt(source, start), start), text: first }];
  let lineStart = start + first.length + 1;
  for (const line of rest) {
    const prefix = line.slice(0, margin);
    lines.push({ start: lineStart + prefix.length, prefix, text: line.slice(prefix.length) });
    lineStart += line.length + 1;
  }
  return lines;
}

/** What an entry says, whether as a string or as prose. Empty for any other value. */
export function textIn(source: string, entry: Entry | undefined): string {
  const value = valueIn(entry);
  if (value?.kind === "string") return value.text;
  return [value, ...(entry?.children ?? []).map((child) => child.value)]
    .flatMap((each) => (each?.kind === "prose" ? linesOfProse(source, each) : []))
    .map((line) => line.text)
    .join("\n")
    .trim();
}
