import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { messageOf, refusal } from "@/lib/model/base/errors";
import {
  type DraftingJob,
  type DraftingStatus,
  type DraftRequest,
  modelDraftSchema,
} from "@/lib/model/reviews/model-draft";
import { findProgram } from "@/lib/programs/find-program";
import { agentsById, type Workspace } from "../context";
import { writeBriefing } from "./briefing";
import { checkDraft } from "./check";
import { methodText } from "./method";
import { parseReply } from "./reply";
import { runClaude } from "./run-claude";
import { agentsToDraft, requireClaude } from "./sending";
import { openSlot } from "./slot";
import { storeDraft } from "./store";

/** One slow agent is that agent's trouble. So many in a row are the service's. */
const MOST_TIMEOUTS = 2;

interface Job {
  program: string;
  agents: readonly Agent[];
  progress: DraftingJob;
  controller: AbortController;
  drafted: Set<string>;
  timeoutsInARow: number;
}

interface Failure {
  message: string;
  isFatal: boolean;
}

const jobs = openSlot<Job>("drafting");

export function draftingStatus(workspace: Workspace): DraftingStatus {
  const job = structuredClone(jobs.get(workspace)?.progress ?? null);
  // Some may have been judged or removed since.
  if (job?.undrafted.length) job.undrafted = agentsToDraft(workspace, { agentIds: job.undrafted }).map(({ id }) => id);
  return { isAvailable: findProgram("claude", workspace.environment) !== null, job };
}

/** Returns at once. `draftingStatus` tells how it is going. */
export function startDrafting(workspace: Workspace, request: DraftRequest): void {
  const program = requireClaude(workspace);
  if (jobs.get(workspace)?.progress.isRunning)
    throw refusal("Drafting is already under way. Wait for it, or cancel it.");
  const agents = agentsToDraft(workspace, request);
  if (agents.length === 0) throw refusal("Every agent in the queue already has a verdict or a draft.");

  const progress = {
    total: agents.length,
    done: 0,
    current: null,
    isRunning: true,
    failures: [],
    untried: [],
    undrafted: [],
  };
  const job = {
    program,
    agents,
    progress,
    controller: new AbortController(),
    drafted: new Set<string>(),
    timeoutsInARow: 0,
  };
  jobs.set(workspace, job);
  void work(workspace, job);
}

/** Drafts that are already stored stay. */
export function cancelDrafting(workspace: Workspace): void {
  const job = jobs.get(workspace);
  if (!job?.progress.isRunning) return;
  const { progress } = job;
  progress.failures.push({ name: progress.current ?? "", message: "Its call was cancelled.", hasDraft: false });
  progress.done++;
  finish(job);
}

/** Forgets the report of a job that has ended. */
export function dismissDrafting(workspace: Workspace): void {
  if (!jobs.get(workspace)?.progress.isRunning) jobs.delete(workspace);
}

function finish({ agents, progress, controller, drafted }: Job): void {
  controller.abort();
  progress.isRunning = false;
  progress.current = null;
  progress.untried = agents.slice(progress.done).map(labelOf);
  progress.undrafted = agents.map(({ id }) => id).filter((id) => !drafted.has(id));
}

async function work(workspace: Workspace, job: Job): Promise<void> {
  const { agents, progress, controller, drafted } = job;
  for (const queued of agents) {
    const name = labelOf(queued);
    progress.current = name;
    const failure = await draftOne(workspace, job, queued.id).catch((error: unknown) => ({
      message: messageOf(error),
      isFatal: true,
    }));
    if (controller.signal.aborted) return;
    progress.done++;
    if (failure) progress.failures.push({ name, message: failure.message, hasDraft: drafted.has(queued.id) });
    if (failure?.isFatal || job.timeoutsInARow === MOST_TIMEOUTS) break;
  }
  finish(job);
}

async function draftOne(workspace: Workspace, job: Job, agentId: string): Promise<Failure | null> {
  const agent = agentsById(workspace.scan).get(agentId);
  if (!agent) return { message: "It is no longer there.", isFatal: false };

  const ending = await runClaude({
    program: job.program,
    environment: workspace.environment,
    instructions: methodText(),
    schema: modelDraftSchema,
    prompt: `Draft the review of this agent.\n\n${writeBriefing(workspace, agent)}\n`,
    signal: job.controller.signal,
  });
  if (ending.kind === "cancelled") return null;
  job.timeoutsInARow = ending.kind === "timed-out" ? job.timeoutsInARow + 1 : 0;
  const reply = parseReply(ending, modelDraftSchema);
  if (!reply.ok) return reply;

  // The call has been paid for, so whatever is sound is kept.
  const { content, faults } = checkDraft(workspace, agent, reply.answer);
  storeDraft(workspace, agent, "claude", content);
  job.drafted.add(agentId);
  if (faults.length === 0) return null;
  const lost = content.verdict ? "edit" : "verdict";
  return { message: `The answers were kept, but not the drafted ${lost}. ${faults.join(" ")}`, isFatal: false };
}
