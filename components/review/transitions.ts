import { clip } from "@/lib/model/base/text";
import type { DraftedAnswer, DraftView } from "@/lib/model/reviews/model-draft";
import { challengesFor, isAnswered, refutes, withCounterQuestion } from "@/lib/model/reviews/pressure-test";
import { QUESTION_IDS, type QuestionId } from "@/lib/model/reviews/questions";
import { draftReason } from "@/lib/model/reviews/reason";
import type { Answer, Challenge, Review } from "@/lib/model/reviews/review";
import { isSettled } from "@/lib/model/reviews/review-rules";
import { isOpenFlag, type Neighbour, type ReviewView } from "@/lib/model/reviews/review-view";
import { blankVerdict, type Verdict, type VerdictKind } from "@/lib/model/reviews/verdict";

/** The next question without an answer, going on from `after` and wrapping round. */
export function nextOpenQuestion(review: Review, after?: QuestionId): QuestionId | null {
  const start = after ? QUESTION_IDS.indexOf(after) + 1 : 0;
  return [...QUESTION_IDS.slice(start), ...QUESTION_IDS.slice(0, start)].find((id) => !isSettled(review, id)) ?? null;
}

export function hasSurvived({ verdict, challenges }: Review): boolean {
  return verdict?.kind === "keep" || (challenges.length > 0 && challenges.every(isAnswered));
}

export function draftFor(review: Review, view: ReviewView): string {
  const { verdict } = review;
  if (!verdict || !hasSurvived(review)) return "";
  const offered = writeChallenges(verdict, review, view).map(({ evidence }) => evidence);
  return draftReason(verdict, review, view.reasonFacts, [...offered, view.pressureFacts.held.make]);
}

function writeChallenges(verdict: Verdict, review: Review, view: ReviewView): Challenge[] {
  const target = view.limits.mergeTargets.find(({ id }) => verdict.kind === "merge" && id === verdict.targetId) ?? null;
  return challengesFor(verdict, review, view.pressureFacts, target);
}

/** The reason follows the review until the reviewer has written in it. */
function withReason(before: Review, after: Review, view: ReviewView): Review {
  const isOwnWords = before.reason !== "" && before.reason !== draftFor(before, view);
  return isOwnWords ? after : { ...after, reason: draftFor(after, view) };
}

export function answered(review: Review, id: QuestionId, answer: Answer, view: ReviewView): Review {
  return withReason(review, { ...review, answers: { ...review.answers, [id]: answer } }, view);
}

/** A line that the model misquoted is not cited, or the proposal would go on to rewrite it. */
export function answerFrom({ value, evidence, place, isMisquoted }: DraftedAnswer): Answer {
  const cited = place && !isMisquoted ? `Line ${place.line}: ${evidence}` : evidence;
  return { value, evidence: value === "no" ? clip(cited, 2_000) : "", drafted: true };
}

/** The model's verdict and its questions. Their answers are still the reviewer's to give. */
export function choseDrafted(review: Review, { verdict, challenges }: DraftView, view: ReviewView): Review {
  const open = {
    ...review,
    verdict,
    challenges: withCounterQuestion(
      challenges.map((challenge) => ({ ...challenge, answer: null })),
      view.pressureFacts.held.make,
    ),
  };
  return open.challenges.length > 0 ? { ...open, reason: "" } : detailed(open, view);
}

/** The agent or skill that most likely owns the same job: the one that the No names, else the nearest. */
export function findRival(review: Review, view: ReviewView): Neighbour | null {
  const neighbours = view.clues.uniqueness.filter(isOpenFlag).flatMap(({ neighbour }) => neighbour ?? []);
  return neighbours.find(({ name }) => review.answers.uniqueness?.evidence.includes(name)) ?? neighbours[0] ?? null;
}

/** A No on question 7 that still has its prefilled line follows the merge to the target that was chosen. */
export function citingTarget(review: Review, targetId: string, view: ReviewView): Review {
  const { uniqueness: clues } = view.clues;
  const isPrefilled = clues.some((clue) => clue.cite === review.answers.uniqueness?.evidence);
  const evidence = clues.find(({ neighbour }) => neighbour?.id === targetId)?.cite;
  return isPrefilled && evidence ? answered(review, "uniqueness", { value: "no", evidence }, view) : review;
}

export function chose(review: Review, kind: VerdictKind, view: ReviewView): Review {
  const fresh = { ...review, verdict: prefilled(kind, review, view), challenges: [], reason: "" };
  return kind === "keep" || kind === "improve" || kind === "demote" ? detailed(fresh, view) : fresh;
}

/** Another copy's answers where this one has none, and its verdict once all are given. The pressure test stays open. */
export function withOffer(review: Review, view: ReviewView): Review {
  if (!view.offer) return review;
  const taken = { ...review, answers: { ...view.offer.answers, ...review.answers } };
  return nextOpenQuestion(taken) ? taken : chose(taken, view.offer.verdict.kind, view);
}

function prefilled(kind: VerdictKind, review: Review, view: ReviewView): Verdict {
  const no = (id: QuestionId): string | null =>
    review.answers[id]?.value === "no" ? (review.answers[id]?.evidence ?? null) : null;
  switch (kind) {
    case "update":
      return { kind, evidence: no("currency") ?? "" };
    case "dissolve":
      return { kind, absorber: view.absorbers.find((name) => no("absorption")?.includes(name)) ?? "" };
    case "retire":
      return { kind, coveredBy: (no("uniqueness") && findRival(review, view)?.name) || "" };
    default:
      return blankVerdict(kind);
  }
}

/** The verdict has its details, so the pressure test can be written. */
export function detailed(review: Review, view: ReviewView): Review {
  const { verdict } = review;
  if (!verdict) return review;
  const tested = { ...review, challenges: writeChallenges(verdict, review, view) };
  return { ...tested, reason: draftFor(tested, view) };
}

/** For Undo, which should not land in an open field. */
export function withoutUnconfirmed(review: Review): Review {
  if (!review.challenges.some(({ unconfirmed }) => unconfirmed)) return review;
  return { ...review, challenges: review.challenges.map((challenge) => ({ ...challenge, unconfirmed: undefined })) };
}

/** Refutation clears the verdict, and files the attempt under `refuted`. */
export function tested(review: Review, changed: readonly Challenge[], view: ReviewView): Review {
  const challenges = withCounterQuestion(changed, view.pressureFacts.held.make);
  if (!review.verdict || !challenges.some(refutes)) return withReason(review, { ...review, challenges }, view);
  const attempt = { verdict: review.verdict, challenges: challenges.filter(isAnswered) };
  return { ...review, verdict: null, challenges: [], reason: "", refuted: [...review.refuted, attempt].slice(-50) };
}
