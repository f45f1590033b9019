import { diffArrays } from "diff";
import { groupBy } from "../base/collections";

/** Past this many changed lines the exact search gives up, so that a rewrite of a huge file stays quick. */
const MOST_CHANGED_LINES = 1_000;

/** For each line of `after`, the index of the same line in `before`, or null if it is new. */
export function lineOrigins(before: readonly string[], after: readonly string[]): (number | null)[] {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const middle = originsByDiff(before.slice(head, before.length - tail), after.slice(head, after.length - tail));
  return [
    ...Array.from({ length: head }, (_, index) => index),
    ...middle.map((origin) => (origin === null ? null : head + origin)),
    ...Array.from({ length: tail }, (_, index) => before.length - tail + index),
  ];
}

function originsByDiff(before: string[], after: string[]): (number | null)[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return originsByUniqueLines(before, after);
  let from = 0;
  return parts.flatMap(({ added, removed, count, value }) => {
    if (removed) from += count;
    return removed ? [] : value.map(() => (added ? null : from++));
  });
}

/** Linear, and rougher: it follows on from the last match, or jumps ahead to a line that stands only once. */
function originsByUniqueLines(before: readonly string[], after: readonly string[]): (number | null)[] {
  const places = groupBy(before.keys(), (index) => before[index]);
  let next = 0;
  return after.map((line) => {
    const [only = -1, second] = places.get(line) ?? [];
    if (before[next] !== line) {
      if (second !== undefined || only < next) return null;
      next = only;
    }
    return next++;
  });
}

export function countChangedLines(before: string, after: string): { added: number; removed: number } {
  const [old, fresh] = [splitKeepingEnds(before), splitKeepingEnds(after)];
  const kept = lineOrigins(old, fresh).filter((origin) => origin !== null).length;
  return { added: fresh.length - kept, removed: old.length - kept };
}

/** Each with its ending. */
export function splitKeepingEnds(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}
