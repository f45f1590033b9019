import { type Agent, isListed, labelOf, qualifyName } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { launchesOf, WINDOWS } from "@/lib/model/usage";
import type { TrendsView } from "@/lib/model/views/trends";
import { auditsInView } from "../audits";
import { requireAgent, type Workspace } from "../context";
import { nameHostsIn } from "../host-names";
import { newestByAgent, savedReviews } from "../review/stored";
import { reportUsage } from "../usage/report";
import { describeCoverage } from "./coverage";
import { listRunCosts } from "./run-costs";
import { listWordsTrends } from "./words-trend";

export function trendsView(workspace: Workspace): TrendsView {
  const usage = reportUsage(workspace);
  const audits = auditsInView(workspace).toReversed();
  const listed = workspace.scan.agents.filter(isListed).map((agent) => ({ agent, usage: usage.byAgent.get(agent.id) }));
  const windowDays =
    WINDOWS.findLast((days) => listed.some((each) => each.usage?.windows[days].kind === "at-least")) ?? null;
  const nameHost = nameHostsIn(workspace.scan);
  const nameAgent = (agent: Agent): string => qualifyName(labelOf(agent), agent.group ?? nameHost(agent.host));
  const { isMeasurable, hasUsageSources } = describeCoverage(workspace);
  const everyName = [
    ...[...usage.byAgent].map(([id, each]) => [nameAgent(requireAgent(workspace.scan, id)), each] as const),
    ...usage.undefinedNames,
  ];

  return {
    now: workspace.now(),
    residency: listWordsTrends(workspace),
    isMeasurable,
    hasUsageSources,
    weeks: usage.weeks,
    windowDays,
    agents: listed.map(({ agent, usage: own }) => ({
      id: agent.id,
      name: nameAgent(agent),
      words: agent.descWords,
      launches: own && windowDays ? launchesOf(own.windows[windowDays]) : null,
      weeks: own?.seen ? own.weeks : [],
    })),
    runCosts: listRunCosts(workspace, usage),
    undefinedNames: [...usage.undefinedNames]
      .filter(([, { seen }]) => seen > 0)
      .map(([name, { seen, lastUsed }]) => ({ name, seen, lastUsed }))
      .sort((a, b) => b.seen - a.seen),
    refused: everyName.filter(([, { failed }]) => failed > 0).map(([name, { failed }]) => ({ name, failed })),
    audits: audits.map(({ id, closedAt, startedAt }) => {
      const reviews = newestByAgent(savedReviews(workspace.db, { auditId: id })).values();
      const byKind = groupBy(reviews, ({ content }) => content.verdict?.kind);
      return {
        id,
        at: closedAt ?? startedAt,
        verdicts: Object.fromEntries([...byKind].map(([kind, rows]) => [kind, rows.length])),
      };
    }),
  };
}
