import { unique } from "@/lib/model/collections";
import type { Job } from "./job";
import { isTechnology, lexicon } from "./lexicon/lexicon";
import type { Profile } from "./profile";

export const SAME_JOB = 0.52;
const MAX_SHARED_SUBJECTS = 6;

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
  ["analyze write", 0.7],
  ["analyze test", 0.7],
  ["fix test", 0.7],
  ["fix write", 0.7],
  ["review test", 0.55],
]);
const UNRELATED_ROLES = 0.5;
const UNKNOWN_ROLE = 0.9;
const ROLES_ON_A_QUALITY = 0.75;

/** From 0 to 1: how likely a request for one could go to the other. */
export function jobSimilarity(a: Profile, b: Profile): number {
  if (a.description === b.description && a.description !== "") return 1;
  const subjects = subjectSimilarity(a, b);
  const agreement = a.name === b.name ? (1 + 3 * subjects) / 4 : subjects;
  if (agreement < SAME_JOB) return agreement;
  return agreement * roleAffinity(a, b) * scopeAgreement(a, b);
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
  return aInB * bInA * (isEachItsOwn ? 0.85 : 1) * (haveRivalStacks(a, b) ? 0.6 : 1);
}

/** How well `other` answers for the subject of `job`'s name that it answers for least. */
function coverage(job: Profile, other: Profile): number {
  const answers = job.defining.map(({ key, concept }) => {
    if ((other.subjects.name.get(key) ?? 0) >= 0.7) return 1;
    const isHeadline = (other.headline.get(key) ?? 0) >= 1;
    if (isTechnology(concept)) return isHeadline ? 0.85 : 0.5;
    const isKin = other.subjects.name.has(key) || other.defining.some((each) => each.key === concept?.parent);
    if (isHeadline) return isKin || concept === null ? 0.97 : 0.88;
    if (other.vector.has(key)) return isKin || concept === null ? 0.9 : 0.76;
    return concept === null ? 0.78 : 0.66;
  });
  return Math.min(1, ...answers);
}

function haveRivalStacks(a: Job, b: Job): boolean {
  const stacksOf = ({ headline }: Job): string[] =>
    [...headline.keys()].filter((key) => lexicon().conceptOf(key)?.kind === "stack");
  const [ofA, ofB] = [stacksOf(a), stacksOf(b)];
  return ofA.length > 0 && ofB.length > 0 && !ofA.some((stack) => ofB.includes(stack));
}

/** Both agents' own words for the subjects that they share, the weightiest first. */
export function sharedWords(a: Profile, b: Profile): string[] {
  const shared = [...a.vector]
    .filter(([key]) => b.vector.has(key))
    .map(([key, weight]) => ({ key, weight: weight * (b.vector.get(key) ?? 0) }))
    .sort((x, y) => y.weight - x.weight)
    .slice(0, MAX_SHARED_SUBJECTS);
  const mentions = [...a.mentions, ...b.mentions];
  return unique(shared.flatMap(({ key }) => mentions.filter((each) => each.key === key).flatMap(({ words }) => words)));
}
