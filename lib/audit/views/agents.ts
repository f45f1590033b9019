import { hostWithId } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import type { Severity } from "@/lib/model/agents/finding";
import { clip } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Usage } from "@/lib/model/usage";
import type { AgentRow, AgentsView } from "@/lib/model/views/agents";
import { requireAgent, type Workspace } from "../context";
import { summarize } from "../summary";
import { reportUsage } from "../usage/report";
import { flagsIn } from "./flags";
import { sharesByScope } from "./shares";

/** Enough to search and to recognise it by. The agent's page has the whole. */
const DESCRIPTION_LENGTH = 300;

export function agentsView(workspace: Workspace): AgentsView {
  const summary = summarize(workspace);
  const flagsOf = flagsIn(workspace);
  const usage = reportUsage(workspace).byAgent;
  const count = ({ findings }: Agent, wanted: Severity): number =>
    findings.filter(({ severity }) => severity === wanted).length;

  const rows = summary.rows.map((row) => {
    const agent = requireAgent(workspace.scan, row.id);
    const weeks = usage.get(row.id)?.weeks ?? [];
    const spark = weeks.map(({ launches, covered }) => (covered || launches > 0 ? launches : null));
    return {
      ...row,
      description: clip(agent.description, DESCRIPTION_LENGTH),
      plugin: agent.plugin,
      otherHosts: agent.otherReadings
        .filter(({ status }) => status === "active")
        .map(({ host }): [string, string] => [host, hostWithId(host).label]),
      tokens: agent.listingTokens,
      blocking: count(agent, "blocking"),
      warnings: count(agent, "warning"),
      flags: flagsOf(agent),
      reached: listWaysReached(workspace.scan, agent, usage.get(row.id)),
      isNew: usage.get(row.id)?.isNew ?? false,
      spark: spark.some(Boolean) ? spark : [],
    };
  });
  return { ...summary, rows, byScope: sharesByScope(workspace.scan.agents) };
}

function listWaysReached({ graph }: Scan, agent: Agent, usage: Usage | undefined): AgentRow["reached"] {
  if (graph.reachedBy(agent) === "name") return ["name"];
  if (agent.status !== "active") return [];
  return usage && usage.seen + usage.mainSessions > 0 ? ["description"] : ["description", "idle"];
}
