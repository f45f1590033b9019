/** One launch, with what the records have of its cost. */
export interface Launch {
  at: number;
  tokens: number | null;
  model: string | null;
  durationMs: number | null;
}

export interface Spread {
  /** Those that have this figure. */
  launches: number;
  median: number;
  most: number;
  total: number;
}

/** What an agent costs when it runs, over all its launches on record. */
export interface RunCost {
  /** Those that have any figure. */
  launches: number;
  tokens: Spread | null;
  durationMs: Spread | null;
  /** The most used first. */
  models: { name: string; launches: number }[];
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return "under 1 s";
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
