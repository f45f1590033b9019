import { assertNotInterrupted } from "@/lib/apply/journal";
import { assertNew, assertPossible, digestSteps, effectiveSteps, planStep, type Step, sha256 } from "@/lib/apply/plan";
import { hostWithId } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import { isStocktakeError, StocktakeError } from "@/lib/model/base/errors";
import { type Draft, withoutTicks } from "@/lib/model/changes/decision";
import { buildOverlay } from "@/lib/model/changes/edit";
import { removes } from "@/lib/model/reviews/verdict";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";
import { anchorEvidence, locateEvidence } from "@/lib/proposals/anchors";
import { blankProposal, type Proposal } from "@/lib/proposals/proposal";
import { propose } from "@/lib/proposals/propose";
import { overlayDisk } from "@/lib/scan/overlay-disk";
import { agentsById, type Workspace } from "../context";
import { isDismissed } from "../dismissals";
import { findModelEdit } from "../drafts/edits";
import { holdsSecrets } from "../secrets";
import { hashBasis, hasStaleTicks, listSources, markRevised } from "./freshness";
import { type Decision, leavingAgents } from "./queue";

const NO_ANSWERS =
  "This verdict came from the ledger, and its answers are not on this machine. Check the proposal against the reason above, or press “Change the verdict” and answer the questions yourself.";

export interface PlannedFile {
  id: string;
  basis: string;
  /** Null for a removal. */
  proposed: string | null;
  /** What would be written: the reviewer's edit, or else `proposed`. */
  text: string | null;
  isStale: boolean;
  step: Step;
}

/** A proposal with the reviewer's draft laid over it, down to the bytes. */
export interface Plan {
  scan: Scan;
  /** Taken now: a scan reads these on demand, which after the write would be too late. */
  resident: Scan["resident"];
  agent: Agent | undefined;
  proposal: Proposal;
  hasStaleTicks: boolean;
  files: PlannedFile[];
  /** Those of the files that really change. */
  steps: Step[];
  digest: string;
  refusal: StocktakeError | null;
}

/** Always from a scan of its own, since edits are offsets into the files as they stand this moment. */
export function planDecision(workspace: Workspace, decision: Decision, draft: Draft): Plan {
  const scan = workspace.scanner.scan();
  const agent = agentsById(scan).get(decision.review.agentId);
  const areTicksStale = agent !== undefined && hasStaleTicks(draft, agent, decision.review.sha256);
  const chosen = areTicksStale ? withoutTicks(draft.options) : draft.options;
  const proposal = agent
    ? proposalFor(workspace, decision, agent, scan, { ...draft, options: chosen })
    : blankProposal();

  let files: PlannedFile[] = [];
  let refusal: StocktakeError | null = null;
  try {
    assertNotInterrupted(workspace.db, decision.reviewId);
    if (!agent) throw refused(explainAbsence(decision, scan));
    if (proposal.refusal !== null) throw refused(proposal.refusal);
    files = planFiles(workspace.scanner.context().disk, agent, proposal, draft);
    if (areTicksStale)
      throw new StocktakeError(
        "stale",
        `${decision.review.name} or its review has changed since you ticked the options. Check them, and say that they are right.`,
      );
    assertReady(decision, proposal, files, draft);
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    refusal = error;
  }
  const steps = stepsIn(files);
  return {
    scan,
    resident: scan.resident,
    agent,
    proposal,
    hasStaleTicks: areTicksStale,
    files,
    steps,
    digest: digestSteps(steps),
    refusal,
  };
}

function proposalFor(
  workspace: Workspace,
  decision: Decision,
  agent: Agent,
  scan: Scan,
  { options: chosen, rewrites = [] }: Draft,
): Proposal {
  const context = workspace.scanner.context();
  const { review } = decision;
  // A review without anchors can be followed only in the very text that was judged.
  const citations =
    review.citations ?? anchorEvidence(review.content, agent.sha256 === review.sha256 ? agent : null, []);
  const { places, losses } = locateEvidence(review.content, agent, citations);
  const proposal = propose({
    agent,
    scan,
    context,
    verdict: decision.verdict,
    review: decision.review.content,
    judgedAt: decision.review.savedAt ?? decision.review.updatedAt,
    chosen,
    rewrites,
    cited: (evidence) => places.get(evidence) ?? [],
    modelEdit: findModelEdit(workspace, agent, review),
    leaving: leavingAgents(workspace.db),
    reread: (overlay) => ({
      agent: agentsById(workspace.scanner.scan(overlay)).get(agent.id),
      context: { ...context, disk: overlayDisk(context.disk, overlay) },
    }),
    holdsSecrets: (path) => holdsSecrets(context.disk, path),
    editorOf: (host) => hostWithId(host).editor,
    isDismissed: (kind, candidate) => isDismissed(workspace.db, agent, kind, candidate),
  });
  if (!removes(decision.verdict)) proposal.notes.unshift(...losses);
  if (review.auditId === null && Object.keys(review.content.answers).length === 0) proposal.notes.unshift(NO_ANSWERS);
  return proposal;
}

function explainAbsence({ review }: Decision, scan: Scan): string {
  const unread = scan.unreadable.find(({ path }) => path === review.path);
  if (unread) return `${unread.path}: ${unread.message}`;
  return `${review.name} is not in this scan: it was removed, or belongs to another folder. Decline to close this, or skip it. If its file was renamed, rescan.`;
}

function planFiles(disk: Disk, agent: Agent, proposal: Proposal, draft: Draft): PlannedFile[] {
  const texts = new Map<string, string | null>();
  const edited = proposal.closed.filter((path) => identifyFile(path) in draft.edits);
  for (const path of [...proposal.open, ...edited]) {
    const file = disk.read(path);
    if (file.ok) texts.set(path, file.text);
  }
  for (const [path, text] of buildOverlay(proposal.edits, disk)) texts.set(path, text);

  const sources = listSources(agent, proposal);
  const unedited = [...texts].map(([path, proposed]): PlannedFile => {
    const id = proposal.newFiles.get(path) ?? identifyFile(path);
    const step = planStep(path, proposed);
    const basis = hashBasis(step, proposal.newFiles.has(path), sources, disk);
    return { id, basis, proposed, text: proposed, step, isStale: false };
  });
  const files = followMovedFiles(unedited, proposal, draft).map((file): PlannedFile => {
    const edit = file.proposed === null ? undefined : draft.edits[file.id];
    if (!edit) return file;
    const text = edit.text.replaceAll("\r\n", "\n");
    return { ...file, text, step: planStep(file.step.path, text), isStale: edit.basis !== file.basis };
  });
  return files.sort((a, b) => Number(a.proposed === null) - Number(b.proposed === null));
}

/**
 * An id comes from a path, but a basis from bytes alone. So a file that has moved is known by its basis, and goes on
 * under the id that the draft, and any open tab, has for it.
 */
function followMovedFiles(files: readonly PlannedFile[], { newFiles }: Proposal, { edits }: Draft): PlannedFile[] {
  const free = files.filter(
    ({ id, proposed, step }) => proposed !== null && !(id in edits) && !newFiles.has(step.path),
  );
  const formerIds = new Map<PlannedFile, string>();
  for (const [id, edit] of Object.entries(edits)) {
    if (files.some((file) => file.id === id)) continue;
    const [moved, twin] = free.filter(({ basis }) => markRevised(basis) === markRevised(edit.basis));
    if (moved && !twin) formerIds.set(moved, id);
  }
  return files.map((file) => ({ ...file, id: formerIds.get(file) ?? file.id }));
}

function identifyFile(path: string): string {
  return sha256(path).slice(0, 16);
}

function stepsIn(files: readonly PlannedFile[]): Step[] {
  return effectiveSteps(files.map((file) => file.step));
}

function assertReady(
  { verdict, review }: Decision,
  proposal: Proposal,
  files: readonly PlannedFile[],
  draft: Draft,
): void {
  if (Object.keys(draft.edits).some((id) => !files.some((file) => file.id === id && file.proposed !== null))) {
    throw new StocktakeError(
      "stale",
      "You edited a file that is not in this proposal. Your text is kept: copy what you need from it, then drop it.",
    );
  }
  const stale = files.find((file) => file.isStale);
  if (stale) {
    throw new StocktakeError(
      "stale",
      `A file or the review has changed since you began to edit ${stale.step.path}. Your text is kept: compare it with the new proposal, then keep it or drop it.`,
    );
  }
  for (const path of proposal.newFiles.keys()) assertNew(path);
  const steps = stepsIn(files);
  if (steps.length === 0 || (proposal.awaitsEdit && files.every((file) => file.text === file.proposed))) {
    throw refused(
      removes(verdict)
        ? `Nothing would change: ${review.name} is already switched off. Decline to close this.`
        : "Nothing would change yet. Edit the text, or skip this for now.",
    );
  }
  assertPossible(steps);
}

function refused(message: string): StocktakeError {
  return new StocktakeError("refused", message);
}
