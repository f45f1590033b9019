import { lexicon } from "./lexicon/lexicon";
import type { Mention } from "./mentions";

/** How much each subject counts. */
export type Weights = Map<string, number>;

const IMPLIED_SUBJECT = 0.4;

/** The subjects that are mentioned, and the broader ones that they imply. */
export function weigh(mentions: readonly Mention[], weigh: (mention: Mention, place: number) => number): Weights {
  const weights: Weights = new Map();
  mentions.forEach((mention, place) => {
    let weight = weigh(mention, place);
    add(weights, mention.key, weight);
    for (let id = mention.concept?.parent; id; id = lexicon().conceptOf(id)?.parent) {
      weight *= IMPLIED_SUBJECT;
      add(weights, id, weight);
    }
  });
  return weights;
}

export function dotProduct(a: Weights, b: Weights): number {
  let sum = 0;
  a.forEach((weight, key) => {
    const other = b.get(key);
    if (other !== undefined) sum += weight * other;
  });
  return sum;
}

/** Saying it again adds less than saying it once. */
function add(weights: Weights, key: string, weight: number): void {
  const before = weights.get(key);
  weights.set(key, before === undefined ? weight : Math.max(before, weight) + Math.min(before, weight) / 2);
}
