import { type ExplainedMatch, findNearDuplicates } from "@/lib/analysis/near-duplicates";
import { areReviewerAndFixer, shareOnlyGenericWords } from "@/lib/analysis/overlap/apart";
import { findOverlaps } from "@/lib/analysis/overlap/find";
import { type Job, readJob } from "@/lib/analysis/overlap/job";
import { type Agent, listingKey } from "@/lib/model/agents/agent";
import { groupBy, memoize } from "@/lib/model/base/collections";
import type { Passage } from "@/lib/model/base/text";
import type { Apart, Companion, Pair, Scan } from "@/lib/model/scanning/scan";

export const DEFAULT_DUP_THRESHOLD = 0.5;

export type Pairs = Pick<Scan, "nearDuplicates" | "overlaps" | "skillOverlaps">;

/** What is compared of an agent. */
export interface Rival extends Pick<Agent, "id" | "host" | "name" | "description"> {
  listing: string;
  /** Its first passage, or its excerpt if it has no body. The same object for as long as the file is unchanged. */
  passage: Passage;
  hasBody: boolean;
}

export type PairFinder = typeof findPairs;

export function listRivals(agents: readonly Agent[]): Rival[] {
  return agents
    .filter(({ status }) => status === "active" || status === "shadowed")
    .map((agent) => {
      const { id, host, name, description, body, excerpt } = agent;
      const passage = body[0] ?? excerpt;
      return { id, host, name, description, listing: listingKey(agent), passage, hasBody: body.length > 0 };
    });
}

/** It keeps its last answer, which stands for as long as the same jobs are compared. */
export function createPairFinder(): PairFinder {
  let last: { inputs: unknown[]; pairs: Pairs } | undefined;
  return (rivals, companions, dupThreshold) => {
    const skills = JSON.stringify(listSkills(companions));
    const inputs = [...rivals.map(({ id }) => id), ...rivals.map(readRivalJob), skills, dupThreshold];
    if (!last || !areSame(last.inputs, inputs)) last = { inputs, pairs: findPairs(rivals, companions, dupThreshold) };
    return last.pairs;
  };
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

function listSkills(companions: readonly Companion[]): Companion[] {
  return companions.filter(({ kind }) => kind === "skill" || kind === "command");
}

/** An overlap's `apart` is what the two jobs alone suggest. `relatePairs` has the last word. */
export function findPairs(all: readonly Rival[], companions: readonly Companion[], dupThreshold: number): Pairs {
  const found = [...groupBy(all, ({ listing }) => listing).values()].map((rivals) => {
    const ownSkills = listSkills(companions).filter(({ host }) => host === rivals[0]?.host);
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

function compareRivals(rivals: readonly Rival[], skills: readonly Companion[], dupThreshold: number): Pairs {
  const ids = rivals.map(({ id }) => id);
  const toPairs = (matches: ExplainedMatch[], others: readonly string[]): Pair[] =>
    matches
      .sort((x, y) => x.a - y.a || x.b - y.b)
      .map(({ a, b, similarity, sharedTerms }) => ({
        a: ids[a] as string,
        b: others[b] as string,
        similarity: Math.round(similarity * 1000) / 1000,
        sharedTerms,
      }));

  const descriptions = rivals.map(({ description }) => description);
  const jobs = new Map(rivals.map((rival) => [rival.id, readRivalJob(rival)]));
  const skillJobs = skills.map(({ name, description }) => readJob({ name, description, body: "" }));
  const { amongAgents, withSkills } = findOverlaps([...jobs.values()], skillJobs);
  return {
    nearDuplicates: toPairs(findNearDuplicates(descriptions, dupThreshold), ids),
    overlaps: toPairs(amongAgents, ids).map((pair) => {
      const apart = tellApart(jobs.get(pair.a) as Job, jobs.get(pair.b) as Job, pair);
      return apart ? { ...pair, apart } : pair;
    }),
    skillOverlaps: toPairs(
      withSkills,
      skills.map(({ path }) => path),
    ),
  };
}

function tellApart(a: Job, b: Job, { sharedTerms }: Pair): Apart | null {
  if (areReviewerAndFixer(a, b)) return "reviewer-and-fixer";
  return shareOnlyGenericWords(a, b, sharedTerms) ? "generic-words" : null;
}

/** Settings elsewhere can rename or redescribe the agent of an unchanged file. */
const knownJobs = memoize((_passage: Passage) => new Map<string, Job>());

function readRivalJob({ name, description, passage, hasBody }: Rival): Job {
  const known = knownJobs(passage);
  const key = `${name}\n${description}`;
  const job = known.get(key) ?? readJob({ name: name ?? "", description, body: hasBody ? passage.text : "" });
  known.set(key, job);
  return job;
}
