import type { Agent } from "@/lib/model/agents/agent";
import { sumOf } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import type { DraftRequest, Sending } from "@/lib/model/reviews/model-draft";
import { findProgram } from "@/lib/programs/find-program";
import { agentsById, requireAgent, type Workspace } from "../context";
import { shownPath } from "../display";
import { buildQueue } from "../review/queue";
import { writeBriefing } from "./briefing";
import { methodText } from "./method";
import { newestDraft } from "./store";

const HOW_TO_GET_CLAUDE =
  "This needs Claude Code's claude command on PATH. Install it from https://claude.com/claude-code, log in, and start the dashboard again.";

export function agentsToDraft(workspace: Workspace, request: DraftRequest): Agent[] {
  if (request !== "queue" && "agentId" in request) return [requireAgent(workspace.scan, request.agentId)];
  const queue = buildQueue(workspace);
  if (request !== "queue") {
    const judged = new Set(queue.flatMap(({ agent, isDone }) => (isDone ? agent.id : [])));
    return request.agentIds.flatMap((id) => (judged.has(id) ? [] : (agentsById(workspace.scan).get(id) ?? [])));
  }
  return queue
    .filter(({ agent, isDone }) => !isDone && newestDraft(workspace.db, agent.id)?.sha256 !== agent.sha256)
    .map(({ agent }) => agent);
}

export function describeSending(workspace: Workspace, request: DraftRequest): Sending {
  const method = methodText();
  const texts = agentsToDraft(workspace, request).map((agent) => method + writeBriefing(workspace, agent));
  return describeCalls(workspace, texts);
}

export function requireClaude({ environment }: Workspace): string {
  const program = findProgram("claude", environment);
  if (!program) throw new StocktakeError("program", HOW_TO_GET_CLAUDE);
  return program;
}

/** `texts` holds all that each call sends. */
export function describeCalls(workspace: Workspace, texts: readonly string[]): Sending {
  const program = findProgram("claude", workspace.environment);
  return {
    agents: texts.length,
    characters: sumOf(texts, (text) => text.length),
    program: program && shownPath(workspace, program),
    howToGetIt: HOW_TO_GET_CLAUDE,
    what: [
      "The agent's whole definition and any prompt file that it includes, with their paths",
      "The findings and evidence shown beside its questions",
      "The descriptions of its nearest agents and skills, and the names of agents that it could be merged into",
    ],
    where:
      "Your own claude sends this to Anthropic, or to the provider that you set it up with, and it counts against your plan or API bill. It runs without tools, hooks or attachments.",
  };
}
