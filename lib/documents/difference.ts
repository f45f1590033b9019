import type { Replacement } from "@/lib/model/changes/edit";

/** The smallest single replacement that turns `before` into `after`, so that it can combine with other edits. */
export function findDifference(path: string, before: string, after: string): Replacement {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  const tail = measureCommonEnd(before.slice(head), after.slice(head));
  return {
    kind: "replace",
    path,
    start: head,
    end: before.length - tail,
    text: after.slice(head, after.length - tail),
  };
}

/** By halving, since most edits are to the frontmatter and leave the whole body in common. */
function measureCommonEnd(a: string, b: string): number {
  let [atLeast, atMost] = [0, Math.min(a.length, b.length)];
  while (atLeast < atMost) {
    const length = Math.ceil((atLeast + atMost) / 2);
    if (a.slice(-length) === b.slice(-length)) atLeast = length;
    else atMost = length - 1;
  }
  return atLeast;
}
