import { type Node, parseTree } from "jsonc-parser";

/** How an object is laid out. An empty `unit` is an object on one line. */
export interface Layout {
  unit: string;
  depth: number;
}

/**
 * Edits one member in the text of a JSON object and leaves every other character alone, which a round trip through
 * `JSON.parse` would not: it reorders numeric keys and rounds long numbers.
 * `change` gets the value's text, or undefined if there is none, and returns undefined to have no such member.
 */
export function changeMember(
  object: string,
  key: string,
  layout: Layout,
  change: (value: string | undefined) => string | undefined,
): string {
  const members = parseMembers(object);
  const member = lastNamed(members, key);
  const node = member?.children?.[1];
  const value = change(node && object.slice(node.offset, endOf(node)));

  if (!member || !node) return value === undefined ? object : append(object, members, key, value, layout);
  if (value !== undefined) return splice(object, node.offset, endOf(node), value);
  // Again, since a key can stand twice and the earlier one would then come into force.
  return changeMember(remove(object, members, member), key, layout, () => undefined);
}

export function renameMember(object: string, from: string, to: string, layout: Layout): string {
  const members = parseMembers(object);
  const name = lastNamed(members, from)?.children?.[0];
  if (!name) return object;
  const renamed = lastNamed(members, to) ? object : splice(object, name.offset, endOf(name), JSON.stringify(to));
  return changeMember(renamed, from, layout, () => undefined);
}

export function detectLayout(document: string): Layout {
  const [first] = parseMembers(document);
  if (!first) return { unit: "  ", depth: 0 };
  const lineStart = document.lastIndexOf("\n", first.offset) + 1;
  const margin = document.slice(lineStart, first.offset);
  return { unit: margin.trim() === "" ? margin : "", depth: 0 };
}

export function inside({ unit, depth }: Layout): Layout {
  return { unit, depth: depth + 1 };
}

/** The text of a member's value, in an object of this layout. */
export function valueText(value: unknown, layout: Layout): string {
  return JSON.stringify(value, null, layout.unit).replaceAll("\n", breakAt(inside(layout)));
}

function parseMembers(object: string): Node[] {
  return parseTree(object)?.children ?? [];
}

/** The last, as `JSON.parse` reads it. */
function lastNamed(members: readonly Node[], key: string): Node | undefined {
  return members.findLast((member) => member.children?.[0]?.value === key);
}

function append(object: string, members: readonly Node[], key: string, value: string, layout: Layout): string {
  const member = `${breakAt(inside(layout))}${JSON.stringify(key)}:${layout.unit && " "}${value}`;
  const last = members.at(-1);
  if (last) return splice(object, endOf(last), endOf(last), `,${member}`);
  return splice(object, object.indexOf("{") + 1, object.lastIndexOf("}"), member + breakAt(layout));
}

function remove(object: string, members: readonly Node[], member: Node): string {
  const index = members.indexOf(member);
  const [previous, next] = [members[index - 1], members[index + 1]];
  if (next) return splice(object, member.offset, next.offset, "");
  return splice(object, previous ? endOf(previous) : object.indexOf("{") + 1, endOf(member), "");
}

function breakAt({ unit, depth }: Layout): string {
  return unit && `\n${unit.repeat(depth)}`;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
