import { groupBy, once } from "@/lib/model/base/collections";
import type { SourceStore } from "@/lib/model/scanning/host-usage";

// A launch without an id has the key `TIME:REST`, which may follow one of these.

/** TIME is the clock reading of a line without a zone, taken as UTC. */
export const LOCAL_KEY = "local:";
/** The first release stored it, with TIME in the reader's zone: so once for each zone in which it was read. */
export const EARLIER_KEY = "earlier:";

interface TimedKey {
  key: string;
  at: number;
  /** The same for one line in whatever zone. */
  likeness: string;
}

const HOUR_MS = 3_600_000;
const ZONE_STEP_MS = HOUR_MS / 4;
const ZONES = { west: 12 * HOUR_MS, east: 14 * HOUR_MS };

function parseKey(key: string): TimedKey[] {
  const [, time, rest] = /^(?:local:|earlier:)?(\d+):(.*)$/s.exec(key) ?? [];
  return time ? [{ key, at: Number(time), likeness: `${Number(time) % ZONE_STEP_MS}:${rest}` }] : [];
}

/** Gives a function that takes the key of a line just stored, and removes the first release's rows for that line. */
export function prepareReplacing(store: SourceStore): (key: string) => void {
  const loadEarlier = once(() => groupBy(store.listKeys(EARLIER_KEY).flatMap(parseKey), (row) => row.likeness));
  return (key) => {
    const [line] = loadEarlier().size > 0 ? parseKey(key) : [];
    if (!line) return;
    const { west, east } = key.startsWith(LOCAL_KEY) ? ZONES : { west: 0, east: 0 };
    for (const row of loadEarlier().get(line.likeness) ?? [])
      if (row.at >= line.at - east && row.at <= line.at + west) store.remove(row.key);
  };
}

/**
 * Finds the copies among the first release's keys, given in the order in which they were stored, without the log. A
 * read in another zone shows as a step back in time, and then the lines up to the last once more, each a few hours off.
 */
export function findZoneCopies(keys: readonly string[]): string[] {
  const rows = keys.flatMap(parseKey);
  const isCopy = (a: TimedKey, b: TimedKey | undefined): boolean =>
    a.likeness === b?.likeness && Math.abs(a.at - b.at) < 24 * HOUR_MS;
  const originals: TimedKey[] = [];
  const copies: string[] = [];
  let previous = 0;
  for (let index = 0, row = rows[0]; row; row = rows[index]) {
    const first = row;
    const start = row.at < previous ? originals.findIndex((original) => isCopy(original, first)) : -1;
    const repeated = start === -1 ? [] : originals.slice(start);
    const isInOrder = repeated.every((each, offset) => each.at >= (repeated[offset - 1]?.at ?? 0));
    const isReread =
      repeated.length > 1 && isInOrder && repeated.every((each, offset) => isCopy(each, rows[index + offset]));
    if (isReread) for (const copy of rows.slice(index, index + repeated.length)) copies.push(copy.key);
    else originals.push(row);
    index += isReread ? repeated.length : 1;
    previous = rows[index - 1]?.at ?? 0;
  }
  return copies;
}
