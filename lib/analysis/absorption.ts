import type { Agent } from "@/lib/model/agents/agent";
import { memoize, unique } from "@/lib/model/base/collections";
import { countWords } from "@/lib/model/base/text";
import type { Absorber } from "@/lib/model/scanning/host";
import { roleAffinity, subjectSimilarity } from "./overlap/compare";
import { type Job, readJob } from "./overlap/job";
import { isTechnology } from "./overlap/lexicon/lexicon";
import { buildProfiles, type Profile } from "./overlap/profile";
import { splitSentences } from "./sentences";

const MAX_ABSORBERS = 3;
/** Lower than for an overlap: a feature that does part of the job is worth a look too. */
const SIMILAR_JOB = 0.45;
const MAX_TITLE_WORDS = 4;

/** The host's features whose job is most like the agent's, best first. */
export function likelyAbsorbers(
  agent: Pick<Agent, "name" | "description">,
  absorbers: readonly Absorber[],
): Absorber[] {
  const job = readJob({ name: agent.name ?? "", description: agent.description, body: "" });
  const offers = absorbers.flatMap((absorber) => readJobs(absorber).map((offered) => ({ absorber, offered })));
  const [own, ...features] = buildProfiles([job, ...offers.map(({ offered }) => offered)]) as [Profile, ...Profile[]];
  const fitting = offers
    .map(({ absorber }, index) => ({ absorber, fit: measureFit(features[index] as Profile, own) }))
    .filter(({ fit }) => fit >= SIMILAR_JOB)
    .sort((a, b) => b.fit - a.fit);
  return unique(fitting.map(({ absorber }) => absorber)).slice(0, MAX_ABSORBERS);
}

/**
 * A command's name can mislead (`/debug` debugs the host itself), so the titles that open its job, as in "Planner and
 * architect.", stand in for it.
 */
const readJobs = memoize(({ job }: Absorber): Job[] => {
  const [first = ""] = splitSentences(job);
  const titles = countWords(first) <= MAX_TITLE_WORDS ? first.split(" and ") : [""];
  return titles.map((name) => readJob({ name, description: job, body: "" }));
});

function measureFit(feature: Profile, agent: Profile): number {
  const isForOtherProduct = feature.headline.some(
    ({ key, concept }) => isTechnology(concept) && !agent.vector.has(key),
  );
  if (isForOtherProduct) return 0;
  const fit = subjectSimilarity(feature, agent) * roleAffinity(feature, agent);
  return isSpecialCase(agent, feature) ? Math.max(fit, SIMILAR_JOB) : fit;
}

/** A reviewer of Go is still a reviewer of code. */
function isSpecialCase(agent: Job, feature: Job): boolean {
  const [role] = agent.roles;
  const isBoundToStack = agent.defining.length > 0 && agent.defining.every(({ concept }) => concept?.kind === "stack");
  return isBoundToStack && role?.id === "review" && feature.defining.some(({ key }) => key === role.parent);
}
