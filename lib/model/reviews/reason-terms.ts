/** Scripts without spaces, or with very short words. Two characters count as one term there. */
const DENSE = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const NUMBER_OR_WORD = String.raw`\d+|(?:(?!${DENSE})[\p{L}\p{M}]){4,}`;
const TERM = `${DENSE}{2}|${NUMBER_OR_WORD}`;
/** Pairs at every offset, since the same phrase can start at an odd one in one text and an even one in another. */
const ANY_TERM = `(?=(${DENSE}{2}))|${NUMBER_OR_WORD}`;
/** Enough of a word to know it again with another ending. */
export const STEM_LENGTH = 5;

/** How many different numbers and longer words a text has, in any script. */
export function countTerms(text: string): number {
  return new Set(text.toLowerCase().match(new RegExp(TERM, "gu"))).size;
}

export function shareTerm(a: string, b: string): boolean {
  const stems = new Set(findStems(a));
  return findStems(b).some((stem) => stems.has(stem));
}

function findStems(text: string): string[] {
  const matches = text.toLowerCase().matchAll(new RegExp(ANY_TERM, "gu"));
  return Array.from(matches, ([term, pair]) => pair ?? term.slice(0, STEM_LENGTH));
}
