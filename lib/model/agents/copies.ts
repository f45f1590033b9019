import type { Agent } from "./agent";

export const ASPECTS = ["description", "body", "writes"] as const;
/** What copies can differ in, whatever their syntax. */
export type Aspect = (typeof ASPECTS)[number];

export const ASPECT_NAMES: Record<Aspect, string> = {
  description: "the description",
  body: "the instructions",
  writes: "whether it can edit files",
};

/** One agent, kept for several hosts. */
export interface CopySet {
  name: string;
  /** At most one for each host, in the order of the hosts. */
  agents: Agent[];
  differs: Aspect[];
}

export function listAspects(aspects: readonly Aspect[]): string {
  return new Intl.ListFormat("en-GB").format(aspects.map((aspect) => ASPECT_NAMES[aspect]));
}
