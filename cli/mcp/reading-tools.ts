import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { findOpenAudit } from "@/lib/audit/audits";
import type { Workspace } from "@/lib/audit/context";
import { writeBriefing } from "@/lib/audit/drafts/briefing";
import { questionLines } from "@/lib/audit/drafts/method";
import { agentsToDraft } from "@/lib/audit/drafts/sending";
import { findDraft } from "@/lib/audit/drafts/store";
import { buildQueue } from "@/lib/audit/review/queue";
import { summarize } from "@/lib/audit/summary";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { describeProblem } from "@/lib/model/base/errors";
import { clip } from "@/lib/model/base/text";
import { summaryJson } from "@/lib/model/ledger/summary";
import type { Scan } from "@/lib/model/scanning/scan";
import { findingJson } from "@/lib/scan/evidence";
import { lintPaths } from "@/lib/scan/lint";
import { answering, findAgent } from "./answer";
import { pageInput, takePage, takeTextPage } from "./paging";

type Json = Record<string, unknown>;

const READS = { readOnlyHint: true, openWorldHint: false };
const MOST_PROBLEMS = 10;

const listInput = z.object({
  only: z
    .enum(["all", "to_review", "to_draft"])
    .default("all")
    .describe("to_review: queued and without a verdict. to_draft: those of them without a fresh draft"),
  page: pageInput,
});
const getInput = z.object({ agent: z.string().describe("Its name or id"), page: pageInput });
const summaryInput = z.object({ page: pageInput });
const lintInput = z.object({
  paths: z.array(z.string().min(1)).default([]).describe("Files or folders. With none, the whole audited set"),
  page: pageInput,
});

export function addReadingTools(server: McpServer, workspace: Workspace): void {
  server.registerTool(
    "agent_list",
    {
      title: "List agents",
      description: "Lists the agent definitions, with whether each really loads and whether it has a draft.",
      inputSchema: listInput,
      annotations: READS,
    },
    answering(workspace, (input: z.infer<typeof listInput>) => listAgents(workspace, input)),
  );
  server.registerTool(
    "agent_get",
    {
      title: "Read an agent",
      description:
        "Gives all that a review of one agent needs: the seven questions, its source with line numbers, the evidence on each question, and its neighbours.",
      inputSchema: getInput,
      annotations: READS,
    },
    answering(workspace, (input: z.infer<typeof getInput>) => getAgent(workspace, input)),
  );
  server.registerTool(
    "agent_lint",
    {
      title: "Lint definitions",
      description: "Checks definitions for what stops them loading or working. It changes nothing.",
      inputSchema: lintInput,
      annotations: READS,
    },
    answering(workspace, (input: z.infer<typeof lintInput>) => lint(workspace, input)),
  );
  server.registerTool(
    "audit_summary",
    {
      title: "Summarise the audit",
      description:
        "Gives each agent's size, launches in 90 days (null is unmeasured, not zero), and the verdict that a person saved.",
      inputSchema: summaryInput,
      annotations: READS,
    },
    answering(workspace, (input: z.infer<typeof summaryInput>) => summarise(workspace, input)),
  );
}

function listAgents(workspace: Workspace, { only, page }: z.infer<typeof listInput>): Json {
  const agents = selected(workspace, only);
  const rows = agents.map((agent) => {
    const draft = findDraft(workspace.db, agent);
    return {
      id: agent.id,
      name: clip(labelOf(agent), 200),
      dialect: agent.host,
      scope: agent.scope,
      status: agent.status,
      path: agent.path,
      description: clip(agent.description, 200),
      desc_words: agent.descWords,
      draft: draft && (draft.isStale ? "stale" : "fresh"),
    };
  });
  const { items, ...place } = takePage(rows, page);
  return { ...place, total: agents.length, problems: problemsIn(workspace.scan), agents: items };
}

function selected(workspace: Workspace, only: z.infer<typeof listInput>["only"]): Agent[] {
  if (only === "all") return workspace.scan.agents.filter(({ isNote }) => !isNote);
  if (only === "to_draft") return agentsToDraft(workspace, "queue");
  return buildQueue(workspace, findOpenAudit(workspace), "full").flatMap(({ agent, isDone }) => (isDone ? [] : agent));
}

function getAgent(workspace: Workspace, { agent: key, page }: z.infer<typeof getInput>): Json {
  const agent = findAgent(workspace, key);
  const text = ["## The seven questions", ...questionLines(), "", writeBriefing(workspace, agent)].join("\n");
  return { id: agent.id, name: clip(labelOf(agent), 200), sha256: agent.sha256, ...takeTextPage(text, page) };
}

function lint({ scan, options, environment }: Workspace, { paths, page }: z.infer<typeof lintInput>): Json {
  const result = paths.length === 0 ? scan : lintPaths(paths, options, environment);
  const rows = result.findings.map((finding) => ({ ...findingJson(finding), message: clip(finding.message, 2_000) }));
  const { items, ...place } = takePage(rows, page);
  return {
    ...place,
    total: rows.length,
    blocking: result.findings.filter(({ severity }) => severity === "blocking").length,
    files_checked: result.reviewedFiles.length,
    not_checked: result.notChecked,
    problems: problemsIn(result),
    findings: items,
  };
}

async function summarise(workspace: Workspace, { page }: z.infer<typeof summaryInput>): Promise<Json> {
  await ingestUsage(workspace);
  const summary = summarize(workspace);
  const { items, ...place } = takePage(summary.rows, page);
  return { ...place, total: summary.rows.length, ...summaryJson({ ...summary, rows: items }) };
}

/** What could not be read, so that no reply passes for complete when it is not. */
function problemsIn({ unreadable, problems }: Pick<Scan, "unreadable" | "problems">): string[] {
  const all = [...unreadable, ...problems].map((problem) => clip(describeProblem({ line: null, ...problem }), 400));
  return all.length > MOST_PROBLEMS ? [...all.slice(0, MOST_PROBLEMS), `And ${all.length - MOST_PROBLEMS} more.`] : all;
}
