import type { Finding } from "@/lib/model/agents/finding";
import { plural } from "@/lib/model/base/text";
import { buildOverlay, type Edit, type Overlay } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";
import type { LintResult } from "./lint";
import { overlayDisk } from "./overlay-disk";

/** A round makes one fix in each file. This ends two fixes that would undo each other. */
const MOST_ROUNDS = 100;

export interface FixPlan {
  overlay: Overlay;
  fixed: Finding[];
}

/** Works out, in memory, what the certain fixes for `first` make of the files. */
export function planFixes(first: LintResult, disk: Disk, lintAgain: (disk: Disk) => LintResult): FixPlan {
  const overlay = new Map<string, string | null>();
  const fixed: Finding[] = [];
  const readOnly = new Set(first.readOnlyFiles);
  function isWritable({ path }: Edit): boolean {
    const file = disk.read(path);
    // Writing would damage the characters that were not understood.
    return !readOnly.has(path) && !(file.ok && file.encoding === "other");
  }

  let [result, current] = [first, disk];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const chosen = chooseApart(result.findings.filter(({ fix }) => fix?.edits.every(isWritable)));
    const edits = chosen.flatMap(({ fix }) => fix?.edits ?? []);
    const changed = [...buildOverlay(edits, current)].filter(([path, text]) => text !== readText(path, current));
    if (changed.length === 0) break;
    for (const [path, text] of changed) overlay.set(path, text);
    fixed.push(...chosen);
    current = overlayDisk(disk, new Map(overlay));
    result = lintAgain(current);
  }
  return { overlay, fixed };
}

/** A fix is taken whole or left for the next round. One a file: two that are each safe alone may not be so together. */
function chooseApart(findings: readonly Finding[]): Finding[] {
  const busy = new Set<string>();
  return findings.filter(({ fix }) => {
    const paths = fix?.edits.map(({ path }) => path) ?? [];
    if (paths.some((path) => busy.has(path))) return false;
    for (const path of paths) busy.add(path);
    return true;
  });
}

export function describeFixes({ overlay, fixed }: FixPlan): string {
  return `${plural(fixed.length, "finding")} in ${plural(overlay.size, "file")}`;
}

export function readText(path: string, disk: Disk): string | null {
  const file = disk.read(path);
  return file.ok ? file.text : null;
}
