import { QUESTION_IDS, QUESTIONS, type QuestionId } from "@/lib/model/reviews/questions";
import { citedLines } from "./cited-lines";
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
    ...(verdict.kind === "update" ? marksAt(agent.path, citedLines(verdict.evidence), verdict.evidence) : []),
  ];
}

function markNoAnswer({ agent, review, isDismissed }: ProposalInput, question: QuestionId): Marks {
  const answer = review.answers[question];
  if (answer?.value !== "no") return [];
  const { no } = QUESTIONS[question];

  const lines = citedLines(answer.evidence);
  if (lines.length === 0 && agent.descriptionLines && ABOUT_THE_DESCRIPTION.includes(question))
    lines.push(agent.descriptionLines.start);
  const emphatic = (question === "constraint" ? agent.alwaysNever : [])
    .filter((candidate) => !lines.includes(candidate.line) && !isDismissed("always-never", candidate))
    .map(({ path, line, tokens }) => ({ path, line, message: `${no}: ${tokens.join(", ")}` }));
  return [...marksAt(agent.path, lines, `${no}: ${answer.evidence}`), ...emphatic];
}

function marksAt(path: string, lines: readonly number[], message: string): Marks {
  return lines.map((line) => ({ path, line, message }));
}
