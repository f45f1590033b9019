import { isDeepStrictEqual as isEqual } from "node:util";
import { sumOf, unique } from "@/lib/model/base/collections";
import { isRecord } from "@/lib/model/base/json";
import type { JsonPath } from "./json-change";

/**
 * One move in taking an edit back. `path` is a place in today's file, and `from` one in the file before the edit.
 * They are made in order, and each counts on the indexes that the earlier ones left.
 */
export type Reversal =
  | { kind: "remove"; path: JsonPath }
  | { kind: "reset"; path: JsonPath; from: JsonPath }
  /** Into the map or list at `path`, behind the member or item `behind`, or first. */
  | { kind: "restore"; path: JsonPath; from: JsonPath; behind: string | number | null }
  /** An empty map or list, for what is restored next. */
  | { kind: "make"; path: JsonPath; value: object }
  /** Something else has changed this very value since. */
  | { kind: "conflict"; path: JsonPath };

/** What a format of settings must do for its edits to be undone by meaning. A file's text may be empty. */
export interface SettingsSyntax {
  /** Throws "refused" for text that does not parse. */
  read(file: string, text: string): Record<string, unknown>;
  /** `before` is the text that the move's `from` points into. */
  reverse(file: string, text: string, move: Exclude<Reversal, { kind: "conflict" }>, before: string): string;
  /** Takes out the map or list at `path` if it holds nothing, not even a comment. The top level leaves no text. */
  prune(file: string, text: string, path: JsonPath): string;
}

/** A value before the edit, after it, and today. Undefined where there is none. */
interface Versions<Value = unknown> {
  before: Value;
  after: Value;
  today: Value;
}

interface Place {
  path: JsonPath;
  from: JsonPath;
}

type Table = Record<string, unknown>;

/** What takes one edit out of today's settings and keeps everything else. It works on data, so on any syntax. */
export function planReversal(versions: Versions<Table>): Reversal[] {
  return reverseMap(versions, { path: [], from: [] });
}

function reverse({ before, after, today }: Versions, place: Place): Reversal[] {
  // As text, since the order of keys can be the whole edit: of two permission rules, the later wins.
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const present = [before, after, today].filter((value) => value !== undefined);
  const isMap = present.every(isRecord) && keepsOrder(asTable(before), asTable(after));
  if (isMap || present.every(Array.isArray)) {
    const moves = isMap
      ? reverseMap({ before: asTable(before), after: asTable(after), today: asTable(today) }, place)
      : reverseList({ before: asList(before), after: asList(after), today: asList(today) }, place);
    if (today !== undefined || moves.length === 0) return moves;
    // A changed value means nothing without the rest of its object, which is gone.
    const isWhole = !isMap || Object.keys(asTable(after)).every((key) => !isChangedValue(before, after, key));
    return isWhole ? [{ kind: "make", path: place.path, value: isMap ? {} : [] }, ...moves] : [conflictAt(place)];
  }
  if (isEqual(today, after)) return [before === undefined ? { kind: "remove", ...place } : { kind: "reset", ...place }];
  return isEqual(today, before) ? [] : [conflictAt(place)];
}

function reverseMap({ before, after, today }: Versions<Table>, place: Place): Reversal[] {
  const moves: Reversal[] = [];
  let behind: string | null = null;
  for (const key of unique([...Object.keys(before), ...Object.keys(after)])) {
    const versions = { before: read(before, key), after: read(after, key), today: read(today, key) };
    const inner = stepInto(place, key, key);
    const isLost =
      versions.today === undefined &&
      versions.before !== undefined &&
      (versions.after === undefined || isChangedValue(before, after, key));
    if (isLost) moves.push({ kind: "restore", path: place.path, from: inner.from, behind });
    else moves.push(...reverse(versions, inner));
    if (isLost || versions.today !== undefined) behind = key;
  }
  return moves;
}

function reverseList({ before, after, today }: Versions<unknown[]>, place: Place): Reversal[] {
  const lost = findUnmatched(before, after);
  const added = findUnmatched(after, before);
  if (lost.length === 0 && added.length === 0) {
    if (isEqual(today, after)) return [{ kind: "reset", ...place }];
    return isEqual(today, before) ? [] : [conflictAt(place)];
  }

  const newToday = findUnmatched(today, before);
  const inner: Reversal[] = [];
  const leaving: number[] = [];
  for (const item of added.map((index) => after[index])) {
    const origin = takeMatch(lost, (index) => isAlike(before[index], item));
    const at =
      takeMatch(newToday, (index) => isEqual(today[index], item)) ??
      takeMatch(newToday, (index) => isAlike(item, today[index]) && !after.some((each) => isEqual(each, today[index])));
    if (at === undefined) continue;
    const itemPlace = stepInto(place, at, origin ?? 0);
    if (origin !== undefined)
      inner.push(...reverse({ before: before[origin], after: item, today: today[at] }, itemPlace));
    else if (isEqual(today[at], item)) leaving.push(at);
    else inner.push(...leaveSharedItem(asTable(item), asTable(today[at]), itemPlace));
  }

  const removals = leaving.sort((a, b) => b - a).map((at): Reversal => ({ kind: "remove", path: [...place.path, at] }));
  const items = today.filter((_, index) => !leaving.includes(index));
  const restorals: Reversal[] = [];
  for (const index of findUnmatched(before, items).filter((each) => lost.includes(each))) {
    const positions = before.slice(0, index).map((earlier) => items.findLastIndex((each) => isEqual(each, earlier)));
    const behind = positions.findLast((position) => position !== -1) ?? null;
    items.splice((behind ?? -1) + 1, 0, before[index]);
    restorals.push({ kind: "restore", path: place.path, from: [...place.from, index], behind });
  }
  return [...inner, ...removals, ...restorals];
}

/** An added item whose lists now hold entries of others too, like a group of hooks. Its plain values stay for them. */
function leaveSharedItem(added: Table, today: Table, place: Place): Reversal[] {
  const moves = Object.entries(added)
    .filter(([, value]) => Array.isArray(value))
    .flatMap(([key, after]) => reverse({ before: [], after, today: read(today, key) }, stepInto(place, key, key)));
  return moves.length > 0 ? moves : [conflictAt(place)];
}

/** The indexes of the items that `others` has no equal for. A repeated item needs as many. */
function findUnmatched(items: readonly unknown[], others: readonly unknown[]): number[] {
  const free = [...others.keys()];
  return [...items.keys()].filter((at) => takeMatch(free, (index) => isEqual(others[index], items[at])) === undefined);
}

function takeMatch(indexes: number[], matches: (index: number) => boolean): number | undefined {
  const at = indexes.findIndex(matches);
  return at === -1 ? undefined : indexes.splice(at, 1)[0];
}

/** Items have no names, so one is taken for an edit of another where it keeps most of that one's text. */
function isAlike(item: unknown, other: unknown): boolean {
  if (!isRecord(item) || !isRecord(other)) return false;
  const [own, others] = [listLeaves(item), new Set(listLeaves(other))];
  const measure = (leaves: string[]): number => sumOf(leaves, (leaf) => leaf.length);
  return 2 * measure(own.filter((leaf) => others.has(leaf))) > measure(own);
}

function listLeaves(value: unknown): string[] {
  return isContainer(value) ? Object.values(value).flatMap(listLeaves) : [String(value)];
}

function keepsOrder(before: Table, after: Table): boolean {
  const listShared = (one: Table, other: Table): string[] =>
    Object.keys(one).filter((key) => Object.hasOwn(other, key));
  return isEqual(listShared(before, after), listShared(after, before));
}

function isChangedValue(before: unknown, after: unknown, key: string): boolean {
  const [old, fresh] = [read(asTable(before), key), read(asTable(after), key)];
  return old !== undefined && !isContainer(old) && old !== fresh;
}

/** The paths of the maps and lists that an edit made, innermost first. */
export function listMadeContainers(before: unknown, after: unknown, path: JsonPath = []): JsonPath[] {
  if (!isContainer(after)) return [];
  const inside = Object.entries(asTable(after)).flatMap(([key, value]) =>
    listMadeContainers(read(asTable(before), key), value, [...path, key]),
  );
  return before === undefined ? [...inside, path] : inside;
}

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function stepInto({ path, from }: Place, todayKey: string | number, beforeKey: string | number): Place {
  return { path: [...path, todayKey], from: [...from, beforeKey] };
}

function conflictAt({ path }: Place): Reversal {
  return { kind: "conflict", path };
}

function read(table: Table, key: string): unknown {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

function asTable(value: unknown): Table {
  return isRecord(value) ? value : {};
}

function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
