import type { Entry, Expression, Node } from "./tree";

export function isEntry(node: Node): node is Entry {
  return node.kind === "entry";
}

export function entriesOf(parent: Node | undefined): Entry[] {
  return parent?.children.filter(isEntry) ?? [];
}

/** Of a repeated key, the last one counts. */
export function entryOf(parent: Node | undefined, key: string): Entry | undefined {
  return entriesOf(parent).findLast((entry) => entry.key.text === key);
}

/** An entry's value, on its own line or alone on the next. */
export function valueIn(entry: Entry | undefined): Expression | null {
  const [first] = entry?.children ?? [];
  return entry?.value ?? (first?.kind === "value" ? first.value : null);
}

export function isConstant(value: Expression | null | undefined, constant: "True" | "False" | "None"): boolean {
  return value?.kind === "name" && value.text === constant;
}

/** The `x` of `@namespace.x`, or null for anything else. */
export function nameIn(value: Expression | null | undefined, namespace: string): string | null {
  const prefix = `@${namespace}.`;
  return value?.kind === "reference" && value.text.startsWith(prefix) ? value.text.slice(prefix.length) || null : null;
}

export function withDescendants(node: Node): Node[] {
  return flatten(node, (each) => each.children);
}

/** Nearest first. */
export function ancestorsOf(node: Node): Node[] {
  return node.parent ? [node.parent, ...ancestorsOf(node.parent)] : [];
}

export function withOperands(expression: Expression | null): Expression[] {
  return expression ? flatten(expression, (each) => each.operands) : [];
}

/** The whole values that a line holds, without their operands. */
export function valuesOf(node: Node): Expression[] {
  if (node.kind === "with") return node.pairs.map((pair) => pair.value);
  const values = isEntry(node) ? [node.value, node.initial, node.destination] : [node.value];
  if (node.kind === "set") values.unshift(node.variable);
  return values.filter((value) => value !== null);
}

/** Where a node ends with all that is beneath it. */
export function endOf(node: Node): number {
  const last = node.children.at(-1);
  return last ? Math.max(node.end, endOf(last)) : node.end;
}

/** Without recursion: a long sum is a tree as deep as it is long. */
function flatten<Item>(root: Item, childrenOf: (item: Item) => readonly Item[]): Item[] {
  const all: Item[] = [];
  const waiting = [root];
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    all.push(item);
    for (const child of childrenOf(item).toReversed()) waiting.push(child);
  }
  return all;
}
