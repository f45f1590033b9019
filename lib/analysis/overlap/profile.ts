import type { Job, Weights } from "./job";

/** A job among others: its subjects in one vector of length 1. */
export interface Profile extends Job {
  vector: Weights;
}

const SHARES = { name: 1, description: 1, body: 0.3 };
/** In fewer agents than this, a word that all of them use may be their true subject rather than boilerplate. */
const MIN_COLLECTION = 30;

export function profilesOf(jobs: readonly Job[]): Profile[] {
  const counts = new Map<string, number>();
  for (const { subjects } of jobs) {
    for (const key of subjects.description.keys()) counts.set(key, (counts.get(key) ?? 0) + 1);
    for (const key of subjects.body.keys()) {
      if (!subjects.description.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  const size = Math.max(jobs.length, MIN_COLLECTION);
  const rarityOf = (key: string): number => 1 / (1 + (4 * (counts.get(key) ?? 0)) / size);
  return jobs.map((job) => ({ ...job, vector: vectorOf(job, rarityOf) }));
}

function vectorOf({ subjects }: Job, rarityOf: (key: string) => number): Weights {
  const vector: Weights = new Map();
  function add(weights: Weights, share: number, factorOf: (key: string) => number): void {
    // A long text is scaled down so as not to outvote the name, and a weak hint is never scaled up.
    const scale = share / Math.max(lengthOf(weights, factorOf), 1);
    weights.forEach((weight, key) => {
      vector.set(key, (vector.get(key) ?? 0) + weight * factorOf(key) * scale);
    });
  }
  add(subjects.name, SHARES.name, () => 1);
  add(subjects.description, SHARES.description, rarityOf);
  add(subjects.body, SHARES.body, rarityOf);

  const length = lengthOf(vector, () => 1);
  vector.forEach((weight, key) => {
    vector.set(key, weight / length);
  });
  return vector;
}

function lengthOf(weights: Weights, factorOf: (key: string) => number): number {
  let sum = 0;
  weights.forEach((weight, key) => {
    sum += (weight * factorOf(key)) ** 2;
  });
  return Math.sqrt(sum);
}
