import type { Agent } from "@/lib/model/agents/agent";
import { sumOf } from "@/lib/model/base/collections";
import type { DraftRequest, Sending } from "@/lib/model/reviews/model-draft";
import { findProgram } from "@/lib/programs/find-program";
import { requireAgent, type Workspace } from "../context";
import { shownPath } from "../display";
import { buildQueue } from "../review/queue";
import { writeBriefing } from "./briefing";
import { methodText } from "./method";
import { newestDraft } from "./store";

export function agentsToDraft(workspace: Workspace, request: DraftRequest): Agent[] {
  if (request !== "queue") return [requireAgent(workspace.scan, request.agentId)];
  return buildQueue(workspace)
    .filter(({ agent, isDone }) => !isDone && newestDraft(workspace.db, agent.id)?.sha256 !== agent.sha256)
    .map(({ agent }) => agent);
}

export function describeSending(workspace: Workspace, request: DraftRequest): Sending {
  const agents = agentsToDraft(workspace, request);
  const program = findProgram("claude", workspace.environment);
  const methodLength = methodText().length;
  return {
    agents: agents.length,
    characters: sumOf(agents, (agent) => methodLength + writeBriefing(workspace, agent).length),
    program: program && shownPath(workspace, program),
    what: [
      "The agent's whole definition and any prompt file that it includes, with their paths",
      "The findings and evidence shown beside its questions",
      "The descriptions of its nearest agents and skills, and the names of agents that it could be merged into",
    ],
    where:
      "Your own claude sends this to Anthropic, or to the provider that you set it up with, and it counts against your plan or API bill. It runs without tools, hooks or attachments.",
  };
}
