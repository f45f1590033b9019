import { structuredPatch } from "diff";
import type { FileDiff } from "@/lib/model/changes/change";
import type { Paint, Style } from "../colour";

const STYLES = new Map<string, Style>([
  ["+", "green"],
  ["-", "red"],
]);

export function unifiedDiff(
  { path, before, after }: Pick<FileDiff, "path" | "before" | "after">,
  paint: Paint,
): string {
  const hunks = structuredPatch(path, path, before, after, "", "", { context: 3 }).hunks.flatMap((hunk) => [
    paint(`@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`, "cyan"),
    ...hunk.lines.map((line) => paint(line, STYLES.get(line.charAt(0)))),
  ]);
  return [paint(`--- ${path}`, "bold"), paint(`+++ ${path}`, "bold"), ...hunks].join("\n");
}

/** An empty range is named by the line before it. */
function range(start: number, lines: number): string {
  return `${lines === 0 ? start - 1 : start},${lines}`;
}
