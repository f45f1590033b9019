import { isFunctionWord } from "../terms";
import type { Job } from "./job";
import { isTechnology } from "./lexicon/lexicon";
import type { Concept } from "./lexicon/parse";
import type { Mention } from "./mentions";
import type { Profile } from "./profile";
import { areSiblings } from "./siblings";
import { dotProduct } from "./weights";

export const OVERLAP_FROM = 0.51;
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
  ["analyze build", 0.6],
  ["lead plan", 0.7],
  ["build lead", 0.7],
  ["fix research", 0.7],
  ["analyze write", 0.55],
  ["fix test", 0.7],
  ["fix write", 0.7],
  ["review test", 0.55],
]);
const CRITICS = new Set(["review", "verify", "test"]);
const UNRELATED_ROLES = 0.5;
const UNKNOWN_ROLE = 0.9;
const ROLES_ON_A_QUALITY = 0.8;
const ROLES_IN_A_FIELD = 0.75;

const EACH_ITS_OWN_SUBJECT = 0.85;
const RIVAL_STACKS = 0.6;
/** A subject that a name only implies weighs less than this. */
const NAMED_AFTER = 0.7;
const MAINLY_ABOUT = 0.5;

/** Descriptions are compared by themselves from this similarity of the whole, and decide from this one of their own. */
const REWORDED = { from: 0.3, similarity: 0.85, minSubjects: 4 };

/** From 0 to 1: how likely a request for one could go to the other. Below `OVERLAP_FROM` it is only an upper bound. */
export function jobSimilarity(a: Profile, b: Profile): number {
  if (a.description === b.description && a.description !== "") return 1;
  const subjects = subjectSimilarity(a, b);
  const agreement = a.name === b.name ? (1 + 3 * subjects) / 4 : subjects;
  if (agreement < REWORDED.from) return agreement;
  const withRoles = agreement < OVERLAP_FROM ? agreement : agreement * roleAffinity(a, b);
  const whole = withRoles < OVERLAP_FROM ? withRoles : withRoles * scopeAgreement(a, b);
  return whole < OVERLAP_FROM ? Math.max(whole, rewordedSimilarity(a, b)) : whole;
}

export function subjectSimilarity(a: Profile, b: Profile): number {
  return dotProduct(a.vector, b.vector);
}

/** The host delegates by description, so two that say the same compete whatever the agents are called. */
function rewordedSimilarity(a: Profile, b: Profile): number {
  if (!answersFor(a, b) || !answersFor(b, a) || areOtherVersions(a, b)) return 0;
  const [x, y] = [a.subjects.description, b.subjects.description];
  if (Math.min(x.size, y.size) < REWORDED.minSubjects) return 0;
  const similarity = (dotProduct(x, y) / Math.sqrt(dotProduct(x, x) * dotProduct(y, y))) * roleAffinity(a, b);
  return similarity >= REWORDED.similarity && !haveRivalStacks(a, b) ? similarity : 0;
}

/** False where `job` is named after a technology, or a subject of its description, that `other` does not speak of. */
function answersFor(other: Profile, job: Profile): boolean {
  return job.defining.every(
    ({ key, concept }) => other.vector.has(key) || !(isTechnology(concept) || job.subjects.description.has(key)),
  );
}

function areOtherVersions(a: Job, b: Job): boolean {
  return a.version !== null && b.version !== null && a.version !== b.version;
}

export function roleAffinity(a: Job, b: Job): number {
  if (a.roles[0]?.id === b.roles[0]?.id) return 1;
  if (isCriticOf(a, b) || isCriticOf(b, a)) return UNRELATED_ROLES;
  let best = isOpen(a) || isOpen(b) ? UNKNOWN_ROLE : 0;
  if (isOnQuality(a) && isOnQuality(b)) best = Math.max(best, ROLES_ON_A_QUALITY);
  if (isMakerInAField(a) && isMakerInAField(b)) best = Math.max(best, ROLES_IN_A_FIELD);
  for (const x of roleIdsOf(a)) {
    for (const y of roleIdsOf(b)) best = Math.max(best, measureAffinity(x, y));
  }
  return best;
}

/** `shop-validator` checks what `shop` makes. For a quality such as security, there is nothing to make. */
function isCriticOf(critic: Job, other: Job): boolean {
  const isCritic = ({ roles }: Job): boolean => CRITICS.has(roles[0]?.id ?? "");
  return critic.name.startsWith(`${other.name}-`) && isCritic(critic) && !isCritic(other) && !isOnQuality(other);
}

function measureAffinity(x: string, y: string): number {
  return x === y ? 1 : (ROLE_AFFINITY.get(x < y ? `${x} ${y}` : `${y} ${x}`) ?? UNRELATED_ROLES);
}

function roleIdsOf({ roles }: Job): string[] {
  return roles.length > 0 ? roles.map(({ id }) => id) : ["build"];
}

/** An expert in a technology builds with it. Any other agent without a role may have any. */
function isOpen({ roles, defining }: Job): boolean {
  return roles.length === 0 && !defining.some(({ concept }) => isTechnology(concept));
}

/** Hunting, investigating and fixing a fault are one job, as finding and mending are for any quality. */
function isOnQuality({ mainSubject, roles }: Job): boolean {
  const isOnFaults = mainSubject?.id === "debugging" || mainSubject?.id === "incident";
  return mainSubject?.kind === "quality" || (isOnFaults && roles[0]?.id !== "lead" && roles[0]?.id !== "test");
}

/** Outside engineering, one agent researches, plans and writes, and only its critic stands apart. */
function isMakerInAField({ mainSubject, roles }: Job): boolean {
  return mainSubject?.kind === "field" && !CRITICS.has(roles[0]?.id ?? "");
}

/** Keeps apart agents made from one template: their texts agree in all but the one word that matters. */
function scopeAgreement(a: Profile, b: Profile): number {
  if (areOtherVersions(a, b) || areSiblings(a, b)) return 0;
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
    // A nickname says nothing, so the heaviest subjects stand in for it.
    if (other.defining.length === 0 && !isTechnology(concept) && (other.vector.get(key) ?? 0) >= MAINLY_ABOUT) return 1;
    // `git-helper` is named after less than it says, if its description opens on commits.
    if (!isTechnology(concept) && isNarrowedTo(concept, other)) return 1;
    const row = COVERAGE[classifyConcept(concept, other)];
    if (other.headline.some((each) => each.key === key)) return row.headline;
    return other.vector.has(key) ? row.elsewhere : row.nowhere;
  });
  return Math.min(1, ...answers);
}

function isNarrowedTo(concept: Concept | null, { defining, headline }: Job): boolean {
  return headline[defining.length]?.concept === concept && defining.some(({ key }) => key === concept?.parent);
}

function classifyConcept(concept: Concept | null, other: Job): keyof typeof COVERAGE {
  if (concept === null) return "uncertain";
  if (isTechnology(concept)) return "technology";
  const isKin = other.subjects.name.has(concept.id) || other.defining.some(({ key }) => key === concept.parent);
  return isKin ? "uncertain" : "topic";
}

function haveRivalStacks(a: Profile, b: Profile): boolean {
  const listStacks = ({ headline }: Job): Mention[] => headline.filter(({ concept }) => concept?.kind === "stack");
  const isForeignTo = (other: Profile, stacks: Mention[]): boolean =>
    stacks.length > 0 && !stacks.some(({ key }) => other.vector.has(key));
  return isForeignTo(b, listStacks(a)) && isForeignTo(a, listStacks(b));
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
