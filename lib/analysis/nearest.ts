/** Two items by their place in a list, `a` before `b`. */
export interface Match {
  a: number;
  b: number;
  similarity: number;
}

export interface Nearest {
  offer(a: number, b: number, similarity: number): void;
  matches(): Match[];
}

const NEAREST = 20;
/** Comparisons in all, however many items there are. */
const MOST_VISITS = 2_000_000;

/** Keeps a pair while it is among the nearest of either item, so that memory grows with the items and not the pairs. */
export function createNearest(): Nearest {
  const lists = new Map<number, Match[]>();
  function keep(item: number, match: Match): void {
    const list = lists.get(item) ?? [];
    lists.set(item, list);
    if ((list[NEAREST - 1]?.similarity ?? -1) >= match.similarity) return;
    const place = list.findLastIndex(({ similarity }) => similarity >= match.similarity) + 1;

    list.splice(place, 0, match);
    if (list.length > NEAREST) list.pop();
  }
  return {
    offer(a, b, similarity): void {
      const match = { a: Math.min(a, b), b: Math.max(a, b), similarity };
      keep(a, match);
      keep(b, match);
    },
    matches: () => [...new Set([...lists.values()].flat())],
  };
}

/**
 * Calls `visit` once for each two items that share a key, with the earlier item second. An item meets at most
 * `limit` earlier ones, by its first keys first: that bounds the work where thousands are alike.
 */
export function forEachCandidate<Key>(
  keysOfItems: readonly Iterable<Key>[],
  limit: number,
  visit: (item: number, earlier: number) => void,
): void {
  const share = Math.min(limit, MOST_VISITS / keysOfItems.length);
  const holders = new Map<Key, number[]>();
  const lastMetBy = new Int32Array(keysOfItems.length).fill(-1);
  keysOfItems.forEach((keys, item) => {
    let met = 0;
    for (const key of keys) {
      const earlier = holders.get(key) ?? [];
      for (let at = earlier.length - 1; at >= 0 && met < share; at--) {
        const other = earlier[at] as number;
        if (other === item || lastMetBy[other] === item) continue;
        lastMetBy[other] = item;
        met++;
        visit(item, other);
      }
      earlier.push(item);
      holders.set(key, earlier);
    }
  });
}
