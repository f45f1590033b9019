import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, listReadings, residentWords } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Usage } from "@/lib/model/usage";
import type { AgentRow, AgentsView } from "@/lib/model/views/agents";
import { requireAgent, type Workspace } from "../context";
import { readStandings } from "../standing/standings";
import { NO_RECORDS, summarize } from "../summary";
import { reportUsage } from "../usage/report";
import { flagsIn } from "./flags";
import { sharesByScope } from "./shares";

export function agentsView(workspace: Workspace): AgentsView {
  const summary = summarize(workspace);
  const flagsOf = flagsIn(workspace);
  const usage = reportUsage(workspace).byAgent;
  const { listFindings } = readStandings(workspace);

  const rows = summary.rows.map((row) => {
    const agent = requireAgent(workspace.scan, row.id);
    const findings = listFindings(agent);
    const weeks = usage.get(row.id)?.weeks ?? [];
    const spark = weeks.map(({ launches, covered }) => (covered || launches > 0 ? launches : null));
    return {
      ...row,
      description: agent.description,
      plugin: agent.plugin,
      otherHosts: agent.otherReadings
        .filter(({ status }) => status === "active")
        .map(({ host }): [string, string] => [host, hostWithId(host).label]),
      listedWords: Object.fromEntries(listReadings([agent]).map((each) => [each.host, residentWords([each])])),
      tokens: agent.listingTokens,
      blocking: findings.filter(({ severity }) => severity === "blocking").length,
      warnings: findings.filter(({ severity }) => severity === "warning").length,
      rules: unique(findings.map(({ rule }) => rule)),
      flags: flagsOf(agent),
      reached: listWaysReached(workspace.scan, agent, usage.get(row.id)),
      windows: usage.get(row.id)?.windows ?? { 7: NO_RECORDS, 30: NO_RECORDS, 90: NO_RECORDS },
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
