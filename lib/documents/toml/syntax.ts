import { refusal } from "@/lib/model/base/errors";
import type { JsonPath } from "../json-change";
import type { SettingsSyntax } from "../reversal";
import {
  findLineEnd,
  findNode,
  findStretches,
  pickSound,
  putValue,
  removeValue,
  requireTree,
  type TomlFile,
} from "./edit";
import { locateStatements } from "./parse";
import { startsWith } from "./statements";

/** What is put back is cut from the earlier text, so it keeps its spelling and the comments within it. */
export const tomlSyntax: SettingsSyntax = {
  read(path, text): Record<string, unknown> {
    const { data } = requireTree({ path, text });
    return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "bigint" ? `${value}n` : value)));
  },

  reverse(path, text, move, before): string {
    // A table comes into being with its first value.
    if (move.kind === "make") return text;
    const today = { path, text };
    if (move.kind === "remove") return removeValue(today, requireKeys(path, move.path));
    const keys = requireKeys(path, move.from);
    const behind = move.kind === "restore" && move.behind !== null ? [...move.path, move.behind] : null;
    const value = findNode(requireTree({ path, text: before }), keys)?.data;
    return pickSound(today, keys, value, listRestorals(today, keys, before, behind));
  },

  prune(path, text, keys): string {
    if (keys.length === 0) return text.trim() === "" ? "" : text;
    const table = keys.map(String);
    const node = findNode(requireTree({ path, text }), table);
    return node?.kind === "map" && node.members.length === 0 ? removeValue({ path, text }, table) : text;
  },
};

/** No edit of ours reaches into a list. */
function requireKeys(file: string, path: JsonPath): string[] {
  if (path.every((key) => typeof key === "string")) return [...path];
  throw refusal(`${file} has an unexpected shape at "${path.join(".")}".`);
}

/** Ways to put back what `before` had at `keys`, the most faithful first. */
function listRestorals({ text }: TomlFile, keys: string[], before: string, behind: JsonPath | null): string[] {
  const own = locateStatements(before).filter(({ path }) => startsWith(path, keys));
  const pairs = own.filter(({ start }) => !own.some((other) => other.start < start && start < other.end));
  const byPairs = pairs.reduceRight(
    (result, { path, valueStart, end }) =>
      valueStart === null ? result : putValue(result, path, before.slice(valueStart, end)),
    text,
  );
  if (own[0]?.valueStart !== null) return [byPairs];

  const lines = findStretches(before, keys).map(
    ({ start, end }) => `\n\n${before.slice(start, findLineEnd(before, end))}`,
  );
  const neighbour = behind && locateStatements(text).findLast(({ path }) => startsWith(path, behind));
  const places = [...(neighbour ? [findLineEnd(text, neighbour.end)] : []), text.trimEnd().length];
  const insertAt = (at: number): string => (text.slice(0, at) + lines.join("")).trimStart() + (text.slice(at) || "\n");
  return [...places.map(insertAt), byPairs];
}
