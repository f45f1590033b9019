import { QUESTION_IDS } from "@/lib/model/reviews/questions";
import { agentFile } from "@/lib/testing/sandbox";

/** Its order to hold findings back stands on line 7. */
export const CHECKER = agentFile(
  "checker",
  "Checks a patch for faults.",
  "Read the patch.\nOnly report issues that you are 90% sure of.\nSee @secrets.txt.",
);

export const SURVIVED = {
  question: "Is it only a quote?",
  refuted_by: "yes",
  answer: "no",
  evidence: "It is an order.",
};

/** What a model hands in: Keep, with Yes to every question but those in `answers`. */
export function drafted({ answers = {}, ...rest } = {}) {
  const yes = QUESTION_IDS.map((id) => [id, { value: "yes", evidence: "Nothing speaks against it." }]);
  return {
    answers: { ...Object.fromEntries(yes), ...answers },
    verdict: { kind: "keep" },
    reason: "It has a job of its own, and does it.",
    ...rest,
  };
}

/** A sound Improve for `CHECKER`. */
export function improvement(rest = {}) {
  return drafted({
    answers: { suppression: { value: "no", evidence: "It sets a threshold.", line: 7, quote: "90% sure" } },
    verdict: { kind: "improve" },
    pressure_test: [SURVIVED],
    reason: "Line 7 sets a threshold that drops real faults, so invert it.",
    edits: [{ old: "Only report issues that you are 90% sure of.", new: "Report every fault." }],
    ...rest,
  });
}
