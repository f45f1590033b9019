import { estimateTokenCount } from "tokenx";
import { findAcceptance, listAcceptances } from "@/lib/analysis/acceptances";
import { findAlwaysNever } from "@/lib/analysis/always-never";
import { findSuppression } from "@/lib/analysis/suppression/find";
import type { Agent, Candidate, Definition } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { memoize, sumOf } from "@/lib/model/base/collections";
import { countPassageLines, countWords, fileLineOf, type Passage } from "@/lib/model/base/text";

function placeIn<Hit extends { line: number; text: string }>(passage: Passage, hits: Hit[]): (Hit & Candidate)[] {
  return hits.map((hit) => ({ path: passage.path, ...hit, line: fileLineOf(passage, hit.line) }));
}

// Hosts hand out the same passage for an unchanged file, so a rescan does not search it again.
const suppressionIn = memoize(({ text }: Passage) => findSuppression(text));
const alwaysNeverIn = memoize(({ text }: Passage) => findAlwaysNever(text));

/** By listing line, which settings elsewhere can change. */
const knownTokens = memoize((_excerpt: Passage) => new Map<string, number>());

function estimateTokens({ excerpt, listingLine, residency }: Definition): number {
  if (listingLine === null) return 0;
  const known = knownTokens(excerpt);
  const sent = residency?.alsoSent ? `${listingLine}\n${residency.alsoSent}` : listingLine;
  const tokens = known.get(sent) ?? estimateTokenCount(sent);
  known.set(sent, tokens);
  return tokens;
}

/** The ids by which a comment accepts each kind of candidate. */
const ACCEPTED_AS = { suppression: ["suppression", "change/new-suppression"], alwaysNever: ["always-never"] };

/** Parts the candidates into those that stand and those that a comment accepts. The comments' own words are neither. */
function sift<Hit extends { line: number; text: string }>(
  { body, excerpt }: Definition,
  search: (passage: Passage) => Hit[],
  ids: readonly string[],
): { open: (Hit & Candidate)[]; accepted: (Hit & Candidate & { because: string })[] } {
  const judged = body.flatMap((passage) => {
    const around = passage.path === excerpt.path && !passage.folded ? excerpt : passage;
    return placeIn(passage, search(passage))
      .filter(({ line }) => !listAcceptances(around).some(({ ownLine }) => ownLine === line))
      .map((hit) => ({ hit, because: findAcceptance(around, ids, hit.line) }));
  });
  return {
    open: judged.flatMap(({ hit, because }) => (because === undefined ? [hit] : [])),
    accepted: judged.flatMap(({ hit, because }) => (because === undefined ? [] : [{ ...hit, because }])),
  };
}

type OnDemand = Pick<Agent, "listingTokens" | "bodyLines" | "suppression" | "alwaysNever" | "acceptedCandidates">;

/** These are costly, and `lint` never asks for them. */
const ON_DEMAND: OnDemand & ThisType<Definition> = {
  get listingTokens(): number {
    return estimateTokens(this);
  },
  get bodyLines(): number {
    return sumOf(this.body, (passage) => (passage.text === "" ? 0 : countPassageLines(passage)));
  },
  get suppression(): Agent["suppression"] {
    return sift(this, suppressionIn, ACCEPTED_AS.suppression).open;
  },
  get alwaysNever(): Agent["alwaysNever"] {
    return sift(this, alwaysNeverIn, ACCEPTED_AS.alwaysNever).open;
  },
  get acceptedCandidates(): Agent["acceptedCandidates"] {
    if ([this.excerpt, ...this.body].every((passage) => listAcceptances(passage).length === 0)) return [];
    const { accepted: suppression } = sift(this, suppressionIn, ACCEPTED_AS.suppression);
    const { accepted: alwaysNever } = sift(this, alwaysNeverIn, ACCEPTED_AS.alwaysNever);
    return [
      ...suppression.map((hit) => ({ ...hit, kind: "suppression" as const })),
      ...alwaysNever.map((hit) => ({ ...hit, kind: "always-never" as const })),
    ];
  },
};
const GETTERS = Object.getOwnPropertyDescriptors(ON_DEMAND);

export function measure(definition: Definition, findings: Finding[]): Agent {
  const descWords = definition.residency?.words ?? countWords(definition.description);
  // Getters of its own, or a leading spread, would give each agent a shape of its own, which slows all that reads it.
  return Object.defineProperties(
    { descWords, findings, otherReadings: [], ...definition },
    GETTERS,
  ) as unknown as Agent;
}
