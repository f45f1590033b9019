import { type ExplainedMatch, findNearDuplicates } from "@/lib/analysis/near-duplicates";
import { findOverlaps } from "@/lib/analysis/overlap/find";
import { type Job, readJob } from "@/lib/analysis/overlap/job";
import { type Agent, listingKey } from "@/lib/model/agents/agent";
import { groupBy, memoize } from "@/lib/model/base/collections";
import type { Passage } from "@/lib/model/base/text";
import type { Companion, Pair, Scan } from "@/lib/model/scanning/scan";

export const DEFAULT_DUP_THRESHOLD = 0.5;

export type Pairs = Pick<Scan, "nearDuplicates" | "overlaps" | "skillOverlaps">;

export type PairFinder = (agents: readonly Agent[], companions: readonly Companion[]) => Pairs;

/** It keeps its last answer, which stands for as long as the same jobs are compared. */
export function createPairFinder(dupThreshold: number): PairFinder {
  let last: { inputs: unknown[]; pairs: Pairs } | undefined;
  return (agents, companions) => {
    const compared = agents.filter(({ status }) => status === "active" || status === "shadowed");
    const skills = companions.filter(({ kind }) => kind === "skill" || kind === "command");
    const inputs = [...compared.map(({ id }) => id), ...compared.map(readAgentJob), JSON.stringify(skills)];
    if (!last || !areSame(last.inputs, inputs)) last = { inputs, pairs: findPairs(compared, skills, dupThreshold) };
    return last.pairs;
  };
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

function findPairs(compared: readonly Agent[], skills: readonly Companion[], dupThreshold: number): Pairs {
  const found = [...groupBy(compared, listingKey).values()].map((rivals) => {
    const ownSkills = skills.filter(({ host }) => host === rivals[0]?.host);
    return compareRivals(rivals, ownSkills, dupThreshold);
  });
  const gather = (kind: keyof Pairs): Pair[] =>
    found.flatMap((pairs) => pairs[kind]).sort((x, y) => y.similarity - x.similarity);
  return {
    nearDuplicates: gather("nearDuplicates"),
    overlaps: gather("overlaps"),
    skillOverlaps: gather("skillOverlaps"),
  };
}

function compareRivals(agents: readonly Agent[], skills: readonly Companion[], dupThreshold: number): Pairs {
  const ids = agents.map(({ id }) => id);
  const toPairs = (matches: ExplainedMatch[], others: readonly string[]): Pair[] =>
    matches
      .sort((x, y) => x.a - y.a || x.b - y.b)
      .map(({ a, b, similarity, sharedTerms }) => ({
        a: ids[a] as string,
        b: others[b] as string,
        similarity: Math.round(similarity * 1000) / 1000,
        sharedTerms,
      }));

  const descriptions = agents.map(({ description }) => description);
  const skillJobs = skills.map(({ name, description }) => readJob({ name, description, body: "" }));
  const { amongAgents, withSkills } = findOverlaps(agents.map(readAgentJob), skillJobs);
  return {
    nearDuplicates: toPairs(findNearDuplicates(descriptions, dupThreshold), ids),
    overlaps: toPairs(amongAgents, ids),
    skillOverlaps: toPairs(
      withSkills,
      skills.map(({ path }) => path),
    ),
  };
}

/** An unchanged file has the same passage in every scan. Settings elsewhere can still rename or redescribe its agent. */
const knownJobs = memoize((_passage: Passage) => new Map<string, Job>());

export function readAgentJob({ name, description, body: [passage], excerpt }: Agent): Job {
  const known = knownJobs(passage ?? excerpt);
  const key = `${name}\n${description}`;
  const job = known.get(key) ?? readJob({ name: name ?? "", description, body: passage?.text ?? "" });
  known.set(key, job);
  return job;
}
