import type { HostId } from "./agent";

/** An agent's description words from some point on; null once it is no longer listed. */
export interface ResidencyChange {
  name: string;
  words: number | null;
  /** Its file, where a scan saw it. */
  path?: string;
  /** A plugin's or a managed agent, which only a scan of every scope sees. */
  isOutsideRoot?: boolean;
  /** Against a namesake in another root, when this was recorded: 1 if it won, -1 if it lost. */
  precedence?: number;
}

export interface WordsPoint {
  at: number;
  words: number;
  /** Since the point before, the largest change first. */
  moved: { name: string; delta: number }[];
}

export interface ResidencyPoint extends WordsPoint {
  agents: number;
  source: "scan" | "git";
}

export interface ResidencySeries {
  root: string;
  host: HostId;
  /** Oldest first. Each holds until the next. */
  points: ResidencyPoint[];
}

/** The listed agents at one time, by name. */
export type Listing = Map<string, ResidencyChange>;

export function applyChanges(listing: Listing, changes: readonly ResidencyChange[]): Listing {
  for (const change of changes) {
    if (change.words === null) listing.delete(change.name);
    else listing.set(change.name, change);
  }
  return listing;
}

export function changesBetween(before: Listing, after: Listing): ResidencyChange[] {
  const changed = [...after.values()].filter(({ name, words }) => before.get(name)?.words !== words);
  const gone = [...before.keys()].filter((name) => !after.has(name));
  return [...changed, ...gone.map((name) => ({ name, words: null }))];
}
