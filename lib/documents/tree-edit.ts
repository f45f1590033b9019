import { createScanner, visit } from "jsonc-parser";
import { isRecord } from "@/lib/model/base/json";
import type { Replacement } from "@/lib/model/changes/edit";
import { type Member, memberOf, type Node, positionOf, type Source, type Spot } from "./tree";
import { listYamlComments } from "./yaml-comments";
import { printYaml } from "./yaml-print";

// Every edit here is cut by offsets. The libraries' own editors print the neighbours again, and can lose comments.

export function replaceSpot({ source, start, end }: Spot, text: string): Replacement {
  return { kind: "replace", path: source.path, start, end, text };
}

function insertAt(source: Source, offset: number, text: string): Replacement {
  return replaceSpot({ source, start: offset, end: offset }, text);
}

export function renameKey({ source, start, keyEnd }: Member, key: string): Replacement {
  return replaceSpot({ source, start, end: keyEnd }, source.syntax === "json" ? JSON.stringify(key) : key);
}

/** Sets the value of a member of `map`, and with `key` renames it too. */
export function replaceMember(map: Node, member: Member, value: unknown, key: string = member.key): Replacement {
  if (map.isBlock) return replaceInBlock(member, key, value);
  return key === member.key ? replaceSpot(member.node, flowText(value)) : replaceSpot(member, pairText(key, value));
}

/** What stands between a key and a value that stays on one line is left alone. Other comments move above the key. */
function replaceInBlock(member: Member, key: string, value: unknown): Replacement {
  const { source, node } = member;
  const indent = indentAt(member);
  const printed = blockText({ [key]: value }, indent);
  const isPlainSwap = key === member.key && node.kind === "scalar" && node.end > node.start && !printed.includes("\n");
  const kept = isPlainSwap ? source.text.slice(member.start, node.start) : "";
  const comments = listYamlComments(source.text.slice(member.start + kept.length, member.end), node.data);
  const entry = isPlainSwap ? kept + printYaml(value) : printed;
  return replaceSpot(member, [...comments, entry].join(`\n${indent}`));
}

/** Sets a value below `map`, and makes the maps on the way to it. */
export function setValue(map: Node, [key = "", ...below]: readonly string[], value: unknown): Replacement[] {
  const member = memberOf(map, key);
  if (member?.node.kind === "map" && below.length > 0) return setValue(member.node, below, value);
  const nested = below.reduceRight((inner, name) => ({ [name]: inner }), value);
  return member ? [replaceMember(map, member, nested)] : addMembers(map, [[key, nested]]);
}

/** At the end, where a permission rule wins. */
export function addMembers(map: Node, pairs: readonly [string, unknown][]): Replacement[] {
  if (pairs.length === 0) return [];
  if (map.isBlock) return [appendToBlock(map, Object.fromEntries(pairs))];
  return appendToFlow(
    map,
    pairs.map(([key, value]) => pairText(key, value)),
  );
}

export function addItems(list: Node, values: readonly unknown[]): Replacement[] {
  return list.isBlock ? [appendToBlock(list, values)] : appendToFlow(list, values.map(flowText));
}

function appendToBlock(node: Node, value: unknown): Replacement {
  const { source } = node;
  // A map that ends where its file starts stands for frontmatter that is not there.
  if (node.end === 0) return insertAt(source, 0, `---\n${blockText(value, "")}\n---\n`);
  const indent = childrenOf(node).length > 0 ? indentAt(node) : "";
  return insertAt(source, findLineEnd(source.text, node.end), `\n${indent}${blockText(value, indent)}`);
}

export function appendToFlow(node: Node, texts: readonly string[]): Replacement[] {
  const { source } = node;
  if (node.end === 0) return [insertAt(source, 0, `{\n  ${texts.join(",\n  ")}\n}\n`)];
  const last = childrenOf(node).at(-1);
  if (!last)
    return [insertAt(source, node.start + 1, node.kind === "map" ? ` ${texts.join(", ")} ` : texts.join(", "))];

  const gap = startsLine(last) ? `\n${indentAt(last)}` : " ";
  const added = gap + texts.join(`,${gap}`);
  const lineEnd = findLineEnd(source.text, last.end);
  const remark = /^[ \t]*(,[ \t]*)?\/\//.exec(source.text.slice(last.end, lineEnd));
  if (!remark || !startsLine(last)) return [insertAt(source, last.end, `,${added}`)];
  // A comment at the end of the line stays with the value that it is about.
  if (remark[1]) return [insertAt(source, lineEnd, `${added},`)];
  return [insertAt(source, last.end, ","), insertAt(source, lineEnd, added)];
}

/** Takes members or items out of `parent`, each with one comma. Comments outside them stay. */
export function removeChildren(parent: Node, leaving: readonly Spot[]): Replacement[] {
  if (parent.isBlock) return leaving.map((child) => removeLines(child, child.end));
  const children = childrenOf(parent);
  const last = children.at(-1);
  const lastKept = children.findLast((child) => !leaving.includes(child));
  // Without a trailing comma before, there is none after: the file may have to stay strict JSON.
  const loose = last && lastKept && leaving.includes(last) && commaAfter(last) === null ? commaAfter(lastKept) : null;
  const cuts = leaving.flatMap(cutsFor);
  if (loose === null) return cuts;
  const { text } = parent.source;
  const gap = /^[ \t]*/.exec(text.slice(loose + 1, findLineEnd(text, loose)))?.[0].length ?? 0;
  const touchesCut = cuts.some(({ start }) => start === loose + 1 + gap);
  return [replaceSpot({ source: parent.source, start: loose, end: loose + 1 + (touchesCut ? gap : 0) }, ""), ...cuts];
}

/** An entry that was commented out, or the heading of a section. */
const IS_ABOUT_OTHERS = /["']\s*:|[{}[\]],?\s*(?:\*\/)?$|([-=#*_~─])\1\1/m;

/** The JSON comments that are about `child`: the prose right above it, and the comment that ends its last line. */
export function removeComments(child: Spot): Replacement[] {
  const { source } = child;
  if (source.syntax !== "json" || !startsLine(child)) return [];
  const lineStart = findLineStart(child);
  let start = lineStart;
  for (const { offset, length } of listComments(source.text).reverse()) {
    const comment = { source, start: offset, end: offset + length };
    const isRightAbove = comment.end < start && /^[ \t]*\n$/.test(source.text.slice(comment.end, start));
    const isAboutIt = !IS_ABOUT_OTHERS.test(source.text.slice(comment.start, comment.end));
    if (isRightAbove && startsLine(comment) && isAboutIt) start = findLineStart(comment);
  }
  const above = start < lineStart ? [replaceSpot({ source, start, end: lineStart }, "")] : [];
  const lineEnd = findLineEnd(source.text, child.end);
  const remark = /^([ \t]*,[ \t]*)?[ \t]*\/\//.exec(source.text.slice(child.end, lineEnd));
  if (!remark) return above;
  const rest = { source, start: child.end + (remark[1]?.length ?? 0), end: Math.min(lineEnd + 1, source.text.length) };
  return [...above, replaceSpot({ source, start: lineStart, end: child.start }, ""), replaceSpot(rest, "")];
}

function listComments(text: string): { offset: number; length: number }[] {
  const comments: { offset: number; length: number }[] = [];
  visit(text, { onComment: (offset, length) => void comments.push({ offset, length }) }, { allowTrailingComma: true });
  return comments;
}

function cutsFor(child: Spot): Replacement[] {
  const { source } = child;
  const comma = commaAfter(child);
  const isCommaNext = comma !== null && source.text.slice(child.end, comma).trim() === "";
  const end = isCommaNext ? comma + 1 : child.end;
  const rest = source.text.slice(end, findLineEnd(source.text, end));
  const apart = comma === null || isCommaNext ? [] : [replaceSpot({ source, start: comma, end: comma + 1 }, "")];
  if (startsLine(child) && rest.trim() === "") return [removeLines(child, end), ...apart];
  const spaces = isCommaNext ? rest.length - rest.trimStart().length : 0;
  return [replaceSpot({ ...child, end: end + spaces }, ""), ...apart];
}

function removeLines(child: Spot, end: number): Replacement {
  const { source } = child;
  const stop = Math.min(findLineEnd(source.text, end) + 1, source.text.length);
  return replaceSpot({ source, start: findLineStart(child), end: stop }, "");
}

function commaAfter({ source, end }: Spot): number | null {
  const scanner = createScanner(source.text, true);
  scanner.setPosition(end);
  scanner.scan();
  return source.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : null;
}

export function childrenOf(node: Node): Spot[] {
  return node.kind === "map" ? node.members : node.items;
}

export function findLineStart(spot: Spot): number {
  return spot.start - positionOf(spot).column + 1;
}

function findLineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

export function startsLine(spot: Spot): boolean {
  return spot.source.text.slice(findLineStart(spot), spot.start).trim() === "";
}

function indentAt(spot: Spot): string {
  return spot.source.text.slice(findLineStart(spot), spot.start).replace(/\S/g, " ");
}

function blockText(value: unknown, indent: string): string {
  return printYaml(value).replaceAll("\n", `\n${indent}`);
}

/** JSON on one line, which is YAML too. */
function flowText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flowText).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, inner]) => pairText(key, inner))
    .join(", ")} }`;
}

function pairText(key: string, value: unknown): string {
  return `${JSON.stringify(key)}: ${flowText(value)}`;
}
