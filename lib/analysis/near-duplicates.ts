import { createNearest, forEachCandidate, type Match } from "./nearest";
import { collectTerms } from "./terms";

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
/** As in "Use this agent proactively". They are terms, and count in the index, but explain no pair. */
const DELEGATION_WORDS = new Set(["use", "used", "agent", "proactively"]);
/** So that 0.7 × 10 counts as 7. */
const ROUNDING = 1e-9;

/** Pairs of descriptions whose terms have a Jaccard index of at least `threshold`, and at least one term in common. */
export function findNearDuplicates(descriptions: readonly string[], threshold: number): ExplainedMatch[] {
  const { terms, sets } = rankTerms(descriptions);
  const firstShared = terms.findIndex(({ count }) => count > 1);
  // Two sets that reach the threshold must share one of their rarest terms, so only those are indexed.
  const prefixes = sets.map((set) => {
    const rarest = set.subarray(0, set.length - Math.ceil(threshold * set.length - ROUNDING) + 1);
    return rarest.filter((rank) => rank >= firstShared);
  });

  const nearest = createNearest();
  const setOf = (item: number): Uint32Array => sets[item] as Uint32Array;
  forEachCandidate(prefixes, MAX_CANDIDATES, (a, b) => {
    const similarity = jaccard(setOf(a), setOf(b), threshold);
    if (similarity >= threshold) nearest.offer(a, b, similarity);
  });
  return nearest.matches().map(({ a, b, similarity }) => {
    const ofB = new Set(setOf(b));
    const shared = setOf(a).filter((rank) => ofB.has(rank));
    const texts = Array.from(shared.subarray(0, MAX_SHARED_TERMS), (rank) => (terms[rank] as Term).text);
    const telling = texts.filter((text) => !DELEGATION_WORDS.has(text));
    return { a, b, similarity, sharedTerms: telling.length > 0 ? telling : texts };
  });
}

/** All terms, the rarest first, and each description as its terms' places in that list, in order. */
function rankTerms(descriptions: readonly string[]): { terms: Term[]; sets: Uint32Array[] } {
  const known = new Map<string, Term>();
  function count(text: string): Term {
    let term = known.get(text);
    if (term === undefined) {
      term = { text, count: 0, rank: 0 };
      known.set(text, term);
    }
    term.count++;
    return term;
  }
  const lists = descriptions.map((description) => [...collectTerms(description)].map(count));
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
