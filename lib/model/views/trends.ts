import type { ResidencySeries } from "../agents/residency";
import type { VerdictKind } from "../reviews/verdict";
import type { Week } from "../usage";

export interface TrendsView {
  now: number;
  residency: (ResidencySeries & { title: string; label: string; auditTimes: number[] })[];
  weeks: Week[];
  agents: { id: string; name: string; words: number; launches: number | null; weeks: Week[] }[];
  /** The longest window that the records cover, which `agents[].launches` is counted over. */
  windowDays: number | null;
  undefinedNames: { name: string; seen: number; lastUsed: number | null }[];
  refused: { name: string; failed: number }[];
  audits: { id: number; at: number; verdicts: Partial<Record<VerdictKind, number>> }[];
}
