import type { ExplainedMatch } from "../near-duplicates";
import { createNearest, forEachCandidate, type Match } from "../nearest";
import { jobSimilarity, OVERLAP_FROM, sharedWords } from "./compare";
import type { Job } from "./job";
import { buildProfiles, type Profile } from "./profile";

const MAX_CANDIDATES = 300;
/** A main subject weighs at least this share of the job's heaviest. */
const MAIN_SUBJECT = 0.45;
const OPENING_SUBJECTS = 2;

/** Agents that own the same job as one another, or as a skill. In `withSkills`, `b` is a place in `skills`. */
export function findOverlaps(
  agents: readonly Job[],
  skills: readonly Job[],
): { amongAgents: ExplainedMatch[]; withSkills: ExplainedMatch[] } {
  const profiles = buildProfiles([...agents, ...skills]);
  const profileOf = (item: number): Profile => profiles[item] as Profile;

  const amongAgents = createNearest();
  const withSkills = createNearest();
  forEachCandidate(profiles.map(listKeys), MAX_CANDIDATES, (item, earlier) => {
    if (earlier >= agents.length) return;
    const similarity = jobSimilarity(profileOf(earlier), profileOf(item));
    if (similarity >= OVERLAP_FROM) (item < agents.length ? amongAgents : withSkills).offer(earlier, item, similarity);
  });

  const explain = (matches: Match[]): ExplainedMatch[] =>
    matches.map(({ a, b, similarity }) => ({ a, b, similarity, sharedTerms: sharedWords(profileOf(a), profileOf(b)) }));
  return {
    amongAgents: explain(amongAgents.matches()),
    withSkills: explain(withSkills.matches()).map((match) => ({ ...match, b: match.b - agents.length })),
  };
}

/** Jobs that are alike share one of their main subjects, so only those are indexed. */
function listKeys({ name, description, vector, headline }: Profile): string[] {
  const keys = [description, `@${name}`];
  // A broad name can outweigh the narrow subject that the description opens on.
  for (const { key, concept } of headline.slice(0, OPENING_SUBJECTS)) if (concept) keys.push(key);
  const floor = MAIN_SUBJECT * Math.max(...vector.values());
  vector.forEach((weight, key) => {
    if (weight >= floor) keys.push(key);
  });
  return keys;
}
