import { createNearest, forEachCandidate, type Match } from "./nearest";
import { termsOf } from "./terms";

export interface ExplainedMatch extends Match {
  sharedTerms: string[];
}

interface Term {
  text: string;
  count: number;
  rank: number;
}

const MAX_CANDIDATES = 1000;
const MAX_SHARED_TERMS = 40;
/** So that 0.7 × 10 counts as 7. */
const ROUNDING = 1e-9;

/** Pairs of descriptions whose terms have a Jaccard index of at least `threshold`, and at least one term in common. */
export function findNearDuplicates(descriptions: readonly string[], threshold: number): ExplainedMatch[] {
  const { terms, sets } = rankTerms(descriptions);
  // Two sets that reach the threshold must share one of their rarest terms, so only those are indexed.
  const prefixes = sets.map((set) => [
    ...set.subarray(0, set.length - Math.ceil(threshold * set.length - ROUNDING) + 1),
  ]);

  const nearest = createNearest();
  const setOf = (item: number): Uint32Array => sets[item] as Uint32Array;
  forEachCandidate(prefixes, MAX_CANDIDATES, (a, b) => {
    const similarity = jaccard(setOf(a), setOf(b), threshold);
    if (similarity >= threshold) nearest.offer(a, b, similarity);
  });
  return nearest.matches().map((match) => {
    const ofB = new Set(setOf(match.b));
    const shared = setOf(match.a).filter((rank) => ofB.has(rank));
    return {
      ...match,
      sharedTerms: Array.from(shared.subarray(0, MAX_SHARED_TERMS), (rank) => (terms[rank] as Term).text),
    };
  });
}

/** All terms, the rarest first, and each description as its terms' places in that list, in order. */
function rankTerms(descriptions: readonly string[]): { terms: Term[]; sets: Uint32Array[] } {
  const known = new Map<string, Term>();
  function count(text: string): Term {
    const term = known.get(text) ?? { text, count: 0, rank: 0 };
    if (term.count++ === 0) known.set(text, term);
    return term;
  }
  const lists = descriptions.map((description) => [...termsOf(description)].map(count));
  const terms = [...known.values()].sort((a, b) => a.count - b.count);
  terms.forEach((term, rank) => {
    term.rank = rank;
  });
  return { terms, sets: lists.map((list) => new Uint32Array(list.map(({ rank }) => rank)).sort()) };
}

/** Gives up with 0 as soon as too few terms are left to reach the threshold. */
function jaccard(a: Uint32Array, b: Uint32Array, threshold: number): number {
  const needed = (threshold * (a.length + b.length)) / (1 + threshold) - ROUNDING;
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (shared + Math.min(a.length - i, b.length - j) < needed) return 0;
    const difference = (a[i] as number) - (b[j] as number);
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared / (a.length + b.length - shared);
}
