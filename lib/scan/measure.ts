import { estimateTokenCount } from "tokenx";
import { findAlwaysNever } from "@/lib/analysis/always-never";
import { findSuppression } from "@/lib/analysis/suppression/find";
import type { Agent, Candidate, Definition } from "@/lib/model/agent";
import { memoize, sumOf } from "@/lib/model/collections";
import type { Finding } from "@/lib/model/finding";
import { countLines, countWords, fileLineOf, type Passage } from "@/lib/model/text";

function placeIn<Hit extends { line: number; text: string }>(passage: Passage, hits: Hit[]): (Hit & Candidate)[] {
  return hits.map((hit) => ({ path: passage.path, ...hit, line: fileLineOf(passage, hit.line) }));
}

/** Dialects hand out the same passage for an unchanged file, so a rescan does not search it again. */
const measuresOf = memoize((passage: Passage) => ({
  lines: passage.text === "" ? 0 : countLines(passage.text),
  suppression: placeIn(passage, findSuppression(passage.text)),
  alwaysNever: placeIn(passage, findAlwaysNever(passage.text)),
}));

/** By listing line, which settings elsewhere can change. */
const knownTokens = memoize((_excerpt: Passage) => new Map<string, number>());

function tokensOf({ excerpt, listingLine }: Definition): number {
  if (listingLine === null) return 0;
  const known = knownTokens(excerpt);
  const tokens = known.get(listingLine) ?? estimateTokenCount(listingLine);
  known.set(listingLine, tokens);
  return tokens;
}

export function measure(definition: Definition, findings: Finding[]): Agent {
  const passages = definition.body.map(measuresOf);
  return {
    descWords: definition.residency?.words ?? countWords(definition.description),
    listingTokens: tokensOf(definition),
    bodyLines: sumOf(passages, ({ lines }) => lines),
    suppression: passages.flatMap(({ suppression }) => suppression),
    alwaysNever: passages.flatMap(({ alwaysNever }) => alwaysNever),
    findings,
    // Last: after a leading spread, V8 gives each object a shape of its own, which slows all that reads it.
    ...definition,
  };
}
