import type { Replacement } from "@/lib/model/changes/edit";

/** The smallest single replacement that turns `before` into `after`, so that it can combine with other edits. */
export function findDifference(path: string, before: string, after: string): Replacement {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const text = after.slice(head, after.length - tail);
  return { kind: "replace", path, start: head, end: before.length - tail, text };
}
