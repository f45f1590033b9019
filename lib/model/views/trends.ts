import type { HostId } from "../agents/agent";
import type { ResidencyPoint, WordsPoint } from "../agents/residency";
import type { VerdictKind } from "../reviews/verdict";
import type { RunCost } from "../run-cost";
import type { Week } from "../usage";

export interface Mark {
  at: number;
  kind: "audit" | "switch";
  title: string;
}

/** A host's description words over time. */
export interface WordsTrend {
  host: HostId;
  hostLabel: string;
  title: string;
  /** Today's, as on the Overview. The points end at it. */
  words: number;
  points: WordsPoint[];
  marks: Mark[];
  /** Each root's own series, which is the same whatever folder the command is started in. */
  folders: { label: string; points: ResidencyPoint[]; marks: Mark[] }[];
}

export interface RunCostRow {
  /** Null for a name without a definition. */
  id: string | null;
  name: string;
  /** Only where another row has the same name. */
  path: string | null;
  cost: RunCost;
}

export interface TrendsView {
  now: number;
  residency: WordsTrend[];
  /** False where no host in view records launches at all. */
  isMeasurable: boolean;
  /** False where no records were even looked for, as in a plain folder. */
  hasUsageSources: boolean;
  weeks: Week[];
  agents: { id: string; name: string; words: number; launches: number | null; weeks: Week[] }[];
  /** The longest window that the records cover, which `agents[].launches` is counted over. */
  windowDays: number | null;
  runCosts: RunCostRow[];
  undefinedNames: { name: string; seen: number; lastUsed: number | null }[];
  refused: { name: string; failed: number }[];
  audits: { id: number; at: number; verdicts: Partial<Record<VerdictKind, number>> }[];
}
