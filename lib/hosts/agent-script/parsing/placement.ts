import type { Node } from "./tree";

export const HOOKS = ["before_reasoning", "after_reasoning"];

/** Why a line that reads well by itself cannot stand where it does, or null. */
export function misplacement(node: Node, previous: Node | undefined): string | null {
  const { parent } = node;
  if (node.kind === "invalid" || parent?.kind === "invalid") return null;

  if (node.kind === "conditional" && node.keyword !== "if" && !canPrecedeElse(previous)) {
    return `This "${node.keyword}" follows no "if" at the same depth. Line it up with its "if".`;
  }
  if (previous && previous.kind !== "invalid" && (previous.kind === "item") !== (node.kind === "item")) {
    return "A block holds either dashed items or other lines, never both.";
  }
  if (node.kind === "value" && (previous || !awaitsValue(parent))) {
    return 'This value belongs to no key. Put a key before it, or a "|" if it is prompt text.';
  }
  if (!parent) {
    return node.kind === "entry"
      ? null
      : "This line stands at the top level, where only blocks may. Indent it under one.";
  }
  if (node.kind === "entry" && isProcedure(parent)) {
    return "A key cannot stand among statements. Indent it less, or take it out and keep the statements beneath it.";
  }
  if (!previous && isComplete(parent, node)) {
    return "This line is indented under one that takes nothing beneath it. Line the two up.";
  }
  return null;
}

function canPrecedeElse(node: Node | undefined): boolean {
  return node?.kind === "invalid" || (node?.kind === "conditional" && node.keyword !== "else");
}

function awaitsValue(node: Node | null): boolean {
  if (node?.kind === "entry") return node.value === null && !isProcedure(node);
  return node?.kind === "item" && node.value === null;
}

function isProcedure(node: Node): boolean {
  if (node.kind !== "entry") return node.kind === "conditional";
  // A hook stands directly in a top-level block. Deeper down, the word is some field's name.
  return node.hasArrow || (HOOKS.includes(node.key.text) && node.value === null && !node.parent?.parent);
}

function isComplete(parent: Node, child: Node): boolean {
  if (parent.kind === "entry") return parent.value?.kind === "string" && child.kind === "entry";
  return parent.kind === "set" || parent.kind === "with" || parent.kind === "guard";
}
