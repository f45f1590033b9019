import { childOf } from "@/lib/documents/tree";
import { FIELDS } from "../catalog/catalog";
import { FENCE, isQuoted, readYaml } from "../parsing/frontmatter";
import { textEntry } from "./frontmatter-edit";
import { PROSE_KEYS } from "./repair-doubts";

const KEY = /^([ \t]*)([A-Za-z_][\w-]*):(.*)$/;
/** Labels within a description's examples, which look like keys. */
const SPEAKER = /^(context|user|assistant|examples?|commentary|note)$/i;

/** One key with all that its author meant to be its value. */
interface Segment {
  key: string;
  lines: string[];
}

/**
 * Rewrites broken frontmatter as its author meant it, leaving the sound entries as they are.
 * `rest` is what turned out to be the body, where the closing fence was forgotten. Null where an entry is past mending.
 */
export function mendYaml(source: string): { yaml: string; rest: string } | null {
  const lines = source.replace(/\n$/, "").split("\n");
  const end = endOfKeys(lines);
  const segments = splitSegments(lines.slice(0, end));
  const mended = segments.map((segment) => mendSegment(segment, source.includes("&")));
  return mended.includes(null) ? null : { yaml: `${mended.join("\n")}\n`, rest: lines.slice(end).join("\n") };
}

/** The first line that is body text, or the blank lines and headings before it. */
function endOfKeys(lines: readonly string[]): number {
  let end = 0;
  let inProse = false;
  let inExample = false;
  for (const [index, line] of lines.entries()) {
    const key = KEY.exec(line)?.[2]?.toLowerCase();
    const isBlankOrComment = line.trim() === "" || line.startsWith("#");
    if (key !== undefined && !inExample && !SPEAKER.test(key) && /^\S/.test(line)) inProse = PROSE_KEYS.includes(key);
    else if (!isBlankOrComment && !inExample && key === undefined && /^[^\s\]}-]/.test(line)) {
      const followsHeading = lines.slice(end, index).some((each) => each.startsWith("#"));
      if (!inProse || followsHeading || /^You are /.test(line)) return end;
    }
    inExample = isInExampleAfter(line, inExample);
    if (!isBlankOrComment) end = index + 1;
  }
  return lines.length;
}

function isInExampleAfter(line: string, wasInside: boolean): boolean {
  const [opened, closed] = [line.lastIndexOf("<example>"), line.lastIndexOf("</example>")];
  return opened === closed ? wasInside : opened > closed;
}

function splitSegments(lines: readonly string[]): Segment[] {
  const segments: Segment[] = [];
  let inExample = false;
  for (const line of lines) {
    const current = segments.at(-1);
    const [, indent, key = "", value = ""] = KEY.exec(line) ?? [];
    const isField = FIELDS.some((field) => field === key);
    const opensBlock = /^[^:]*:\s*([|>][+-]?\s*)?$/.test(current?.lines[0] ?? "a: b");
    const isOwnKey =
      indent === "" ? isField || (!inExample && !SPEAKER.test(key) && /^(\s|$)/.test(value)) : isField && !opensBlock;
    if (isOwnKey) segments.push({ key, lines: [`${key}:${value.replace(/^[\u00a0\u3000]+|^(?=\S)/, " ")}`] });
    else if (line.startsWith("#") && !inExample) segments.push({ key: "", lines: [line] });
    else if (current) current.lines.push(line);
    else segments.push({ key: "", lines: [line] });
    inExample = isInExampleAfter(line, inExample && !isOwnKey);
  }
  return segments;
}

function mendSegment({ key, lines }: Segment, mayHaveAnchors: boolean): string | null {
  const written = lines.map((line) => line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length))).join("\n");
  if (key === "") return written.replace(/-{3,}/g, "--");
  const trailingBlanks = written.slice(written.trimEnd().length).replace(/[^\n]/g, "");
  const raw = written.slice(key.length + 1).trim();
  if (mayHaveAnchors && /^\*[\w-]+$/.test(raw)) return written;

  const value = readSoleValue(written, key);
  if (value !== undefined && !written.includes(FENCE)) return written;
  const closed = `${written.trimEnd()}]`;
  const isProse = PROSE_KEYS.includes(key.toLowerCase());
  if (!isProse && Array.isArray(readSoleValue(closed, key))) return closed + trailingBlanks;
  // Made into text, a broken list or map would load as something else.
  if (!isProse && typeof value !== "string" && /\n|^["'[{]/.test(raw)) return null;
  return textEntry(key, typeof value === "string" ? value.trimEnd() : intendedText(raw), true) + trailingBlanks;
}

function readSoleValue(source: string, key: string): unknown {
  const { tree } = readYaml(`${source}\n`);
  return tree?.members.length === 1 ? childOf(tree, key)?.data : undefined;
}

function intendedText(raw: string): string {
  const [first = "", ...more] = unquoted(raw).split("\n");
  const indent = more.reduce(
    (least, line) => (line.trim() === "" ? least : Math.min(least, line.search(/\S/))),
    Infinity,
  );
  const opening = /^[|>][+-]?\s*$/.test(first) ? [] : [first];
  return [...opening, ...more.map((line) => line.slice(indent))]
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();
}

function unquoted(raw: string): string {
  const quote = /^["']/.exec(raw)?.[0];
  if (quote === undefined) return raw;
  const isUnclosed = raw.lastIndexOf(quote) === 0;
  if (!isUnclosed && !isQuoted(raw)) return raw;
  const inner = raw.slice(1, isUnclosed ? undefined : -1);
  return quote === '"' ? inner.replace(/\\(["\\])/g, "$1") : inner.replaceAll("''", "'");
}
