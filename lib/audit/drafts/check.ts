import type { Agent } from "@/lib/model/agents/agent";
import type { CheckedDraft, DraftedAnswer, ModelDraft } from "@/lib/model/reviews/model-draft";
import { refutes, withCounterQuestion } from "@/lib/model/reviews/pressure-test";
import { QUESTION_IDS, type QuestionId } from "@/lib/model/reviews/questions";
import { type Challenge, EMPTY_REVIEW } from "@/lib/model/reviews/review";
import { findMissingParts, type ReviewLimits } from "@/lib/model/reviews/review-rules";
import { VERDICTS, type Verdict } from "@/lib/model/reviews/verdict";
import type { Workspace } from "../context";
import { findReviewLimits } from "../review/limits";
import { placeEdits } from "./edits";
import { listSourceLines, type SourceLine } from "./source-lines";

/**
 * Holds a draft to the rules that a person's review must meet. `content` is the part that is sound: a verdict or an
 * edit with a fault is left out. A wrong quote is no fault, and is flagged for the reviewer instead.
 */
export function checkDraft(
  workspace: Workspace,
  agent: Agent,
  draft: ModelDraft,
): { content: CheckedDraft; faults: string[] } {
  const lines = listSourceLines(workspace, agent);
  const answers = Object.fromEntries(QUESTION_IDS.map((id) => [id, checkAnswer(draft.answers[id], lines)]));
  const limits = findReviewLimits(workspace, agent);
  const verdict = toVerdict(draft.verdict, limits);
  const challenges = verdict.kind === "keep" ? [] : toChallenges(draft, verdict);

  // The reason's wording is left to the reviewer, who has to pass those rules when saving.
  const verdictFaults = findMissingParts({ ...EMPTY_REVIEW, answers, verdict, challenges }, limits)
    .filter(({ step }) => step !== "reason")
    .map(({ message }) => message);
  const editFaults = findEditFaults(agent, draft);
  const stands = verdictFaults.length === 0;
  const isRefuted = challenges.some(refutes);
  return {
    content: {
      answers,
      verdict: stands ? verdict : null,
      challenges: stands ? challenges : [],
      reason: draft.reason,
      edits: editFaults.length === 0 && !isRefuted ? draft.edits : [],
    },
    faults: [...verdictFaults, ...editFaults],
  };
}

function checkAnswer(answer: ModelDraft["answers"][QuestionId], lines: readonly SourceLine[]): DraftedAnswer {
  const { value, evidence, line } = answer;
  const quote = answer.quote?.trim() || null;
  if (line === undefined && quote === null) return { value, evidence, place: null, quote, isMisquoted: false };

  // A prompt in a file of its own has line numbers too, so one number can mean two lines.
  const cited = lines.filter((each) => line === undefined || each.line === line);
  const words = evenlySpaced(quote ?? "");
  const match = cited.find(({ text }) => evenlySpaced(text).includes(words));
  const found = match ?? (line === undefined ? undefined : cited[0]);
  const place = found ? { path: found.path, line: found.line } : null;
  return { value, evidence, place, quote, isMisquoted: match === undefined };
}

function evenlySpaced(text: string): string {
  return text.normalize().replace(/\s+/g, " ");
}

function toVerdict(drafted: ModelDraft["verdict"], { mergeTargets }: ReviewLimits): Verdict {
  const { kind } = drafted;
  switch (kind) {
    case "update":
      return { kind, evidence: drafted.out_of_date ?? "" };
    case "merge": {
      const targetName = drafted.merge_into?.trim() ?? "";
      const targetId = mergeTargets.find(({ name }) => name === targetName)?.id ?? "";
      return { kind, targetId, targetName, carryOver: drafted.carry_over ?? "" };
    }
    case "dissolve":
      return { kind, absorber: drafted.absorber ?? "" };
    case "retire":
      return { kind, coveredBy: drafted.covered_by ?? "" };
    default:
      return { kind };
  }
}

function toChallenges({ pressure_test }: ModelDraft, verdict: Verdict): Challenge[] {
  const challenges = pressure_test.map(({ refuted_by, role, ...rest }) => ({
    ...rest,
    role: verdict.kind === "dissolve" ? role : "plain",
    refutedBy: refuted_by,
  }));
  return withCounterQuestion(challenges);
}

function findEditFaults(agent: Agent, { edits, verdict }: ModelDraft): string[] {
  if (edits.length === 0) return [];
  if (VERDICTS[verdict.kind].effect !== "edit") return ["Only Improve and Update take edits."];
  return placeEdits(agent.excerpt, edits).faults;
}
