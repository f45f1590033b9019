import { stemmer } from "stemmer";
import type { Agent } from "@/lib/model/agent";
import type { Absorber } from "@/lib/model/dialect";
import { splitExamples } from "./description";
import { termsOf } from "./terms";

const MAX_ABSORBERS = 3;

/** The host's features whose job is most like the agent's, best first. */
export function likelyAbsorbers(
  agent: Pick<Agent, "name" | "description">,
  absorbers: readonly Absorber[],
): Absorber[] {
  const own = stemsOf(`${agent.name ?? ""} ${splitExamples(agent.description).slim}`);
  return absorbers
    .map((absorber) => ({ absorber, shared: [...stemsOf(absorber.job)].filter((stem) => own.has(stem)).length }))
    .filter(({ shared }) => shared >= 3)
    .sort((a, b) => b.shared - a.shared)
    .slice(0, MAX_ABSORBERS)
    .map(({ absorber }) => absorber);
}

function stemsOf(text: string): Set<string> {
  return new Set([...termsOf(text)].map((term) => stemmer(term)));
}
