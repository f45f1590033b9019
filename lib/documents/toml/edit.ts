import { isDeepStrictEqual as isEqual } from "node:util";
import { refusal } from "@/lib/model/base/errors";
import { isRecord } from "@/lib/model/base/json";
import { childOf, lineOf, type Node } from "../tree";
import { locateStatements, parseToml, splitString } from "./parse";
import { type Statement, startsWith } from "./statements";

export interface TomlFile {
  path: string;
  text: string;
}

type Path = readonly string[];

export function requireTree(file: TomlFile): Node {
  const { tree, fault } = parseToml(file);
  if (tree) return tree;
  throw refusal(`${file.path}:${lineOf(fault.at)}: ${fault.cause}. It was left alone. Mend it and try again.`);
}

export function findNode(tree: Node, path: Path): Node | undefined {
  return path.reduce<Node | undefined>(childOf, tree);
}

/** The file's text with a string set. It keeps its quotes where it can, and its untouched lines their spelling. */
export function setString(file: TomlFile, path: Path, value: string): string {
  const node = findNode(requireTree(file), path);
  const spellings = [...(typeof node?.data === "string" ? respell(node, value) : []), spellString(value)];
  const texts = spellings.map((spelt) => putValue(file.text, path, spelt));
  return pickSound(file, path, value, texts);
}

/** The file's text without a value or a table. Comments within it go too, and those around it stay. */
export function removeValue(file: TomlFile, path: Path): string {
  return pickSound(file, path, undefined, [findStretches(file.text, path).reduceRight(cutStatement, file.text)]);
}

/** Where a value or a table is written. Statements that follow one another are one stretch. */
export function findStretches(text: string, path: Path): Statement[] {
  const stretches: Statement[] = [];
  let open: Statement | null = null;
  for (const statement of locateStatements(text)) {
    if (!startsWith(statement.path, path)) open = null;
    else if (open) open.end = Math.max(open.end, statement.end);
    else {
      open = { ...statement };
      stretches.push(open);
    }
  }
  return stretches;
}

/** The first of `texts` that parses, has `value` at `path`, and is the same as the file everywhere else. */
export function pickSound(file: TomlFile, path: Path, value: unknown, texts: readonly string[]): string {
  const rest = dropPath(requireTree(file).data, path);
  const sound = texts.find((text) => {
    const { tree } = parseToml({ path: file.path, text });
    return tree && isEqual(findNode(tree, path)?.data, value) && isEqual(dropPath(tree.data, path), rest);
  });
  if (sound !== undefined) return sound;
  throw refusal(`${file.path}: "${path.join(".")}" cannot be changed without touching the rest. Change it by hand.`);
}

/** Tables that this leaves empty go too, since one without a header exists only through what it holds. */
function dropPath(data: unknown, [key = "", ...below]: Path): unknown {
  if (!isRecord(data)) return data;
  const { [key]: inner, ...others } = data;
  const left = below.length > 0 ? dropPath(inner, below) : undefined;
  if (left !== undefined) return { ...others, [key]: left };
  return Object.keys(others).length > 0 ? others : undefined;
}

/** Replaces a value, or adds it to the nearest table that is written out. Unchecked. */
export function putValue(text: string, path: Path, spelt: string): string {
  const statements = locateStatements(text);
  const splice = (start: number, end: number, added: string): string => text.slice(0, start) + added + text.slice(end);
  const [table] = statements
    .filter((each) => startsWith(path, each.path))
    .sort((a, b) => b.path.length - a.path.length);
  if (table?.valueStart != null && table.path.length === path.length) return splice(table.valueStart, table.end, spelt);

  const keys = path.slice(table?.path.length ?? 0).map((key) => (/^[\w-]+$/.test(key) ? key : spellString(key)));
  const pair = `${keys.join(".")} = ${spelt}`;
  if (table?.valueStart != null) {
    const hasOthers = statements.some(({ start }) => start > table.start && start < table.end);
    return splice(table.valueStart + 1, table.valueStart + 1, ` ${pair}${hasOthers ? "," : " "}`);
  }
  const [first] = statements;
  // Behind its fellows with the same dotted start, so that the order of the tables stays.
  const fellow = keys.length > 1 ? statements.findLast((each) => startsWith(each.path, path.slice(0, -1))) : undefined;
  const previous = fellow ?? table ?? (first?.valueStart == null ? undefined : first);
  if (!previous) return `${pair}\n${text}`;
  const end = findLineEnd(text, previous.end);
  return splice(end, end, `\n${pair}`);
}

export function findLineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

function cutStatement(text: string, { start, end, valueStart, isInline }: Statement): string {
  if (isInline) {
    const [before, after] = [text.slice(0, start), text.slice(end)];
    return /^\s*,/.test(after) ? before + after.replace(/^\s*,[ \t]*/, "") : before.replace(/,[ \t]*$/, "") + after;
  }
  const [before, after] = [text.slice(0, start).replace(/[ \t]+$/, ""), text.slice(findLineEnd(text, end) + 1)];
  // A table takes one of the blank lines around it along.
  return (valueStart === null && /^(\n|$)/.test(after) ? before.replace(/\n\n$/, "\n") : before) + after;
}

function respell(node: Node, value: string): string[] {
  const { opening, quote, lines } = splitString(node);
  if (quote.startsWith("'")) return [opening + value + quote, ...(quote.length > 1 ? [spellBlock(value)] : [])];
  if (quote.length === 1) return [];
  const meant = node.written.split("\n");
  const known = new Map(meant.length === lines.length ? meant.map((line, index) => [line, lines[index]]) : []);
  const kept = value.split("\n").map((line) => known.get(line) ?? escapeInBlock(line));
  return [opening + kept.join("\n") + quote, spellBlock(value)];
}

/** A file of plain keys with text. It needs no parser, so the rules' examples can be written at every start. */
export function printStrings(values: Readonly<Record<string, unknown>>): string {
  return Object.entries(values)
    .map(([key, value]) => `${key} = ${spellString(String(value))}\n`)
    .join("");
}

function spellString(value: string): string {
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}

function spellBlock(value: string): string {
  return `"""\n${value.split("\n").map(escapeInBlock).join("\n")}"""`;
}

/** Between three quotes, only a third quote in a row needs its backslash. */
function escapeInBlock(line: string): string {
  const escaped = spellString(line).slice(1, -1);
  return escaped.replace(/\\./g, (pair) => ({ '\\"': '"', "\\t": "\t" })[pair] ?? pair).replaceAll('"""', '""\\"');
}
