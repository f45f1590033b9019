import { distance } from "fastest-levenshtein";

/** Without case and separators, which are the commonest slips. */
export function squashed(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}

/** The known word that differs from `word` in case and separators alone, so that a fix is certain. */
export function respelled(word: string, known: readonly string[]): string | undefined {
  const wanted = squashed(word);
  return known.find((each) => squashed(each) === wanted);
}

/** The known word that `word` may be a typo of. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const wanted = squashed(word.slice(0, 100));
  const tolerance = Math.ceil(wanted.length / 3);
  const scored = known.map((each) => ({ each, gap: distance(wanted, squashed(each)) }));
  return scored.filter(({ gap }) => gap <= tolerance).sort((a, b) => a.gap - b.gap)[0]?.each;
}
