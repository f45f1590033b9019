import type { Graph } from "../scanning/graph";
import type { Definition } from "./agent";

const ASKS_TO_BE_CHOSEN =
  /\b(?:proactively|automatically|must be used|whenever|use (?:it |this agent )?(?:immediately )?(?:after|before))\b|自動的に|積極的に|主动|자동으로/i;

/** Its description asks the host to choose it without being told to. */
export function asksToBeChosen({ description }: Definition): boolean {
  return ASKS_TO_BE_CHOSEN.test(description);
}

/**
 * Something launches it by name, and its description does not ask for more work, so that one line would do.
 * Within one file a router weighs the descriptions of those that it names.
 */
export function isReachedOnlyByName(agent: Definition, graph: Graph): boolean {
  return !agent.localPrefixes && graph.reachedBy(agent) === "name" && !asksToBeChosen(agent);
}
