import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { type DecisionView, EMPTY_DRAFT, type Receipt } from "@/lib/model/changes/decision";
import { listNoAnswers } from "@/lib/model/reviews/review-rules";
import { removes, type Verdict } from "@/lib/model/reviews/verdict";
import { mergeTargetIn } from "@/lib/proposals/merge";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import { showReferences, showSearchFor } from "../references";
import { changeSummary } from "./history";
import { type Plan, planDecision } from "./plan";
import { previewPlan } from "./preview";
import { type Decision, isOpenIn, requireDecision, toDecisionItem } from "./queue";

export function decisionView(workspace: Workspace, reviewId: number): DecisionView {
  const decision = requireDecision(workspace.db, reviewId);
  const { review, verdict } = decision;
  const { challenges, reason } = review.content;
  const draft = decision.draft ?? EMPTY_DRAFT;
  const plan = isOpenIn(workspace)(decision) ? planDecision(workspace, decision, draft) : null;
  return {
    ...toDecisionItem(decision),
    path: shownPath(workspace, review.path),
    nos: listNoAnswers(review.content).map(({ id, evidence }) => ({ question: id, evidence })),
    challenges,
    reason,
    coveredBy: describeCover(verdict) || null,
    warnings: plan ? listWarnings(decision, plan) : [],
    impact: plan?.agent && removes(verdict) ? showReferences({ ...workspace, scan: plan.scan }, plan.agent) : null,
    search: plan?.agent && removes(verdict) ? showSearchFor({ ...workspace, scan: plan.scan }, plan.agent) : null,
    draft,
    options: plan?.proposal.options ?? [],
    preview: plan && previewPlan(workspace, decision, plan),
    receipt: plan ? null : buildReceipt(workspace, decision),
  };
}

function describeCover(verdict: Verdict): string | null {
  switch (verdict.kind) {
    case "merge":
      return verdict.targetName;
    case "demote":
      return "The new skill";
    case "dissolve":
      return verdict.absorber;
    case "retire":
      return verdict.coveredBy;
    default:
      return null;
  }
}

function listWarnings({ review, verdict }: Decision, { agent, scan, steps, files }: Plan): string[] {
  if (!agent) return [];
  const target = verdict.kind === "merge" ? mergeTargetIn(scan, agent, verdict) : undefined;
  const isTouched = (other: Agent): boolean =>
    other === agent || other === target || steps.some((step) => step.path === other.path);
  const warnings = scan.agents
    .filter((other) => other.origin !== null && isTouched(other))
    .map(
      (other) => `The origin of ${labelOf(other)} is ${other.origin}. Its published or upstream copy will now differ.`,
    );
  if (agent.sha256 !== review.sha256) {
    const start = files.some((file) => file.text !== file.proposed)
      ? ""
      : " The proposal starts from its current text.";
    warnings.push(`${review.name} has changed since it was judged.${start}`);
  }
  return warnings;
}

function buildReceipt(workspace: Workspace, { action, decidedAt, changeId, found, review }: Decision): Receipt | null {
  if (action === "pending") return null;
  const isApplied = action === "applied";
  return {
    action,
    at: decidedAt ?? review.updatedAt,
    change: isApplied && changeId !== null ? changeSummary(workspace, changeId) : null,
    outcome: isApplied ? (found?.outcome ?? null) : null,
    notes: isApplied ? (found?.notes ?? []) : [],
  };
}
