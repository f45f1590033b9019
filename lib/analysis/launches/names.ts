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
  const trees = Array.from(groups, ([start, group]) => start + branch(group, 0));
  return new RegExp(trees.length > 0 ? `(?:${trees.join("|")})(?!-?\\w)` : "(?!)", "gi");
}

/** Names that start alike share their start, so the cost of a search does not grow with their number. */
function branch(names: readonly string[], depth: number): string {
  if (names.length <= 1) return spell(names[0]?.slice(depth) ?? "");
  const groups = groupBy(names, (name) => name.charAt(depth));
  const mayEnd = groups.delete("");
  const branches = [...groups].map(([letter, group]) => spell(letter) + branch(group, depth + 1));
  if (branches.length === 1 && !mayEnd) return branches.join("");
  return `(?:${branches.join("|")})${mayEnd ? "?" : ""}`;
}

function spell(text: string): string {
  return escapePattern(text).replaceAll("-", "[-_ ]");
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
