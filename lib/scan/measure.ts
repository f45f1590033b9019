import { estimateTokenCount } from "tokenx";
import { findAlwaysNever } from "@/lib/analysis/always-never";
import { findSuppression } from "@/lib/analysis/suppression/find";
import type { Agent, Candidate, Definition } from "@/lib/model/agent";
import { memoize, sumOf } from "@/lib/model/collections";
import type { Finding } from "@/lib/model/finding";
import { countLines, countWords, fileLineOf, type Passage } from "@/lib/model/text";

function placeIn<Hit extends { line: number; text: string }>(passage: Passage, hits: Hit[]): (Hit & Candidate)[] {
  return hits.map((hit) => ({ ...hit, path: passage.path, line: fileLineOf(passage, hit.line) }));
}

/** Dialects hand out the same passage for an unchanged file, so a rescan does not search it again. */
const candidatesIn = memoize((passage: Passage) => ({
  suppression: placeIn(passage, findSuppression(passage.text)),
  alwaysNever: placeIn(passage, findAlwaysNever(passage.text)),
}));

export function measure(definition: Definition, findings: Finding[]): Agent {
  const candidates = definition.body.map(candidatesIn);
  return {
    ...definition,
    descWords: definition.residency?.words ?? countWords(definition.description),
    listingTokens: estimateTokenCount(definition.listingLine ?? ""),
    bodyLines: sumOf(definition.body, ({ text }) => (text === "" ? 0 : countLines(text))),
    suppression: candidates.flatMap(({ suppression }) => suppression),
    alwaysNever: candidates.flatMap(({ alwaysNever }) => alwaysNever),
    findings,
  };
}
