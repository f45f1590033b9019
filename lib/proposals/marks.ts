import { fixesMechanics } from "@/lib/analysis/always-never";
import type { Agent } from "@/lib/model/agents/agent";
import { spanOf } from "@/lib/model/base/text";
import type { RewriteTarget } from "@/lib/model/changes/rewrite";
import { QUESTION_IDS, QUESTIONS, type QuestionId } from "@/lib/model/reviews/questions";
import type { Place } from "@/lib/model/reviews/review";
import type { Proposal, ProposalInput } from "./proposal";

type Marks = Proposal["marks"];

const ABOUT_THE_DESCRIPTION: readonly QuestionId[] = ["residency", "truthful", "uniqueness"];

/** The lines that the review and the findings point at. One that the proposal rewrites loses its mark on screen. */
export function placeMarks(input: ProposalInput, inverting: Marks): Marks {
  const { agent, verdict } = input;
  const findings = agent.findings.filter((finding) => finding.severity !== "info" || finding.topic !== "integrity");
  return [
    ...findings.map(({ path, line, message }) => ({ path, line, message })),
    ...QUESTION_IDS.flatMap((question) => markNoAnswer(input, question, inverting)),
    ...(verdict.kind === "update" ? marksAt(input.cited("update"), verdict.evidence) : []),
  ];
}

function markNoAnswer(
  { agent, review, cited, isDismissed }: ProposalInput,
  question: QuestionId,
  inverting: Marks,
): Marks {
  const answer = review.answers[question];
  if (answer?.value !== "no") return [];
  const { no } = QUESTIONS[question];

  const isExplained = ({ path, line }: Place): boolean =>
    question === "suppression" && inverting.some((mark) => mark.path === path && mark.line === line);
  const places = cited(question).filter((place) => !isExplained(place));
  if (places.length === 0 && agent.descriptionLines && ABOUT_THE_DESCRIPTION.includes(question))
    places.push({ path: agent.path, line: agent.descriptionLines.start });
  const emphatic = (question === "constraint" ? agent.alwaysNever : [])
    .filter(
      (candidate) =>
        !places.some(({ path, line }) => path === candidate.path && line === candidate.line) &&
        !isDismissed("always-never", candidate) &&
        !fixesMechanics(candidate.text),
    )
    .map(({ path, line, tokens }) => ({ path, line, message: `${no}: ${tokens.join(", ")}` }));
  const marks = [...marksAt(places, `${no}: ${answer.evidence}`), ...emphatic];
  return marks.map((mark) => ({ ...mark, rewrite: findTarget(agent, mark) }));
}

/** What Claude could be asked to rewrite for a mark. */
function findTarget({ body, description, descriptionLines, path }: Agent, place: Place): RewriteTarget | undefined {
  const { line } = place;
  const passage = body.find(
    (each) => each.path === place.path && !each.folded && each.firstLine <= line && line <= spanOf(each).end,
  );
  const old = passage?.text.split("\n")[line - passage.firstLine];
  if (old?.trim()) return { kind: "lines", old, line };
  const isDescription = place.path === path && line === descriptionLines?.start && description !== "";
  return isDescription ? { kind: "description", old: description, line } : undefined;
}

function marksAt(places: readonly Place[], message: string): Marks {
  return places.map((place) => ({ ...place, message }));
}
