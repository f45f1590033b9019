import { groupBy } from "../base/collections";
import { StocktakeError } from "../base/errors";
import type { Disk } from "../scanning/disk";

/** Offsets are into the file's `TextFile.text` as it now stands, so edits from several sources combine. */
export interface Replacement {
  kind: "replace";
  path: string;
  start: number;
  end: number;
  text: string;
}

export type Edit = Replacement | { kind: "create"; path: string; text: string } | { kind: "delete"; path: string };

/** The text that each file would have, or null where it would be gone. */
export type Overlay = ReadonlyMap<string, string | null>;

/** Insertions at one offset keep their order. A replacement that overlaps an earlier one is dropped. */
export function applyReplacements(text: string, replacements: readonly Replacement[]): string {
  let result = "";
  let done = 0;
  for (const replacement of replacements.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (replacement.start < done) continue;
    result += text.slice(done, replacement.start) + replacement.text;
    done = replacement.end;
  }
  return result + text.slice(done);
}

export function buildOverlay(edits: readonly Edit[], disk: Disk): Overlay {
  const overlay = new Map<string, string | null>();
  for (const [path, ofFile] of groupBy(edits, (edit) => edit.path)) {
    if (ofFile.some((edit) => edit.kind === "delete")) {
      overlay.set(path, null);
      continue;
    }
    const base = ofFile.find((edit) => edit.kind === "create")?.text ?? requireText(path, disk);
    const replacements = ofFile.filter((edit) => edit.kind === "replace");
    overlay.set(path, applyReplacements(base, replacements));
  }
  return overlay;
}

function requireText(path: string, disk: Disk): string {
  const file = disk.read(path);
  if (!file.ok) throw new StocktakeError("bad-input", `${path}: ${file.message}`);
  return file.text;
}
