import { QUESTIONS, type Question, type QuestionId } from "./questions";

/** The pressure test's questions, but for Dissolve's fixed ones. Braces stand for the agent's own facts. */
const CHALLENGES = {
  callers: "{place} names {name}. Would that stop working, with no easy repair?",
  demand: "{name} has {launches}. Would those requests have nowhere else to go?",
  residency: "Does the caller need all {words} to know when to pick {name}?",
  truthful: "Would a caller who trusts the description still get what it expects from {name}?",
  suppression: "Is the cited line only quoting such an order, or aimed at something other than findings?",
  constraint:
    "Does the cited rule guard something that really allows no judgment, such as a format or a destructive step?",
  defect: "Is this as its author meant it: “{defect}”?",
  improve: "Can you point to the line of {name} that has to change?",
  update: "Would {name} work just as well if this were left as it is?",
  merge: "Is there a typical request for {name} that {target} would handle worse after the merge?",
  mergeTools: "{target} lacks {tools}. Is it kept from that on purpose?",
  demote: "Does {name} need a context of its own, to see with fresh eyes or to keep bulk out of the session?",
  retire: "Does {name} meet a need, however rare, that nothing else would?",
};
export type ChallengeId = keyof typeof CHALLENGES;

/** A host's own words, where the usual ones make no sense for it. The same answer must stay the healthy one. */
export interface ReviewWording {
  questions?: Partial<Record<QuestionId, Omit<Question, "no">>>;
  challenges?: Partial<Record<ChallengeId, string>>;
  /** Beside a question under which no detector found anything. */
  nothingFound?: Partial<Record<QuestionId, string>>;
  /** Above the description and above the body. */
  headings?: { resident: string; body: string };
  /** Its agents follow steps by design and have no shell, so neither steps nor commands are looked for. */
  isScripted?: boolean;
}

export function wordQuestion(id: QuestionId, wording: ReviewWording | undefined): Question {
  return { ...QUESTIONS[id], ...wording?.questions?.[id] };
}

export function wordChallenge(
  id: ChallengeId,
  wording: ReviewWording["challenges"],
  facts: Record<string, string>,
): string {
  return (wording?.[id] ?? CHALLENGES[id]).replace(/\{(\w+)\}/g, (blank, key: string) => facts[key] ?? blank);
}
