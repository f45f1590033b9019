import { STEM_LENGTH } from "@/lib/model/reviews/reason-terms";
import type { Job } from "./job";
import { readName } from "./mentions";

const NAME_BREAK = /[\s_.-]+/;

/**
 * `audit-forms` and `audit-keyboard` start with a family name, and each adds a speciality. Their texts agree on the
 * family's subject, and their author has split the work between them.
 */
export function areSiblings(a: Job, b: Job): boolean {
  const [x, y] = [a.name.split(NAME_BREAK), b.name.split(NAME_BREAK)];
  const length = x.findIndex((word, at) => word !== y[at]);
  if (length < 1) return false;
  const family = readName(x.slice(0, length).join(" ")).mentions.map(({ key }) => key);

  const listSpecialities = (job: Job, words: string[], others: string[]): string[] =>
    words
      .slice(length)
      // After a family name of two words, the next is no nickname or flourish.
      .filter((word) => !others.includes(word) && (length > 1 || isSubjectOf(job, word)))
      .flatMap((word) => specialityIn(word, family) ?? []);
  const [ofA, ofB] = [listSpecialities(a, x, y), listSpecialities(b, y, x)];
  return ofA.length > 0 && ofB.length > 0 && !ofA.some((speciality) => ofB.includes(speciality));
}

function isSubjectOf({ description }: Job, word: string): boolean {
  return readName(word).mentions.length > 0 && description.toLowerCase().includes(word.slice(0, STEM_LENGTH));
}

/** Synonyms give one speciality. Two words that only narrow the family's subject stay two. */
function specialityIn(word: string, family: readonly string[]): string | null {
  const { mentions, roles, hasTitle } = readName(word);
  if (roles.length > 0 || hasTitle || word === "agent") return null;
  const key = mentions[0]?.key;
  return key === undefined || family.includes(key) ? word.slice(0, STEM_LENGTH) : key;
}
