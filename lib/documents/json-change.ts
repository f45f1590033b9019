import { refusal, type StocktakeError } from "@/lib/model/base/errors";
import { applyReplacements, type Replacement } from "@/lib/model/changes/edit";
import { parseJsonc } from "./jsonc";
import { childOf, memberOf, type Node, type Spot } from "./tree";
import { appendToFlow, childrenOf, findLineStart, removeChildren, replaceSpot, startsLine } from "./tree-edit";

export type JsonPath = (string | number)[];

/** `append` adds to the list at `path`. Missing parents are created, and removing what is not there does nothing. */
export type JsonChange =
  { kind: "set" | "append"; path: JsonPath; value: unknown } | { kind: "remove"; path: JsonPath };

/** Makes a change in a file of JSON or JSONC. New values are indented like the file, as programs write settings. */
export function changeJson(file: string, text: string, change: JsonChange): string {
  const { tree, fault } = parseJsonc({ path: file, text, syntax: "json", isPrivate: false });
  if (fault) throw refuse(file, fault.cause);
  return applyReplacements(text, planChange(tree, change));
}

function planChange(tree: Node, change: JsonChange): Replacement[] {
  const [parentPath, key = ""] = [change.path.slice(0, -1), change.path.at(-1)];
  const parent = parentPath.reduce(stepInto, tree);
  const node = stepInto(parent, key);
  if (change.kind === "remove") return parent && node ? remove(parent, memberOf(parent, String(key)) ?? node) : [];

  const value = change.kind === "append" ? [change.value] : change.value;
  if (node && (change.kind === "set" || node.data === null)) return [replaceSpot(node, print(value, node))];
  if (node?.kind === "list") return append(node, "", change.value);
  if (!node && typeof key === "string") {
    if (parent?.kind === "map") return append(parent, `${JSON.stringify(key)}: `, value);
    if (!parent || parent.data === null)
      return planChange(tree, { kind: "set", path: parentPath, value: { [key]: value } });
  }
  throw refuse(tree.source.path, `"${(node ? change.path : parentPath).join(".")}" has an unexpected shape`);
}

function stepInto(node: Node | undefined, step: string | number): Node | undefined {
  return typeof step === "number" ? node?.items[step] : childOf(node, step);
}

function append(parent: Node, label: string, value: unknown): Replacement[] {
  const last = childrenOf(parent).at(-1);
  if (last) return appendToFlow(parent, [label + (startsLine(last) ? print(value, last) : JSON.stringify(value))]);
  const unit = findIndentUnit(parent);
  const child = `\n${findIndent(parent)}${unit}${label}${print(value, parent).replaceAll("\n", `\n${unit}`)}`;
  const text = parent.source.text.slice(parent.start, parent.end);
  const [opening, closing] = text === "" ? ["{", "}\n"] : [text.slice(0, -1).trimEnd(), text.slice(-1)];
  return [replaceSpot(parent, `${opening}${child}\n${findIndent(parent)}${closing}`)];
}

/** Brackets that hold nothing else close up. */
function remove(parent: Node, child: Spot): Replacement[] {
  const { text } = parent.source;
  const rest = (text.slice(parent.start, child.start) + text.slice(child.end, parent.end)).replace(/\s/g, "");
  return rest.length === 2 ? [replaceSpot(parent, rest)] : removeChildren(parent, [child]);
}

/** For the line on which `spot` starts. */
function print(value: unknown, spot: Spot): string {
  return JSON.stringify(value, null, findIndentUnit(spot)).replaceAll("\n", `\n${findIndent(spot)}`);
}

function findIndentUnit({ source }: Spot): string {
  return /\n([ \t]+)"/.exec(source.text)?.[1] ?? "  ";
}

function findIndent(spot: Spot): string {
  return /^[ \t]*/.exec(spot.source.text.slice(findLineStart(spot), spot.start))?.[0] ?? "";
}

function refuse(file: string, cause: string): StocktakeError {
  return refusal(`${file}: ${cause}. It was left alone. Mend it and try again.`);
}
