export const QUESTION_IDS = [
  "residency",
  "truthful",
  "suppression",
  "constraint",
  "absorption",
  "currency",
  "uniqueness",
] as const;
export type QuestionId = (typeof QUESTION_IDS)[number];

export interface Question {
  title: string;
  asks: string;
  /** How a No is named in summaries and reasons. */
  no: string;
  guidance: string;
}

export const QUESTIONS: Record<QuestionId, Question> = {
  residency: {
    title: "Worth its place?",
    asks: "Does this description deserve to be in every session?",
    no: "Not worth its place",
    guidance: "It should be short, distinct from its neighbours, and say which requests to send here and which not to.",
  },
  truthful: {
    title: "True to the body?",
    asks: "Does the body deliver what the description offers?",
    no: "Description and body disagree",
    guidance: "The caller chooses by the description alone and never sees the body.",
  },
  suppression: {
    title: "Free of suppression?",
    asks: "Does the body let the agent report everything it finds?",
    no: "Holds findings back",
    guidance:
      "Today's models take thresholds, floors, caps and “be conservative” literally, and real findings go missing. Have the agent report all, and filter afterwards.",
  },
  constraint: {
    title: "Free of over-constraint?",
    asks: "Does the body leave judgment to the model?",
    no: "Over-constrained",
    guidance:
      "Scripts for judgment calls, repeated emphasis and ALWAYS/NEVER pairs suited older models. A line may merely quote the words.",
  },
  absorption: {
    title: "Still needed beside the host?",
    asks: "Does it do anything that the host cannot do by itself today?",
    no: "Absorbed by the host",
    guidance:
      "Reviews and adversarial checks gain from a fresh context. Planning and building gain from the conversation, so the main loop absorbs them, unless the input is self-contained or the volume would flood it.",
  },
  currency: {
    title: "Up to date?",
    asks: "Are the commands, flags, models, tools and paths that it names still valid?",
    no: "Out of date",
    guidance: "Commands are looked up on PATH and never run. Flags and versions need your eye.",
  },
  uniqueness: {
    title: "The only one with this job?",
    asks: "Is this job its alone, among all agents and skills?",
    no: "Not unique",
    guidance: "An orchestrator and its workers do not overlap when the split is written down.",
  },
};
