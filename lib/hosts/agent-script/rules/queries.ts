import type { Fix } from "@/lib/model/agents/finding";
import { clip } from "@/lib/model/base/text";
import { replace } from "../editor/spacing";
import type { Action, Binding } from "../loading/blocks";
import type { Script } from "../loading/script";
import type { Entry, Expression, Node, Span } from "../parsing/tree";
import { entryOf, isConstant, withDescendants } from "../parsing/walk";

const NAMES_SHOWN = 8;

export function listActions(script: Script): Action[] {
  return script.blocks.flatMap((block) => block.actions);
}

export function listBindings(script: Script): Binding[] {
  return script.blocks.flatMap((block) => block.bindings);
}

export function listHooks(script: Script): Entry[] {
  return script.blocks.flatMap((block) => block.hooks);
}

/** The inputs and outputs of every action. */
export function listParameters(script: Script): Entry[] {
  return listActions(script).flatMap((action) => [...action.inputs, ...action.outputs]);
}

/** The lines that decide something: `if`, `else if` and `available when`. */
export function listConditions(script: Script): Node[] {
  return script.nodes.filter((node) => (node.kind === "conditional" || node.kind === "guard") && node.value);
}

export function linesIn<Kind extends Node["kind"]>(parent: Node, kind: Kind): (Node & { kind: Kind })[] {
  return withDescendants(parent).filter((node): node is Node & { kind: Kind } => node.kind === kind);
}

/** The entry `key` of `parent`, if it has that value. */
export function findFlag(parent: Entry, key: string, value: "True" | "False"): Entry | undefined {
  const entry = entryOf(parent, key);
  return isConstant(entry?.value, value) ? entry : undefined;
}

/** `list` for any `list[…]`. */
export function typeOf({ value }: Entry): string | null {
  const name = value?.kind === "index" ? value.operands[0] : value;
  return name?.kind === "name" ? name.text : null;
}

export function isStructured(entry: Entry): boolean {
  return typeOf(entry) === "object" || typeOf(entry) === "list";
}

export function isOperation(expression: Expression | null, ...operators: string[]): boolean {
  return expression?.kind === "operation" && operators.includes(expression.text);
}

export function sourceOf(script: Script, { start, end }: Span): string {
  return script.text.slice(start, end);
}

export function rewrite(script: Script, span: Span, text: string, label: string): Fix {
  return { label, edits: [replace(script, span, text)] };
}

/** A name or a value from the file, fit for a message. */
export function shown(text: string): string {
  return `"${clip(text, 100)}"`;
}

export function listed(names: readonly string[]): string {
  const rest = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).map(shown).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
