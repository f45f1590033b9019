import { type AlwaysNeverHit, findAlwaysNever } from "@/lib/analysis/always-never";
import { findSuppression, type SuppressionHit } from "@/lib/analysis/suppression/find";
import { memoize } from "@/lib/model/base/collections";
import type { Passage } from "@/lib/model/base/text";

export interface BodyHits {
  suppression: SuppressionHit[];
  alwaysNever: AlwaysNeverHit[];
}

export type HitsOf = (body: Passage) => BodyHits;

/** Is told of a scan's bodies as soon as they are read, and answers for each when the scan is asked about it. */
export type BodySearch = (bodies: readonly Passage[]) => HitsOf;

export function hitsIn(text: string): BodyHits {
  return { suppression: findSuppression(text), alwaysNever: findAlwaysNever(text) };
}

/** Hosts hand out the same passage for an unchanged file, so a rescan does not search it again. */
export const hitsOf: HitsOf = memoize((body: Passage) => hitsIn(body.text));
