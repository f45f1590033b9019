import { clip } from "../base/text";
import { isAnswered, type MergeTarget, refutes, withCounterQuestion } from "./pressure-test";
import { QUESTION_IDS, type QuestionId } from "./questions";
import { countTerms, shareTerm } from "./reason-terms";
import type { Review } from "./review";
import { findHeir, VERDICTS, type Verdict, type VerdictKind } from "./verdict";

/** What the rest of the set allows for one agent. */
export interface ReviewLimits {
  verdicts: readonly VerdictKind[];
  /** Verdicts of its host that could not be carried out on this agent. */
  ruledOut?: readonly { kind: VerdictKind; why: string }[];
  /** Agents that exist, can be edited and are not themselves leaving. */
  mergeTargets: readonly MergeTarget[];
  /** Agents that are to be merged into this one, which therefore has to stay. */
  mergingIn: readonly string[];
  /** The messages of its integrity findings, and of any other that is blocking. */
  defects: readonly string[];
}

export interface MissingPart {
  step: "questions" | "verdict" | "pressure-test" | "reason";
  message: string;
}

export interface NoAnswer {
  id: QuestionId;
  number: number;
  evidence: string;
}

export function listNoAnswers(review: Pick<Review, "answers">): NoAnswer[] {
  return QUESTION_IDS.flatMap((id, index) => {
    const answer = review.answers[id];
    return answer?.value === "no" ? { id, number: index + 1, evidence: answer.evidence } : [];
  });
}

export function isDissolveCandidate(review: Pick<Review, "answers">): boolean {
  return review.answers.absorption?.value === "no";
}

export function isSettled(review: Review, id: QuestionId): boolean {
  const answer = review.answers[id];
  return answer !== undefined && (answer.value === "yes" || answer.evidence.trim() !== "");
}

/** What stands between a review and its verdict being saved, in the order of the work. */
export function findMissingParts(review: Review, limits: ReviewLimits): MissingPart[] {
  const at = (step: MissingPart["step"], messages: (string | false)[]): MissingPart[] =>
    messages.flatMap((message) => (message ? { step, message } : []));
  const unsettled = QUESTION_IDS.map(
    (id, index) =>
      !isSettled(review, id) &&
      (review.answers[id]
        ? `The No on question ${index + 1} needs a line of evidence.`
        : `Question ${index + 1} has no answer.`),
  );
  const { verdict } = review;
  if (!verdict) return [...at("questions", unsettled), ...at("verdict", ["Choose a verdict."])];
  return [
    ...at("questions", unsettled),
    ...at("verdict", checkVerdict(verdict, limits)),
    ...at("pressure-test", verdict.kind === "keep" ? [] : checkPressureTest(verdict, review)),
    ...at("reason", checkReason(verdict, review, limits)),
  ];
}

function checkVerdict(verdict: Verdict, limits: ReviewLimits): string[] {
  const { label, effect } = VERDICTS[verdict.kind];
  const ruledOut = limits.ruledOut?.find(({ kind }) => kind === verdict.kind);
  if (ruledOut) return [`${label} could not be carried out. ${ruledOut.why}`];
  if (!limits.verdicts.includes(verdict.kind)) return [`${label} means nothing for this host. Choose another verdict.`];
  if (effect === "remove" && limits.mergingIn.length > 0) {
    return [`${limits.mergingIn.join(", ")} is to be merged into this agent. Decide or change that verdict first.`];
  }
  if (verdict.kind === "update" && !verdict.evidence.trim()) return ["Say what is out of date."];
  if (verdict.kind === "dissolve" && !verdict.absorber.trim())
    return ["Name the feature that absorbs it. If none can be named, Dissolve is refuted."];
  if (verdict.kind !== "merge") return [];
  if (!limits.mergeTargets.some(({ id }) => id === verdict.targetId))
    return ["Choose a target that exists, can be edited and is not itself leaving."];
  return verdict.carryOver.trim() ? [] : ["Say what to carry over."];
}

function checkPressureTest(verdict: Verdict, { challenges }: Review): (string | false)[] {
  const has = (role: string): boolean => challenges.some((each) => each.role === role);
  if (withCounterQuestion(challenges).some(refutes)) return ["The pressure test refuted this verdict. Choose again."];
  if (verdict.kind === "dissolve") {
    if (!has("absorber-named") || !has("extra-ability")) return ["Dissolve has to face its own two questions."];
  } else if (challenges.some(({ role }) => role !== "plain")) {
    return ["These questions belong to Dissolve. Choose the verdict again."];
  }
  return [
    challenges.length === 0 && "Try to refute the verdict with at least one question.",
    !withCounterQuestion(challenges).every(isAnswered) &&
      "Every pressure-test question needs an answer and a line of evidence.",
  ];
}

const MIN_REASON_TERMS = 4;

function checkReason(verdict: Verdict, review: Review, { defects }: ReviewLimits): (string | false)[] {
  if (countTerms(review.reason) < MIN_REASON_TERMS)
    return ["Give a reason that someone with only the ledger could decide from."];
  if (verdict.kind === "keep") return [];
  const plain = (text: string): string => clip(text, Infinity).toLowerCase();
  const names = (text: string): boolean => plain(review.reason).includes(plain(text));
  // The wording is the reviewer's, so one word in common is all that can be asked.
  const cites = (evidence: string): boolean => names(evidence) || shareTerm(review.reason, evidence);
  const heir = findHeir(verdict);
  const findings = verdict.kind === "update" ? [verdict.evidence, ...defects] : defects;
  const hasGrounds = listNoAnswers(review).length > 0 || findings.some(cites) || /\p{Nd}/u.test(review.reason);
  return [
    verdict.kind === "merge" && !names(verdict.targetName) && `The reason has to name ${verdict.targetName}.`,
    verdict.kind === "merge" && !cites(verdict.carryOver) && "The reason has to say what is carried over.",
    verdict.kind === "dissolve" && !names(verdict.absorber) && `The reason has to name ${verdict.absorber}.`,
    ...listNoAnswers(review).map(
      ({ id, number, evidence }) =>
        !cites(evidence) &&
        !(id === "uniqueness" && heir !== null && names(heir)) &&
        `The reason leaves out the evidence for the No on question ${number}.`,
    ),
    !hasGrounds && "No question got a No, so the reason has to cite a finding or a figure, such as the words it costs.",
  ];
}

export interface Suggestion {
  kind: VerdictKind;
  because: string;
}

/** What the Nos point to. Usage never suggests anything, and the reviewer chooses. */
export function suggestionsFor(
  review: Review,
  facts: { hasDefect: boolean; rivalIsEditable: boolean; canDissolve?: boolean },
): Suggestion[] {
  const kindFor = (id: QuestionId): VerdictKind => {
    if (id === "absorption") return facts.canDissolve === false ? "retire" : "dissolve";
    if (id === "currency") return "update";
    if (id === "uniqueness") return facts.rivalIsEditable ? "merge" : "retire";
    return "improve";
  };
  const causes = new Map<VerdictKind, string[]>();
  const add = (kind: VerdictKind, cause: string): void => void causes.set(kind, [...(causes.get(kind) ?? []), cause]);
  for (const { id, number } of listNoAnswers(review)) add(kindFor(id), `No on ${number}`);
  if (facts.hasDefect) add("improve", "an integrity finding");
  return [...causes].map(([kind, each]) => ({ kind, because: each.join(", ") }));
}
