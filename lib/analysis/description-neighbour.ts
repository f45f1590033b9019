import { FILLER } from "./overlap/lexicon/filler";
import { collectTerms } from "./terms";

/** Enough of a word to take "tests" for "testing". */
const STEM_LENGTH = 5;

/** From each stem to a word that has it. Words that every description uses tell nothing apart. */
function collectStems(text: string, filler: ReadonlySet<string> = new Set()): Map<string, string> {
  const stems = [...collectTerms(text)].map(
    (term) => [term.replace(/(?:ing|s)$/, "").slice(0, STEM_LENGTH), term] as const,
  );
  return new Map(stems.filter(([stem]) => !filler.has(stem)));
}

/** The neighbour from which `before` could be told and `after` cannot, with the dropped terms that did it. */
export function findLostDistinction<Other extends { description: string }>(
  before: string,
  after: string,
  others: readonly Other[],
): { neighbour: Other; terms: string[] } | undefined {
  const filler = new Set(collectStems(FILLER).keys());
  const [had, kept] = [[...collectStems(before, filler)], [...collectStems(after, filler).keys()]];
  const [nearest] = others
    .map((neighbour) => ({ neighbour, stems: collectStems(neighbour.description) }))
    .filter(({ stems }) => kept.every((stem) => stems.has(stem)) && had.some(([stem]) => stems.has(stem)))
    .map(({ neighbour, stems }) => ({
      neighbour,
      terms: had.filter(([stem]) => !stems.has(stem)).map(([, term]) => term),
    }))
    .sort((a, b) => a.terms.length - b.terms.length);
  return nearest && nearest.terms.length > 0 ? nearest : undefined;
}
