import { compileNames } from "@/lib/analysis/launches/names";
import { findOccurrences, type Occurrence } from "@/lib/analysis/launches/occurrences";
import { compileSyntax } from "@/lib/analysis/launches/syntax";
import { groupBy } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { Text } from "./text";

export interface NameMatch {
  text: Text;
  at: Occurrence;
}

/** Where each folded name stands. */
export type NameMatches = ReadonlyMap<string, readonly NameMatch[]>;

export type NameSearch = (names: readonly string[], texts: readonly Text[]) => NameMatches;

/**
 * Searches each text once for all names, and remembers the result for as long as the file is unchanged. Names are
 * never forgotten, so that the preview of a removal searches nothing again.
 */
export function createNameSearch(): NameSearch {
  const known = new Set<string>();
  let pattern = compileNames(known);
  let remembered = new WeakMap<TextFile, Occurrence[]>();

  function search({ file, hosts }: Text): Occurrence[] {
    const found = remembered.get(file) ?? findOccurrences(file.text, pattern, compileSyntax(hosts[0].syntax));
    remembered.set(file, found);
    return found;
  }

  return (names, texts) => {
    if (names.some((name) => !known.has(name))) {
      for (const name of names) known.add(name);
      pattern = compileNames(known);
      remembered = new WeakMap();
    }
    const all = texts.flatMap((text) => search(text).map((at) => ({ text, at })));
    return groupBy(all, ({ at }) => at.folded);
  };
}
