import { diffArrays } from "diff";

/** Past this many changed lines the search gives up, so that a rewrite of a huge file stays quick. */
const MOST_CHANGED_LINES = 2_000;

/** For each line of `after`, the index of the same line in `before`, or null if it is new. */
export function lineOrigins(before: readonly string[], after: readonly string[]): (number | null)[] {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const isOneSided = removed.length === 0 || added.length === 0;
  const parts = isOneSided ? undefined : diffArrays(removed, added, { maxEditLength: MOST_CHANGED_LINES });

  const origins = after.map((_, index): number | null => {
    if (index < head) return index;
    return index >= after.length - tail ? index + before.length - after.length : null;
  });
  let from = head;
  let to = head;
  for (const part of parts ?? []) {
    if (part.added) to += part.count;
    else if (part.removed) from += part.count;
    else for (let kept = 0; kept < part.count; kept++) origins[to++] = from++;
  }
  return origins;
}

export function countChangedLines(before: string, after: string): { added: number; removed: number } {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const kept = lineOrigins(old, fresh).filter((origin) => origin !== null).length;
  return { added: fresh.length - kept, removed: old.length - kept };
}

/** Each with its ending. */
export function linesOf(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}
