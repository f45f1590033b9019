import { memoize } from "@/lib/model/base/collections";
import type { Position } from "@/lib/model/base/text";
import { LIMITS } from "@/lib/model/scanning/limits";

export interface Source {
  path: string;
  text: string;
  syntax: "json" | "yaml" | "toml";
  /** True for the value of an environment variable, which is never shown. */
  isPrivate: boolean;
}

/** A stretch of a source, by offsets into its text. */
export interface Spot {
  source: Source;
  start: number;
  end: number;
}

/** A value that knows where it stands, so that one reader serves every syntax. */
export interface Node extends Spot {
  kind: "map" | "list" | "scalar";
  /** As the host sees it, with environment variables filled in. For deciding, never for showing. */
  data: unknown;
  /** A scalar as its author wrote it. */
  written: string;
  /** In the order of the text, repeated keys too. */
  members: Member[];
  items: Node[];
  /** YAML laid out by indentation, without brackets. */
  isBlock: boolean;
}

/** A key and its value. */
export interface Member extends Spot {
  key: string;
  keyEnd: number;
  node: Node;
}

export interface SyntaxFault {
  at: Spot;
  cause: string;
  /** Which of our own limits was passed, where the text may well be valid. */
  limit?: string;
}

export type ParsedTree = { tree: Node; fault: null } | { tree: null; fault: SyntaxFault };

/** How a host departs from the syntax. */
export interface Quirks {
  /** Parsed in place of the source's text, whose offsets it must keep. */
  standIn?: string;
  readScalar?(spot: Spot, data: unknown): Node;
}

/** What stops a reader, and where. Not an `Error`: broken files are common, and a stack trace is costly. */
export class Refusal {
  constructor(
    readonly offset: number,
    readonly cause: string,
    readonly limit?: string,
  ) {}
}

export function overLimit(offset: number, limit: string): Refusal {
  return new Refusal(offset, `it is over the limit of ${limit}`, limit);
}

export function tooDeep(offset: number): Refusal {
  return overLimit(offset, `${LIMITS.nesting} levels of nesting`);
}

export function catchRefusal(source: Source, read: () => Node): ParsedTree {
  try {
    return { tree: read(), fault: null };
  } catch (thrown) {
    // A recursive parser can run out of stack before we see how deep the text is.
    const refusal = thrown instanceof RangeError ? tooDeep(0) : thrown;
    if (!(refusal instanceof Refusal)) throw thrown;
    return { tree: null, fault: { at: spotAt(source, refusal.offset), cause: refusal.cause, limit: refusal.limit } };
  }
}

export function spotAt(source: Source, offset: number): Spot {
  return { source, start: offset, end: offset };
}

export function failed(source: Source, offset: number, cause: string): ParsedTree {
  return { tree: null, fault: { at: spotAt(source, offset), cause } };
}

// These three spell the spot out: a spread costs many times as much, and a config can have 200,000 nodes.
export function scalarNode({ source, start, end }: Spot, data: unknown, written: string = String(data)): Node {
  return { source, start, end, kind: "scalar", data, written, members: [], items: [], isBlock: false };
}

export function listNode({ source, start, end }: Spot, items: Node[], isBlock = false): Node {
  return {
    source,
    start,
    end,
    kind: "list",
    data: items.map((item) => item.data),
    written: "",
    members: [],
    items,
    isBlock,
  };
}

export function mapNode({ source, start, end }: Spot, members: Member[], isBlock = false): Node {
  const data = Object.fromEntries(members.map((member) => [member.key, member.node.data]));
  return { source, start, end, kind: "map", data, written: "", members, items: [], isBlock };
}

const membersByKey = memoize((node: Node) => new Map(node.members.map((member) => [member.key, member])));

/** The members that count: of two with one key, the later. */
export function membersOf(node: Node | null | undefined): Member[] {
  return node ? [...membersByKey(node).values()] : [];
}

export function memberOf(node: Node | null | undefined, key: string): Member | undefined {
  return node ? membersByKey(node).get(key) : undefined;
}

export function childOf(node: Node | null | undefined, key: string): Node | undefined {
  return memberOf(node, key)?.node;
}

/** A list's items, or a lone value as a list of one. */
export function itemsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  return node.kind === "list" ? node.items : [node];
}

const lineStartsOf = memoize(({ text }: Source) => [0, ...[...text.matchAll(/\n/g)].map((match) => match.index + 1)]);

/** By bisection, since one config can hold thousands of agents. */
export function positionOf({ source, start }: Pick<Spot, "source" | "start">): Position {
  const starts = lineStartsOf(source);
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= start) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: start - (starts[low] ?? 0) + 1 };
}

export function lineOf(spot: Pick<Spot, "source" | "start">): number {
  return positionOf(spot).line;
}
