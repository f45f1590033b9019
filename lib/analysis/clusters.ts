import type { Agent } from "@/lib/model/agents/agent";
import type { Cluster } from "@/lib/model/agents/signals";
import { groupBy, sumOf } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import { isSameJob, type Pair } from "@/lib/model/scanning/scan";

const MAX_SHARED_TERMS = 12;
/** Two groups join only if this share of the pairs between them was found, so that chains do not fuse. */
const MIN_DENSITY = 0.5;
const MAX_ROUNDS = 4;

/**
 * Groups pairs for display: the same job, then related jobs, then the same wording. A pair
 * stands in its members' cluster or, where they ended up in different ones, in a cluster that links them.
 */
export function clusterPairs(
  agents: readonly Agent[],
  overlaps: readonly Pair[],
  nearDuplicates: readonly Pair[],
): Cluster[] {
  const byId = new Map(agents.map((agent) => [agent.id, agent]));
  const isKnown = ({ a, b }: Pair): boolean => byId.has(a) && byId.has(b);
  const overlapping = new Set(overlaps.map(keyOf));
  const wordingOnly = nearDuplicates.filter((pair) => !overlapping.has(keyOf(pair)));

  const formClusters = (pairs: readonly Pair[], kind: Cluster["kind"], apart: readonly Pair[] = []): Cluster[] =>
    groupPairs(pairs.filter(isKnown), apart).map((group) => describe(group, kind, byId));
  const same = formClusters(
    overlaps.filter(isSameJob),
    "same-job",
    overlaps.filter(({ apart }) => apart),
  );
  // A weak pair between two members of a cluster tells nothing new.
  const clustersById = groupBy(
    same.flatMap(({ memberIds }) => memberIds.map((id) => ({ id, memberIds }))),
    ({ id }) => id,
  );
  const isInCluster = ({ a, b }: Pair): boolean =>
    !!clustersById.get(a)?.some(({ memberIds }) => memberIds.includes(b));
  const related = overlaps.filter((pair) => !isSameJob(pair) && !isInCluster(pair));
  return [same, formClusters(related, "related-job"), formClusters(wordingOnly, "same-wording")].flatMap((clusters) =>
    clusters.sort((a, b) => compareText(a.memberIds.join(), b.memberIds.join())),
  );
}

function keyOf({ a, b }: Pair): string {
  return a < b ? `${a} ${b}` : `${b} ${a}`;
}

/** Pairs that one round leaves between groups are grouped among themselves in the next, and at last stand alone. */
function groupPairs(pairs: readonly Pair[], apart: readonly Pair[]): Pair[][] {
  const groups: Pair[][] = [];
  let left = [...pairs].sort((a, b) => b.similarity - a.similarity);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const groupOf = denseGroups(left, apart);
    const placed = groupBy(left, ({ a, b }) => (groupOf.get(a) === groupOf.get(b) ? groupOf.get(a) : null));
    left = placed.get(null) ?? [];
    placed.delete(null);
    for (const group of placed.values()) groups.push(group);
  }
  return groups.concat(left.map((pair) => [pair]));
}

function indexEnds(pairs: readonly Pair[]): Map<string, { other: string }[]> {
  const ends = pairs.flatMap(({ a, b }) => [
    { id: a, other: b },
    { id: b, other: a },
  ]);
  return groupBy(ends, ({ id }) => id);
}

/** Each id's group, joined greedily from the most similar pair down. A third agent never joins two that are `apart`. */
function denseGroups(pairs: readonly Pair[], apart: readonly Pair[]): Map<string, string[]> {
  const [links, splits] = [indexEnds(pairs), indexEnds(apart)];
  const groupOf = new Map([...links.keys()].map((id) => [id, [id]]));

  for (const { a, b } of pairs) {
    const [small = [], large = []] = [groupOf.get(a), groupOf.get(b)].sort((x = [], y = []) => x.length - y.length);
    if (small === large) continue;
    const found = sumOf(small, (id) => sumOf(links.get(id) ?? [], ({ other }) => Number(groupOf.get(other) === large)));
    if (found < MIN_DENSITY * small.length * large.length) continue;
    if (small.some((id) => splits.get(id)?.some(({ other }) => groupOf.get(other) === large))) continue;
    for (const id of small) {
      large.push(id);
      groupOf.set(id, large);
    }
  }
  return groupOf;
}

function describe(pairs: Pair[], kind: Cluster["kind"], byId: ReadonlyMap<string, Agent>): Cluster {
  const memberIds = [...new Set(pairs.flatMap(({ a, b }) => [a, b]))];
  const members = memberIds.flatMap((id) => byId.get(id) ?? []);
  const isIdentical = new Set(members.map((agent) => agent.description.trim())).size === 1;
  const terms = groupBy(
    pairs.flatMap((pair) => pair.sharedTerms),
    (term) => term,
  );
  return {
    kind: isIdentical ? "identical" : kind,
    memberIds,
    pairs,
    sharedTerms: [...terms]
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, MAX_SHARED_TERMS)
      .map(([term]) => term),
  };
}
