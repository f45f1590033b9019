import { isFunctionWord } from "../terms";
import type { Job } from "./job";
import { isTechnology } from "./lexicon/lexicon";
import type { Concept } from "./lexicon/parse";
import type { Mention } from "./mentions";
import type { Profile } from "./profile";

export const SAME_JOB = 0.52;
/** A subject that adds less than this to a pair's similarity is not given as a reason for it. */
const TELLING_WEIGHT = 0.01;

/** How far one role stands in for another. */
const ROLE_AFFINITY = new Map([
  ["build write", 1],
  ["review verify", 0.95],
  ["analyze review", 0.95],
  ["analyze research", 0.95],
  ["design plan", 0.9],
  ["build test", 0.9],
  ["test write", 0.9],
  ["analyze verify", 0.85],
  ["analyze fix", 0.85],
  ["build design", 0.85],
  ["test verify", 0.85],
  ["design write", 0.8],
  ["plan write", 0.7],
  ["analyze plan", 0.8],
  ["build fix", 0.75],
  ["analyze design", 0.7],
  ["analyze build", 0.7],
  ["build plan", 0.7],
  ["lead plan", 0.7],
  ["build lead", 0.7],
  ["fix research", 0.7],
  ["analyze write", 0.65],
  ["analyze test", 0.6],
  ["fix test", 0.7],
  ["fix write", 0.7],
  ["review test", 0.55],
]);
const UNRELATED_ROLES = 0.5;
const UNKNOWN_ROLE = 0.9;
const ROLES_ON_A_QUALITY = 0.75;

const EACH_ITS_OWN_SUBJECT = 0.85;
const RIVAL_STACKS = 0.6;
/** A subject that a name only implies weighs less than this. */
const NAMED_AFTER = 0.7;

/** From 0 to 1: how likely a request for one could go to the other. Below `SAME_JOB` it is only an upper bound. */
export function jobSimilarity(a: Profile, b: Profile): number {
  if (a.description === b.description && a.description !== "") return 1;
  const subjects = subjectSimilarity(a, b);
  const agreement = a.name === b.name ? (1 + 3 * subjects) / 4 : subjects;
  if (agreement < SAME_JOB) return agreement;
  const inRole = agreement * roleAffinity(a, b);
  return inRole < SAME_JOB ? inRole : inRole * scopeAgreement(a, b);
}

export function subjectSimilarity(a: Profile, b: Profile): number {
  let sum = 0;
  a.vector.forEach((weight, key) => {
    sum += weight * (b.vector.get(key) ?? 0);
  });
  return sum;
}

export function roleAffinity(a: Job, b: Job): number {
  if (a.role?.id === b.role?.id) return 1;
  const isOnQuality = [a, b].every(({ defining }) => defining.at(-1)?.concept?.kind === "quality");
  const roles = [a.role?.id ?? "build", b.role?.id ?? "build"].sort();
  const affinity = roles[0] === roles[1] ? 1 : (ROLE_AFFINITY.get(roles.join(" ")) ?? UNRELATED_ROLES);
  const isOpen = [a, b].some((job) => job.role === null && !job.defining.some(({ concept }) => isTechnology(concept)));
  return Math.max(affinity, isOnQuality ? ROLES_ON_A_QUALITY : 0, isOpen ? UNKNOWN_ROLE : 0);
}

/** Keeps apart agents made from one template: their texts agree in all but the one word that matters. */
function scopeAgreement(a: Profile, b: Profile): number {
  if (a.version !== null && b.version !== null && a.version !== b.version) return 0;
  const [aInB, bInA] = [coverage(a, b), coverage(b, a)];
  const isEachItsOwn = aInB < 1 && bInA < 1;
  return aInB * bInA * (isEachItsOwn ? EACH_ITS_OWN_SUBJECT : 1) * (haveRivalStacks(a, b) ? RIVAL_STACKS : 1);
}

/** What is left of a pair's similarity, by where one agent speaks of a subject that the other is named after. */
const COVERAGE = {
  technology: { headline: 0.85, elsewhere: 0.5, nowhere: 0.5 },
  topic: { headline: 0.88, elsewhere: 0.76, nowhere: 0.66 },
  /** A word that we do not know, or a subject next to the other's own. */
  uncertain: { headline: 0.97, elsewhere: 0.9, nowhere: 0.78 },
};

/** How well `other` answers for the subject of `job`'s name that it answers for least. */
function coverage(job: Profile, other: Profile): number {
  const answers = job.defining.map(({ key, concept }) => {
    if ((other.subjects.name.get(key) ?? 0) >= NAMED_AFTER) return 1;
    const row = COVERAGE[sortOf(concept, other)];
    if (other.headline.some((each) => each.key === key)) return row.headline;
    return other.vector.has(key) ? row.elsewhere : row.nowhere;
  });
  return Math.min(1, ...answers);
}

function sortOf(concept: Concept | null, other: Job): keyof typeof COVERAGE {
  if (concept === null) return "uncertain";
  if (isTechnology(concept)) return "technology";
  const isKin = other.subjects.name.has(concept.id) || other.defining.some(({ key }) => key === concept.parent);
  return isKin ? "uncertain" : "topic";
}

function haveRivalStacks(a: Profile, b: Profile): boolean {
  const stacksOf = ({ headline }: Job): Mention[] => headline.filter(({ concept }) => concept?.kind === "stack");
  const isForeignTo = (other: Profile, stacks: Mention[]): boolean =>
    stacks.length > 0 && !stacks.some(({ key }) => other.vector.has(key));
  return isForeignTo(b, stacksOf(a)) && isForeignTo(a, stacksOf(b));
}

/** Both agents' own words for the main subjects that they share. */
export function sharedWords(a: Profile, b: Profile): string[] {
  const words = new Set<string>();
  for (const mention of a.mentions.concat(b.mentions)) {
    const weight = (a.vector.get(mention.key) ?? 0) * (b.vector.get(mention.key) ?? 0);
    if (weight < TELLING_WEIGHT) continue;
    for (const word of mention.words) if (!isFunctionWord(word)) words.add(word);
  }
  return [...words];
}
