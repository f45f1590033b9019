import { QUESTION_IDS, QUESTIONS, type QuestionId } from "@/lib/model/reviews/questions";
import type { Place } from "@/lib/model/reviews/review";
import type { Proposal, ProposalInput } from "./proposal";

type Marks = Proposal["marks"];

const ABOUT_THE_DESCRIPTION: readonly QuestionId[] = ["residency", "truthful", "uniqueness"];

/** The lines that the review and the findings point at. One that the proposal rewrites loses its mark on screen. */
export function placeMarks(input: ProposalInput): Marks {
  const { agent, verdict } = input;
  const findings = agent.findings.filter((finding) => finding.severity !== "info" || finding.topic !== "integrity");
  return [
    ...findings.map(({ path, line, message }) => ({ path, line, message })),
    ...QUESTION_IDS.flatMap((question) => markNoAnswer(input, question)),
    ...(verdict.kind === "update" ? marksAt(input.cited("update"), verdict.evidence) : []),
  ];
}

function markNoAnswer({ agent, review, cited, isDismissed }: ProposalInput, question: QuestionId): Marks {
  const answer = review.answers[question];
  if (answer?.value !== "no") return [];
  const { no } = QUESTIONS[question];

  const places = [...cited(question)];
  if (places.length === 0 && agent.descriptionLines && ABOUT_THE_DESCRIPTION.includes(question))
    places.push({ path: agent.path, line: agent.descriptionLines.start });
  const emphatic = (question === "constraint" ? agent.alwaysNever : [])
    .filter(
      (candidate) =>
        !places.some(({ path, line }) => path === candidate.path && line === candidate.line) &&
        !isDismissed("always-never", candidate),
    )
    .map(({ path, line, tokens }) => ({ path, line, message: `${no}: ${tokens.join(", ")}` }));
  return [...marksAt(places, `${no}: ${answer.evidence}`), ...emphatic];
}

function marksAt(places: readonly Place[], message: string): Marks {
  return places.map((place) => ({ ...place, message }));
}
