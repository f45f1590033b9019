import type { Node, ParsedTree } from "@/lib/documents/tree";
import { parseYaml } from "@/lib/documents/yaml";
import { lineCounter, positionAt } from "@/lib/model/base/text";

export const FENCE = "---";
const OPENING = /^---\s*\n/;
const KEY_AND_VALUE = /^([A-Za-z_-]+):[ \t]+(\S.*)$/;
const NEEDS_QUOTES = /[{}[\]*&#!|>%@`]|: /;

/** A top-level key. `start` and `end` are offsets in the file that take in its whole lines, without the last break. */
export interface Entry {
  key: string;
  value: unknown;
  /** What is written after the colon. */
  raw: string;
  start: number;
  end: number;
  line: number;
  endLine: number;
}

export interface Frontmatter {
  /** Where the YAML stands in the file; null without both fences. */
  span: { start: number; end: number } | null;
  /** Empty if the YAML does not parse. */
  entries: ReadonlyMap<string, Entry>;
  error: { line: number; message: string; isLimit: boolean } | null;
  /** The first line that is not valid YAML, where the host's second attempt got past it. */
  repairedLine: number | null;
  /** Where the author's closing fence stands, if the host stopped at a `---` before it. */
  intendedEnd: number | null;
  bodyStart: number;
}

/** Reads the head of an agent, a skill or a command the way Claude Code does. */
export function readFrontmatter(text: string): Frontmatter {
  const none = { span: null, entries: new Map(), error: null, repairedLine: null, intendedEnd: null, bodyStart: 0 };
  const start = OPENING.exec(text)?.[0].length;
  // The host stops at the next three dashes, wherever they stand.
  const end = start === undefined ? -1 : text.indexOf(FENCE, start);
  if (start === undefined || end === -1) return none;

  const source = text.slice(start, end);
  const firstLine = positionAt(text, start).line;
  const fenced = { ...none, span: { start, end }, intendedEnd: laterFence(text, end), bodyStart: end + FENCE.length };
  const lineAt = (parsed: string, offset: number): number => firstLine + positionAt(parsed, offset).line - 1;

  const first = readYaml(source);
  if (first.tree) return { ...fenced, entries: listEntries(first.tree, source, start, firstLine) };

  const repaired = source.split("\n").map(repairLine).join("\n");
  const second = repaired === source ? first : readYaml(repaired);
  if (second.tree) {
    const entries = listEntries(second.tree, source, start, firstLine);
    return { ...fenced, entries, repairedLine: lineAt(source, first.fault.at.start) };
  }
  // Quoting a block scalar's header breaks a line that was fine, so the first error is the one to show then.
  const blamesRepair = !second.fault.limit && /^[\w-]+:[ \t]+[|>][+-]?$/m.test(source);
  const { at, cause, limit } = blamesRepair ? first.fault : second.fault;
  const line = lineAt(at.source.text, Math.min(at.start, at.source.text.trimEnd().length));
  return { ...fenced, error: { line, message: limit ?? cause, isLimit: limit !== undefined } };
}

/** One attempt of the host's at a piece of YAML. */
export function readYaml(text: string): ParsedTree {
  return parseYaml({ path: "", text, syntax: "yaml", isPrivate: false }, { isLenient: true });
}

/** The text after the frontmatter, without its leading and trailing blank lines. */
export function extractBody(text: string, { bodyStart }: Frontmatter): { firstLine: number; text: string } {
  const rest = text.slice(bodyStart);
  const firstMark = Math.max(rest.search(/\S/), 0);
  const from = rest.lastIndexOf("\n", firstMark) + 1;
  const lastBreak = rest.indexOf("\n", rest.trimEnd().length);
  const body = rest.trim() === "" ? "" : rest.slice(from, lastBreak === -1 ? undefined : lastBreak);
  return { firstLine: positionAt(text, bodyStart + from).line, text: body };
}

export function stringAt({ entries }: Frontmatter, key: string): string | null {
  const value = entries.get(key)?.value;
  return typeof value === "string" && value !== "" ? value : null;
}

function laterFence(text: string, end: number): number | null {
  if (text[end - 1] === "\n") return null;
  const offset = text.slice(end).search(/\n---[ \t]*(\n|$)/);
  return offset === -1 ? null : end + offset + 1;
}

/** The host's second attempt: quote what looks like trouble, and indent with spaces. */
function repairLine(line: string): string {
  const [, key, value] = KEY_AND_VALUE.exec(line) ?? [];
  if (value === undefined) return line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length));
  if (isQuoted(value) || !NEEDS_QUOTES.test(value) || staysFlow(value)) return line;
  return `${key}: "${value.replace(/[\\"]/g, "\\$&")}"`;
}

export function isQuoted(value: string): boolean {
  return value.length > 1 && ['"', "'"].some((quote) => value.startsWith(quote) && value.endsWith(quote));
}

function staysFlow(value: string): boolean {
  if (!/^[[{]/.test(value)) return false;
  const { tree, fault } = readYaml(value);
  return tree ? tree.kind === "list" && value.endsWith("]") : fault.limit !== undefined;
}

/** The repair keeps every line in its place, so lines lead from the parsed text back to the written one. */
function listEntries(tree: Node, written: string, base: number, firstLine: number): Map<string, Entry> {
  const parsed = tree.source.text;
  const lineOf = lineCounter(parsed);
  const starts = [0];
  for (const line of written.split("\n")) starts.push((starts.at(-1) ?? 0) + line.length + 1);

  const entries = new Map<string, Entry>();
  // A key that is itself a list or a map has no name.
  for (const pair of tree.members.filter(({ key }) => key !== "")) {
    const { key, node } = pair;
    const from = lineOf(pair.start);
    const to = lineOf(pair.start + parsed.slice(pair.start, pair.end).trimEnd().length);
    const [start, end] = [starts[from] ?? 0, (starts[to + 1] ?? 0) - 1];
    const lines = written.slice(start, end);
    const raw = lines.slice(lines.indexOf(":") + 1).trim();
    entries.set(key, {
      key,
      value: node.data,
      raw,
      start: base + start,
      end: base + end,
      line: firstLine + from,
      endLine: firstLine + to,
    });
  }
  return entries;
}
