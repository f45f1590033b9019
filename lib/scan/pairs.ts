import type { Agent } from "@/lib/model/agent";
import type { Companion, Scan } from "@/lib/model/scan";

export const DEFAULT_DUP_THRESHOLD = 0.5;

type Pairs = Pick<Scan, "nearDuplicates" | "overlaps" | "skillOverlaps">;

export function findPairs(_agents: readonly Agent[], _companions: readonly Companion[], _dupThreshold: number): Pairs {
  return { nearDuplicates: [], overlaps: [], skillOverlaps: [] };
}
