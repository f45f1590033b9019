import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { messageOf, refusal, StocktakeError } from "@/lib/model/base/errors";
import type { DraftingJob, DraftingStatus, DraftRequest } from "@/lib/model/reviews/model-draft";
import { findProgram } from "@/lib/programs/find-program";
import { agentsById, type Workspace } from "../context";
import { writeBriefing } from "./briefing";
import { checkDraft } from "./check";
import { parseReply } from "./reply";
import { runClaude } from "./run-claude";
import { agentsToDraft } from "./sending";
import { storeDraft } from "./store";

const HOW_TO_GET_IT =
  "Drafting needs Claude Code's claude command on PATH. Install it from https://claude.com/claude-code, log in, and start the dashboard again.";

interface Job {
  program: string;
  progress: DraftingJob;
  controller: AbortController;
}

/** The process can hold several copies of this module, one in each bundle. */
const SLOT = Symbol.for("agent-stocktake.drafting");
const slots: typeof globalThis & { [SLOT]?: WeakMap<Workspace, Job> } = globalThis;

function jobs(): WeakMap<Workspace, Job> {
  slots[SLOT] ??= new WeakMap();
  return slots[SLOT];
}

export function draftingStatus(workspace: Workspace): DraftingStatus {
  return {
    isAvailable: findProgram("claude", workspace.environment) !== null,
    howToGetIt: HOW_TO_GET_IT,
    job: structuredClone(jobs().get(workspace)?.progress ?? null),
  };
}

/** Returns at once. `draftingStatus` tells how it is going. */
export function startDrafting(workspace: Workspace, request: DraftRequest): void {
  const program = findProgram("claude", workspace.environment);
  if (!program) throw new StocktakeError("program", HOW_TO_GET_IT);
  if (jobs().get(workspace)?.progress.isRunning)
    throw refusal("Drafting is already under way. Wait for it, or cancel it.");
  const agents = agentsToDraft(workspace, request);
  if (agents.length === 0) throw refusal("Every agent in the queue already has a verdict or a draft.");

  const progress = { total: agents.length, done: 0, current: null, isRunning: true, failures: [] };
  const job = { program, progress, controller: new AbortController() };
  jobs().set(workspace, job);
  void work(workspace, job, agents);
}

/** Drafts that are already stored stay. */
export function cancelDrafting(workspace: Workspace): void {
  const job = jobs().get(workspace);
  if (job) finish(job);
}

function finish({ progress, controller }: Job): void {
  controller.abort();
  progress.isRunning = false;
  progress.current = null;
}

async function work(workspace: Workspace, job: Job, agents: readonly Agent[]): Promise<void> {
  const { progress, controller } = job;
  for (const queued of agents) {
    const name = labelOf(queued);
    progress.current = name;
    const failure = await draftOne(workspace, job, queued.id).catch((error: unknown) => ({
      message: messageOf(error),
      isFatal: true,
    }));
    if (controller.signal.aborted) return;
    progress.done++;
    if (failure) progress.failures.push({ name, message: failure.message });
    if (failure?.isFatal) break;
  }
  finish(job);
}

async function draftOne(
  workspace: Workspace,
  { program, controller: { signal } }: Job,
  agentId: string,
): Promise<{ message: string; isFatal: boolean } | null> {
  const agent = agentsById(workspace.scan).get(agentId);
  if (!agent) return { message: "It is no longer there.", isFatal: false };

  const prompt = `Draft the review of this agent.\n\n${writeBriefing(workspace, agent)}\n`;
  const ending = await runClaude({ program, environment: workspace.environment, prompt, signal });
  if (ending.kind === "cancelled") return null;
  const reply = parseReply(ending);
  if (!reply.ok) return reply;

  // The call has been paid for, so whatever is sound is kept.
  const { content, faults } = checkDraft(workspace, agent, reply.draft);
  storeDraft(workspace, agent, "claude", content);
  if (faults.length === 0) return null;
  const lost = content.verdict ? "edit" : "verdict";
  return { message: `The answers were kept, but not the drafted ${lost}. ${faults.join(" ")}`, isFatal: false };
}
