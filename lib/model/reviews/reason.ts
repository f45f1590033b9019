import { clip, formatNumber, plural } from "../base/text";
import { LIMITS } from "../scanning/limits";
import { QUESTIONS } from "./questions";
import type { Review } from "./review";
import { listNoAnswers } from "./review-rules";
import type { Verdict } from "./verdict";

export interface ReasonFacts {
  descWords: number;
  listingTokens: number;
  totalWords: number;
  listedAgents: number;
  defects: readonly string[];
}

/** With these, the longest grounds still leave room for the conclusion within a reason's limit. */
const QUOTE_LENGTH = 500;
const MOST_DEFECTS = 8;

/** A reason that stands on its own in the ledger: each No with its evidence, and then what is to be done. */
export function draftReason(verdict: Verdict, review: Review, facts: ReasonFacts): string {
  const nos = listNoAnswers(review).map(({ id, evidence }) =>
    sentence(`${QUESTIONS[id].no}: ${clip(evidence, QUOTE_LENGTH)}`),
  );
  const defects = citeDefects(
    facts.defects.filter((defect) => !listNoAnswers(review).some(({ evidence }) => evidence.includes(defect))),
  );
  const share = `${formatNumber(facts.descWords)} of the ${plural(facts.totalWords, "description word")} across ${plural(facts.listedAgents, "agent")}, about ${plural(facts.listingTokens, "token")} a session`;

  if (verdict.kind === "keep") {
    const noted = [...nos, ...defects];
    if (noted.length > 0) return join(["Kept as it is, in spite of the following.", ...noted]);
    return `No question found a fault: it has a job of its own, and its body delivers what its ${plural(facts.descWords, "description word")} offer.`;
  }
  const tested = review.challenges
    .filter(({ role }) => role === "plain")
    .map(({ question, answer, evidence }) =>
      sentence(`${clip(question, QUOTE_LENGTH)} ${answer === "yes" ? "Yes" : "No"}: ${clip(evidence, QUOTE_LENGTH)}`),
    );
  const grounds = nos.length + defects.length > 0 ? [...nos, ...defects] : [`It takes ${share}.`, ...tested];
  return join([...grounds, writeConclusion(verdict, review)]);
}

function citeDefects(defects: readonly string[]): string[] {
  const cited = defects.slice(0, MOST_DEFECTS).map((defect) => sentence(clip(defect, QUOTE_LENGTH)));
  const rest = defects.length - cited.length;
  return rest > 0 ? [...cited, `It has ${plural(rest, "more integrity finding")}.`] : cited;
}

function writeConclusion(verdict: Exclude<Verdict, { kind: "keep" }>, review: Review): string {
  switch (verdict.kind) {
    case "improve":
      return review.answers.suppression?.value === "no"
        ? "Invert the order, so that it reports everything and the caller filters."
        : "The agent is worth having once that is mended.";
    case "update":
      return verdict.evidence === review.answers.currency?.evidence
        ? "Bring it up to date."
        : sentence(`Bring it up to date: ${verdict.evidence}`);
    case "merge":
      return sentence(`Merge into ${verdict.targetName}, carrying over ${verdict.carryOver}`);
    case "demote":
      return "Its text is useful and gains nothing from a context of its own, so it becomes a skill.";
    case "dissolve":
      return sentence(`Dissolve it into ${verdict.absorber}`);
    case "retire":
      return verdict.coveredBy.trim()
        ? sentence(`Retire it; the need is covered by ${verdict.coveredBy}`)
        : "Retire it; no replacement was named.";
  }
}

function sentence(text: string): string {
  const trimmed = text.trim();
  return trimmed === "" || /[.!?。！？][”")]?$/.test(trimmed) ? trimmed : `${trimmed}.`;
}

function join(sentences: string[]): string {
  return clip(sentences.join(" "), LIMITS.reasonCharacters);
}
