import type { ExplainedMatch } from "../near-duplicates";
import { createNearest, forEachCandidate, type Match } from "../nearest";
import { jobSimilarity, SAME_JOB, sharedWords } from "./compare";
import { type JobText, readJob } from "./job";
import { type Profile, profilesOf } from "./profile";

const MAX_CANDIDATES = 300;
const INDEXED_SUBJECTS = 3;

/** Agents that own the same job as one another, or as a skill. In `withSkills`, `b` is a place in `skills`. */
export function findOverlaps(
  agents: readonly JobText[],
  skills: readonly JobText[],
): { amongAgents: ExplainedMatch[]; withSkills: ExplainedMatch[] } {
  const profiles = profilesOf([...agents, ...skills].map(readJob));
  const profileOf = (item: number): Profile => profiles[item] as Profile;

  const amongAgents = createNearest();
  const withSkills = createNearest();
  forEachCandidate(profiles.map(keysOf), MAX_CANDIDATES, (item, earlier) => {
    if (earlier >= agents.length) return;
    const similarity = jobSimilarity(profileOf(earlier), profileOf(item));
    if (similarity >= SAME_JOB) (item < agents.length ? amongAgents : withSkills).offer(earlier, item, similarity);
  });

  const explain = (matches: Match[]): ExplainedMatch[] =>
    matches.map((match) => ({ ...match, sharedTerms: sharedWords(profileOf(match.a), profileOf(match.b)) }));
  return {
    amongAgents: explain(amongAgents.matches()),
    withSkills: explain(withSkills.matches()).map((match) => ({ ...match, b: match.b - agents.length })),
  };
}

/** Jobs that are alike share one of their main subjects, so only those are indexed. */
function keysOf({ name, description, vector }: Profile): string[] {
  const main = [...vector].sort((a, b) => b[1] - a[1]).slice(0, INDEXED_SUBJECTS);
  return [`description ${description}`, `name ${name}`, ...main.map(([key]) => key)];
}
