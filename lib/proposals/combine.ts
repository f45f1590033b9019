import type { Edit, Replacement } from "@/lib/model/changes/edit";
import { lineOrigins, splitKeepingEnds } from "@/lib/model/changes/line-diff";
import type { Disk } from "@/lib/model/scanning/disk";

/** Adds all of `more` to `edits`, or none if any would rewrite text that `edits` already does. Says whether it did. */
export function addIfClear(edits: Edit[], more: readonly Edit[]): boolean {
  const fresh = more.filter((edit) => !edits.some((earlier) => isSame(earlier, edit)));
  if (fresh.some((edit) => edits.some((earlier) => collide(earlier, edit)))) return false;
  edits.push(...fresh);
  return true;
}

/** Only the lines that really change, so that a rewritten body leaves room for a fix on another of its lines. */
export function narrow(edit: Edit, disk: Disk): Edit[] {
  const file = disk.read(edit.path);
  if (edit.kind !== "replace" || !file.ok) return [edit];
  const before = splitKeepingEnds(file.text.slice(edit.start, edit.end));
  const after = splitKeepingEnds(edit.text);

  const hunks: Replacement[] = [];
  let offset = edit.start;
  let nextLine = 0;
  let added = "";
  function endHunkAt(line: number): void {
    const end = offset + before.slice(nextLine, line).join("").length;
    if (end > offset || added !== "") hunks.push({ kind: "replace", path: edit.path, start: offset, end, text: added });
    offset = end + (before[line]?.length ?? 0);
    nextLine = line + 1;
    added = "";
  }
  for (const [index, origin] of lineOrigins(before, after).entries()) {
    if (origin === null) added += after[index];
    else endHunkAt(origin);
  }
  endHunkAt(before.length);
  return hunks;
}

/** Two findings can share one fix. */
function isSame(a: Edit, b: Edit): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function collide(a: Edit, b: Edit): boolean {
  if (a.path !== b.path) return false;
  if (a.kind === "replace" && b.kind === "replace") return a.start < b.end && b.start < a.end;
  return true;
}
