import { findGeneratedMark } from "@/lib/analysis/generated";
import { beforeWriting } from "@/lib/apply/journal";
import { diffStep } from "@/lib/apply/plan";
import { listReadings } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import { clip } from "@/lib/model/base/text";
import type { Draft, Mark, Outcome, Preview, PreviewFile } from "@/lib/model/changes/decision";
import { countChangedLines, lineOrigins } from "@/lib/model/changes/line-diff";
import { removes } from "@/lib/model/reviews/verdict";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Proposal } from "@/lib/proposals/proposal";
import type { Workspace } from "../context";
import { displayFile, displayOutcome, displayText } from "../display";
import { hideSecretsInDiff } from "../secrets";
import { foresee, listHazards } from "./hazards";
import { compareScans } from "./outcome";
import { type Plan, type PlannedFile, planDecision } from "./plan";
import { type Decision, isOpenIn, requireDecision, updateDecision } from "./queue";
import { compareSkillLists } from "./skill-list";

/** Stores the draft first, so that it outlives a refusal, a reload and a restart. */
export function previewDecision(workspace: Workspace, reviewId: number, draft: Draft): Preview {
  const decision = beforeWriting(workspace.db, (tx) => {
    const open = requireOpenDecision(workspace, reviewId);
    updateDecision(tx, reviewId, { draft });
    return open;
  });
  return previewPlan(workspace, decision, planDecision(workspace, decision, draft));
}

export function requireOpenDecision(workspace: Workspace, reviewId: number): Decision {
  const decision = requireDecision(workspace.db, reviewId);
  if (isOpenIn(workspace)(decision)) return decision;
  throw new StocktakeError("stale", `This decision has been ${decision.action} meanwhile. Reload to see it.`);
}

export function previewPlan(workspace: Workspace, decision: Decision, plan: Plan): Preview {
  const { proposal, refusal } = plan;
  const { disk } = workspace.scanner.context();
  const files = plan.files
    .map((file) => previewFile(file, proposal, disk))
    .map((file) => withEditNotes(file, plan.scan));
  const after = plan.steps.length > 0 ? foresee(workspace, plan) : null;
  return {
    digest: plan.digest,
    options: proposal.options,
    ticksBasis: plan.agent?.sha256 ?? "",
    hasStaleTicks: plan.hasStaleTicks,
    files: files.map((file) => displayFile(workspace, file.isEditable ? file : hideSecretsInDiff(file))),
    notes: proposal.notes.map((note) => displayText(workspace, note)),
    refusal: refusal && displayText(workspace, refusal.message),
    hazards: after ? listHazards(workspace, plan, after) : [],
    outcome: after && outcomeAgainst(workspace, decision, plan, after),
  };
}

export function outcomeAgainst(workspace: Workspace, decision: Decision, plan: Plan, after: Scan): Outcome | null {
  if (!plan.agent) return null;
  const subject = { agent: plan.agent, isLeaving: removes(decision.verdict), copies: plan.proposal.copies };
  const skillList = compareSkillLists(plan.resident, after, plan.proposal.skill);
  const outcome = compareScans({ ...workspace, scan: plan.scan }, after, subject);
  return displayOutcome(workspace, { ...outcome, breaks: [...plan.proposal.breaks, ...outcome.breaks], skillList });
}

function withEditNotes(file: PreviewFile, scan: Scan): PreviewFile {
  const isDeleted = file.kind === "delete";
  if (!isDeleted && file.after === file.before) return file;
  const readings = isDeleted ? [] : listReadings(scan.agents.filter(({ path }) => path === file.path));
  const mark = findGeneratedMark(file.before);
  const fate = isDeleted ? "it will come back" : "this edit will be overwritten";
  const generated =
    mark === null
      ? []
      : [
          `This file says that it is generated (“${clip(mark, 120)}”), so ${fate} when it is next generated. Change its source too.`,
        ];
  return {
    ...file,
    notes: unique([...file.notes, ...generated, ...readings.flatMap(({ editNote }) => editNote ?? [])]),
  };
}

function previewFile(file: PlannedFile, proposal: Proposal, disk: Disk): PreviewFile {
  const { id, basis, proposed, isStale, step } = file;
  const diff = diffStep(step);
  // The reviewer should see the agent that goes, though only a link to it is removed.
  const linked = step.before.kind === "link" ? disk.read(step.path) : null;
  const [copied] = [...proposal.copies].find(([, copy]) => copy === step.path) ?? [];
  const original = copied === undefined ? null : disk.read(copied);
  return {
    ...diff,
    ...(linked?.ok && { before: linked.text, ...countChangedLines(linked.text, "") }),
    ...(original?.ok && countChangedLines(original.text, diff.after)),
    original: original?.ok ? original.text : null,
    id,
    basis,
    isStale,
    proposed: proposed ?? "",
    isEditable: proposed !== null,
    marks: marksIn(step.path, diff.after, proposal, disk),
  };
}

/** Follows each marked line to where it now stands. A line that has been rewritten needs no mark any more. */
function marksIn(path: string, after: string, { marks, copies }: Proposal, disk: Disk): Mark[] {
  const own = marks.filter((mark) => (copies.get(mark.path) ?? mark.path) === path);
  const source = own[0] && disk.read(own[0].path);
  if (!source?.ok || after === "") return [];
  const origins = lineOrigins(source.text.split("\n"), after.split("\n"));
  return own
    .map(({ path: _, line, ...mark }) => ({ ...mark, line: origins.indexOf(line - 1) + 1 }))
    .filter(({ line }) => line > 0)
    .sort((a, b) => a.line - b.line);
}
