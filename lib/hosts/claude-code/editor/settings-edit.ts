import { type JSONPath, type Node, parseTree } from "jsonc-parser";
import { z } from "zod";
import { findDifference } from "@/lib/documents/difference";
import { describeProblem, StocktakeError } from "@/lib/model/base/errors";
import { parseJson } from "@/lib/model/base/json";
import type { Edit } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";

/** `append` adds to the list at `path`. Missing parents are created, and removing what is not there does nothing. */
export type SettingsChange =
  { kind: "set" | "append"; path: JSONPath; value: unknown } | { kind: "remove"; path: JSONPath };

/** The edit that makes `changes`, in order, and leaves every other byte alone. None if nothing would change. */
export function editSettings(file: string, changes: readonly SettingsChange[], disk: Disk): Edit[] {
  const read = disk.read(file, LIMITS.settingsBytes);
  if (!read.ok && read.reason !== "missing") throw new StocktakeError("refused", `${file}: ${read.message}`);
  const before = read.ok ? read.text : "";
  const start = before.trim() === "" ? "{}\n" : before;
  const parsed = parseJson({ path: file, text: start }, z.looseObject({}));
  if (!parsed.ok)
    throw new StocktakeError("refused", `${describeProblem(parsed.problem)} It was left alone. Mend it and try again.`);

  const after = changes.reduce((text, change) => applyChange(file, text, change), start);
  if (after === start) return [];
  return [read.ok ? findDifference(file, before, after) : { kind: "create", path: file, text: after }];
}

/** jsonc-parser's own `modify` reformats the neighbours of what it changes, so only its tree is used. */
function applyChange(file: string, text: string, change: SettingsChange): string {
  const tree = parseTree(text);
  const nodeAt = (path: JSONPath): Node | undefined => path.reduce(childOf, tree);
  const node = nodeAt(change.path);
  if (change.kind === "remove")
    return node ? without(text, node.parent?.type === "property" ? node.parent : node) : text;

  const value = change.kind === "append" ? [change.value] : change.value;
  if (node && (change.kind === "set" || node.type === "null")) {
    return text.slice(0, node.offset) + print(value, text, indentAt(text, node.offset)) + text.slice(endOf(node));
  }
  if (node?.type === "array") return withChild(text, node, "", change.value);

  const [parentPath, key] = [change.path.slice(0, -1), change.path.at(-1)];
  const parent = nodeAt(parentPath);
  if (node || typeof key !== "string" || (parent && parent.type !== "object" && parent.type !== "null")) {
    const where = (node ? change.path : parentPath).join(".");
    throw new StocktakeError(
      "refused",
      `${file}: "${where}" has an unexpected shape. It was left alone. Mend it and try again.`,
    );
  }
  if (parent?.type === "object") return withChild(text, parent, `${JSON.stringify(key)}: `, value);
  return applyChange(file, text, { kind: "set", path: parentPath, value: { [key]: value } });
}

/** Of two equal keys the last counts, as it does for the host. */
function childOf(node: Node | undefined, step: string | number): Node | undefined {
  if (node?.type === "array") return typeof step === "number" ? node.children?.[step] : undefined;
  return node?.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
}

function withChild(text: string, parent: Node, label: string, value: unknown): string {
  const last = parent.children?.at(-1);
  const outer = indentAt(text, parent.offset);
  if (!last) {
    const inner = outer + indentUnitOf(text);
    const child = `\n${inner}${label}${print(value, text, inner)}\n${outer}`;
    return text.slice(0, parent.offset + 1) + child + text.slice(endOf(parent) - 1);
  }
  const indent = indentAt(text, last.offset);
  const isOneLine = !text.slice(parent.offset, last.offset).includes("\n");
  const child = isOneLine ? ` ${label}${JSON.stringify(value)}` : `\n${indent}${label}${print(value, text, indent)}`;
  return `${text.slice(0, endOf(last))},${child}${text.slice(endOf(last))}`;
}

function without(text: string, child: Node): string {
  const parent = child.parent ?? child;
  const siblings = parent.children ?? [];
  const index = siblings.indexOf(child);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  if (previous) return text.slice(0, endOf(previous)) + text.slice(endOf(child));
  if (next) return text.slice(0, child.offset) + text.slice(next.offset);
  return text.slice(0, parent.offset + 1) + text.slice(endOf(parent) - 1);
}

function print(value: unknown, text: string, indent: string): string {
  return JSON.stringify(value, null, indentUnitOf(text)).replaceAll("\n", `\n${indent}`);
}

function indentUnitOf(text: string): string {
  return /\n([ \t]+)"/.exec(text)?.[1] ?? "  ";
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
