import fc from "fast-check";
import { expect, it } from "vitest";
import type { Agent } from "@/lib/model/agents/agent";
import { clusterPairs } from "./clusters";

const agent = (id: string, description = id) => ({ id, description }) as Agent;
const pair = (a: string, b: string, similarity = 0.8) => ({ a, b, similarity, sharedTerms: ["term"] });

it("puts wording after jobs, and shows no pair as both", () => {
  const agents = [..."abcxy"].map((id) => agent(id));
  const overlaps = [pair("a", "b"), pair("b", "c"), pair("a", "c")];
  expect(clusterPairs(agents, overlaps, [pair("b", "a"), pair("x", "y")])).toMatchObject([
    { kind: "same-job", memberIds: ["a", "b", "c"], sharedTerms: ["term"] },
    { kind: "same-wording", memberIds: ["x", "y"] },
  ]);
});

it("keeps weak pairs out of a job's cluster, and after the clusters of one job", () => {
  const agents = [..."abcdxy"].map((id) => agent(id));
  const overlaps = [pair("a", "b"), pair("b", "c"), pair("a", "c", 0.6), pair("a", "d", 0.6), pair("x", "y")];
  expect(clusterPairs(agents, overlaps, [])).toMatchObject([
    { kind: "same-job", memberIds: ["a", "b", "c"] },
    { kind: "same-job", memberIds: ["x", "y"] },
    { kind: "related-job", memberIds: ["a", "d"] },
  ]);
});

it("calls equal descriptions identical", () => {
  const twins = ["a", "b"].map((id) => agent(id, "Same."));
  expect(clusterPairs(twins, [pair("a", "b")], [pair("a", "b")])).toMatchObject([{ kind: "identical" }]);
});

it("does not fuse a chain", () => {
  const ids = [..."abcdefghijkl"];
  const chain = ids.slice(1).map((id, index) => pair(ids[index], id));
  const clusters = clusterPairs(
    ids.map((id) => agent(id)),
    chain,
    [],
  );
  expect(Math.max(...clusters.map(({ memberIds }) => memberIds.length))).toBe(3);
});

it("puts every pair in exactly one cluster", () => {
  const ids = [..."abcdefghij"];
  const all = ids.flatMap((a, index) => ids.slice(index + 1).map((b) => pair(a, b)));
  fc.assert(
    fc.property(fc.shuffledSubarray(all), (pairs) => {
      const placed = clusterPairs(
        ids.map((id) => agent(id)),
        pairs,
        [],
      ).flatMap((cluster) => cluster.pairs);
      expect(placed).toHaveLength(pairs.length);
      expect(new Set(placed)).toEqual(new Set(pairs));
    }),
  );
});

it("does not give one job to two whose work is split, through a third that is like both", () => {
  const agents = [..."abc"].map((id) => agent(id));
  const overlaps = [pair("a", "c", 0.9), pair("b", "c"), { ...pair("a", "b"), apart: "one-names-the-other" as const }];
  expect(clusterPairs(agents, overlaps, [])).toMatchObject([
    { kind: "same-job", memberIds: ["a", "c"] },
    { kind: "same-job", memberIds: ["b", "c"] },
    { kind: "related-job", memberIds: ["a", "b"] },
  ]);
});
