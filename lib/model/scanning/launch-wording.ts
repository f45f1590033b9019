/** What the screens call it when one text sends work to an agent. */
export const LAUNCH_WORDING = {
  one: "Launch",
  /** Between `one` and the agent whose text holds it. */
  by: "by",
  /** After a count of lines. */
  does: { one: "launches it", many: "launch it" },
  reachedFrom: "Launched by",
  unreached: "No file was found that launches it",
  /** Follows `unreached`. */
  otherwise: ", so the model picks it by its description",
  incoming: "What launches or names it",
  outgoing: "Whom it launches",
  noOutgoing: "No launch was found in its text.",
};
export type LaunchWording = typeof LAUNCH_WORDING;
