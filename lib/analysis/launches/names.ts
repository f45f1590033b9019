import { groupBy } from "@/lib/model/base/collections";

/** Hosts forgive case and separators in a name that they are asked to launch, and so does a model that reads prose. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[ _]/g, "-");
}

/** Without its plugin's prefix. */
export function shortenName(name: string): string {
  return name.slice(name.lastIndexOf(":") + 1);
}

/** Such as "planner", which prose also uses for other things. */
export function isPlainWord(name: string): boolean {
  return !/[-_ :/\d]/.test(name);
}

/** Finds all of these folded names in one pass, the longest first. A name inside a longer one is no match. */
export function compileNames(names: Iterable<string>): RegExp {
  // A leading \b is twice as fast as a look back, but fits only before a Latin letter or a digit.
  const groups = groupBy([...names].filter(Boolean), (name) => (/^\w/.test(name) ? "\\b" : ""));
  const trees = Array.from(groups, ([start, group]) => start + branch(group.sort(), 0));
  return new RegExp(trees.length > 0 ? `(?:${trees.join("|")})(?!-?\\w)` : "(?!)", "gi");
}

/** Names that start alike share their start, so the cost of a search does not grow with their number. */
function branch(sorted: readonly string[], depth: number): string {
  const [first = "", last = ""] = [sorted[0], sorted.at(-1)];
  if (first === last) return spell(first.slice(depth));
  let fork = depth;
  while (first[fork] === last[fork]) fork++;
  const groups = groupBy(sorted, (name) => name.charAt(fork));
  const mayEnd = groups.delete("");
  const branches = Array.from(groups.values(), (group) => branch(group, fork));
  return `${spell(first.slice(depth, fork))}(?:${branches.join("|")})${mayEnd ? "?" : ""}`;
}

function spell(text: string): string {
  return escapePattern(text).replaceAll("-", "[-_ ]");
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
