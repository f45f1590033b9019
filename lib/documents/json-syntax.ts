import { visit } from "jsonc-parser";
import { refusal } from "@/lib/model/base/errors";
import { isRecord } from "@/lib/model/base/json";
import { applyReplacements, type Replacement } from "@/lib/model/changes/edit";
import { changeJson, type JsonPath } from "./json-change";
import { parseJsonc } from "./jsonc";
import type { SettingsSyntax } from "./reversal";
import { childOf, lineOf, memberOf, type Node, type Spot } from "./tree";
import { appendToFlow, childrenOf, findLineStart, replaceSpot, startsLine } from "./tree-edit";

/** What is put back is cut from the earlier text, so it keeps its comments, its layout and its place. */
export const jsonSyntax: SettingsSyntax = {
  read(file, text): Record<string, unknown> {
    const { data } = parse(file, text);
    return isRecord(data) ? data : {};
  },

  reverse(file, text, move, before): string {
    if (move.kind === "remove") return changeJson(file, text, move);
    if (move.kind === "make") return changeJson(file, text, { ...move, kind: "set" });
    const today = text.trim() === "" ? "{}\n" : text;
    const [node, earlier] = [nodeAt(parse(file, today), move.path), parse(file, before)];
    const original = move.kind === "reset" ? nodeAt(earlier, move.from) : entryAt(earlier, move.from);
    if (!node || !original) throw refusal(`${file} has an unexpected shape at "${move.path.join(".")}".`);
    if (move.kind === "restore") return applyReplacements(today, restore(node, original, move.behind));
    if (listComments(node).some((comment) => !cut(original).includes(comment)))
      throw refusal(`${file}:${lineOf(node)}: Undoing would lose a comment in this value. Move it out, and try again.`);
    return applyReplacements(today, [replaceSpot(node, cut(original))]);
  },

  prune(file, text, path): string {
    if (path.length === 0) return isHollow(text) ? "" : text;
    const node = nodeAt(parse(file, text), path);
    return node && isHollow(cut(node)) ? changeJson(file, text, { kind: "remove", path }) : text;
  },
};

function restore(parent: Node, original: Spot, behind: string | number | null): Replacement[] {
  const children = childrenOf(parent);
  const previous = behind === null ? undefined : entryAt(parent, [behind]);
  const { text } = parent.source;
  const neighbour = previous ?? children[0];
  const isOnOwnLine = startsLine(neighbour ?? original);
  const remarks = findRemarksAbove(original);
  // An edit may have left the comment behind.
  const isRemarkLost = remarks !== "" && !text.includes(remarks.trim());
  const entry = (isRemarkLost ? remarks : "") + cut(original);
  if (previous) {
    const count = children.indexOf(previous) + 1;
    const upToPrevious = { ...parent, members: parent.members.slice(0, count), items: parent.items.slice(0, count) };
    return appendToFlow(upToPrevious, [entry]);
  }
  const opening = { source: parent.source, start: parent.start + 1, end: parent.start + 1 };
  const gap = isOnOwnLine ? `\n${findIndent(neighbour ?? original)}` : "";
  if (neighbour) return [replaceSpot(opening, `${gap}${entry},${isOnOwnLine ? "" : " "}`)];
  const closingGap = isOnOwnLine && !cut(parent).includes("\n") ? `\n${findIndent(parent)}` : "";
  return [replaceSpot(opening, gap + entry + closingGap)];
}

function listComments(node: Node): string[] {
  const [text, comments] = [cut(node), [] as string[]];
  visit(text, { onComment: (start, length) => void comments.push(text.slice(start, start + length)) });
  return comments;
}

/** The lines of comment right above an entry, up to where the entry starts. */
function findRemarksAbove(entry: Spot): string {
  if (!startsLine(entry)) return "";
  const lines = entry.source.text.slice(0, entry.start).split("\n");
  const first = lines.findLastIndex((line, index) => index < lines.length - 1 && !/^\s*(\/\/|\/?\*)/.test(line)) + 1;
  const remarks = lines.slice(first).join("\n").trimStart();
  return /^(?:\/\/.*\n\s*|\/\*(?:(?!\*\/)[\s\S])*\*\/\s*)+$/.test(remarks) ? remarks : "";
}

function parse(file: string, text: string): Node {
  const { tree, fault } = parseJsonc({ path: file, text, syntax: "json", isPrivate: false });
  if (fault) throw refusal(`${file}:${lineOf(fault.at)}: ${fault.cause}. It was left alone. Mend it and try again.`);
  return tree;
}

function nodeAt(tree: Node, path: JsonPath): Node | undefined {
  let node: Node | undefined = tree;
  for (const step of path) node = typeof step === "number" ? node?.items[step] : childOf(node, step);
  return node;
}

/** An item, or a member with its key. */
function entryAt(tree: Node, path: JsonPath): Spot | undefined {
  const key = path.at(-1);
  return typeof key === "string" ? memberOf(nodeAt(tree, path.slice(0, -1)), key) : nodeAt(tree, path);
}

function cut({ source, start, end }: Spot): string {
  return source.text.slice(start, end);
}

function findIndent(spot: Spot): string {
  return /^[ \t]*/.exec(spot.source.text.slice(findLineStart(spot), spot.start))?.[0] ?? "";
}

function isHollow(text: string): boolean {
  return /^\s*[[{]\s*[\]}]\s*$/.test(text);
}
