import type { Job } from "./job";
import { isUnknown } from "./lexicon/lexicon";
import type { Weights } from "./weights";

/** A job among others: its subjects in one vector of length 1. */
export interface Profile extends Job {
  vector: Weights;
}

const SHARES = { name: 1, description: 1, body: 0.3 };
/** In fewer agents than this, a word that all of them use may be their true subject rather than boilerplate. */
const MIN_COLLECTION = 30;
/** An unknown word that no other agent uses is mostly its author's style, and says little against a match. */
const PRIVATE_WORD = 0.55;

export function buildProfiles(jobs: readonly Job[]): Profile[] {
  const rarities = raritiesIn(jobs);
  // After a leading spread, V8 would give each profile a shape of its own, which slows every comparison.
  return jobs.map((job) => ({ vector: buildVector(job, rarities), ...job }));
}

/** What is left of each subject's weight in prose, by how many of the jobs speak of it. */
function raritiesIn(jobs: readonly Job[]): Weights {
  const counts = new Map<string, number>();
  for (const { subjects } of jobs) {
    subjects.description.forEach((_, key) => {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    });
    subjects.body.forEach((_, key) => {
      if (!subjects.description.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1);
    });
  }
  const size = Math.max(jobs.length, MIN_COLLECTION);
  const rarities: Weights = new Map();
  counts.forEach((count, key) => {
    rarities.set(key, count === 1 && isUnknown(key) ? PRIVATE_WORD : (1 + (2 * count) / size) ** -2);
  });
  return rarities;
}

function buildVector({ subjects }: Job, rarities: Weights): Weights {
  const vector: Weights = new Map();
  addPart(vector, subjects.name, SHARES.name);
  addPart(vector, subjects.description, SHARES.description, rarities);
  addPart(vector, subjects.body, SHARES.body, rarities);

  const length = measureLength(vector);
  vector.forEach((weight, key) => {
    vector.set(key, weight / length);
  });
  return vector;
}

function addPart(vector: Weights, part: Weights, share: number, factors?: Weights): void {
  // A long text is scaled down so as not to drown the name, and a weak hint is never scaled up.
  const scale = share / Math.max(measureLength(part, factors), 1);
  part.forEach((weight, key) => {
    vector.set(key, (vector.get(key) ?? 0) + weight * (factors?.get(key) ?? 1) * scale);
  });
}

function measureLength(weights: Weights, factors?: Weights): number {
  let sum = 0;
  weights.forEach((weight, key) => {
    const scaled = weight * (factors?.get(key) ?? 1);
    sum += scaled * scaled;
  });
  return Math.sqrt(sum);
}
