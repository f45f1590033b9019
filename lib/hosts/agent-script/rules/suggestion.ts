import { closest, distance } from "fastest-levenshtein";

/** Past these, the search would cost more than the hint is worth. */
const MOST_NAMES = 200;
const LONGEST_NAME = 80;

/** A sentence to append, where one of `known` is a slip away from `name`. */
export function suggestion(name: string, known: ReadonlySet<string>): string {
  if (known.size > MOST_NAMES || name.length > LONGEST_NAME) return "";
  const candidates = [...known].filter((each) => Math.abs(each.length - name.length) <= 2);
  if (candidates.length === 0) return "";
  const nearest = closest(name, candidates);
  return distance(name, nearest) <= Math.min(2, name.length / 3) ? ` Did you mean "${nearest}"?` : "";
}
