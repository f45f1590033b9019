import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import type { Workspace } from "@/lib/audit/context";
import { checkDraft } from "@/lib/audit/drafts/check";
import { storeDraft } from "@/lib/audit/drafts/store";
import { createAgent } from "@/lib/audit/scaffold/create";
import { labelOf } from "@/lib/model/agents/agent";
import { type NewAgentRequest, newAgentSchema } from "@/lib/model/agents/scaffold";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import { modelDraftSchema } from "@/lib/model/reviews/model-draft";
import { QUESTION_IDS } from "@/lib/model/reviews/questions";
import { answering, findAgent } from "./answer";

const ONLY_ADDS = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };
const MOST_OVERLAPS = 10;

const draftInput = z.object({
  agent: z.string().describe("Its name or id"),
  sha256: z.string().describe("As agent_get gave it, to show which version you read"),
  ...modelDraftSchema.shape,
});

export function addWritingTools(server: McpServer, workspace: Workspace): void {
  server.registerTool(
    "review_draft",
    {
      title: "Draft a review",
      description:
        "Stores a draft review of one agent, for a person to take or overrule in the dashboard. " +
        "It decides nothing and changes no file. Read all of agent_get first. Yes is the healthy answer to each question. " +
        "Any verdict but keep has to survive its pressure test; dissolve's has the roles " +
        "absorber-named and extra-ability, and needs-subagent after a yes on extra-ability.",
      inputSchema: draftInput,
      annotations: ONLY_ADDS,
    },
    answering(workspace, (input: z.infer<typeof draftInput>) => draftReview(workspace, input)),
  );
  server.registerTool(
    "agent_new",
    {
      title: "Create an agent",
      description:
        "Creates a Claude Code agent with a skeleton for its body, and says what it adds to every session and which agents it overlaps. It never replaces a file.",
      inputSchema: newAgentSchema,
      annotations: ONLY_ADDS,
    },
    answering(workspace, (request: NewAgentRequest) => newAgent(workspace, request)),
  );
}

function draftReview(
  workspace: Workspace,
  { agent: key, sha256, ...draft }: z.infer<typeof draftInput>,
): Record<string, unknown> {
  const agent = findAgent(workspace, key);
  if (sha256 !== agent.sha256)
    throw new StocktakeError("stale", "That is not the agent's current sha256. Read it again with agent_get.");
  const { content, faults } = checkDraft(workspace, agent, draft);
  if (faults.length > 0) throw refusal(`The draft was not stored. ${faults.join(" ")}`);
  storeDraft(workspace, agent, "mcp", content);
  return {
    id: agent.id,
    name: labelOf(agent),
    misquoted: QUESTION_IDS.filter((id) => content.answers[id]?.isMisquoted),
  };
}

function newAgent(workspace: Workspace, request: NewAgentRequest): Record<string, unknown> {
  const { path, warnings, residency, overlaps } = createAgent(workspace, request);
  return {
    path,
    warnings,
    words_added: residency?.wordsAdded ?? null,
    tokens_added: residency?.tokensAdded ?? null,
    total_desc_words: residency?.totalWords ?? null,
    overlaps: overlaps
      .slice(0, MOST_OVERLAPS)
      .map(({ id, name, kind, sharedTerms }) => ({ id, name, kind, shared_terms: sharedTerms })),
  };
}
