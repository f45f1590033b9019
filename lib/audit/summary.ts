import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, isListed, labelOf, listReadings, residentWords } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { displayPath } from "@/lib/model/base/paths";
import type { Summary, SummaryRow } from "@/lib/model/ledger/summary";
import type { Count, UsageReport } from "@/lib/model/usage";
import { listUnreadPaths } from "@/lib/scan/unread";
import { versionsByKey } from "@/lib/scan/versions";
import type { Workspace } from "./context";
import { sumByGroup } from "./listings";
import { isQueued } from "./review/queue";
import { readStandings, type Standing } from "./standing/standings";
import { reportUsage } from "./usage/report";

export const NO_RECORDS: Count = { kind: "unmeasured", seen: 0, coveredDays: 0 };

export function summarize(workspace: Workspace): Summary {
  const { scan, environment } = workspace;
  const standings = readStandings(workspace);
  const usage = reportUsage(workspace);
  return {
    totalWords: residentWords(scan.agents),
    hosts: [...groupBy(listReadings(scan.agents), ({ host }) => host)].map(([host, agents]) => ({
      host,
      label: hostWithId(host).label,
      version: scan.facts[host]?.assumed?.version ?? null,
      words: residentWords(agents),
      groups: sumByGroup(agents),
    })),
    versions: versionsByKey(scan.facts),
    deltaWords: standings.measureDelta(),
    unread: listUnreadPaths(scan, workspace.scanner.context().disk).map((path) => displayPath(path, environment.home)),
    rows: scan.agents
      .filter((agent) => !agent.isNote)
      .map((agent) => toSummaryRow(agent, standings.get(agent.id), usage)),
  };
}

function toSummaryRow(agent: Agent, standing: Standing | undefined, usage: UsageReport): SummaryRow {
  // What a ledger says of a namesake that was removed is no verdict on this agent.
  const entry = standing?.cause === "new" ? null : (standing?.entry ?? standing?.inherited);
  return {
    id: agent.id,
    name: labelOf(agent),
    group: agent.group ?? null,
    file: agent.file,
    host: agent.host,
    hostLabel: hostWithId(agent.host).label,
    scope: agent.scope,
    status: agent.status,
    stillListedBy: (isListed(agent) ? [] : agent.otherReadings.filter(isListed)).map(({ host, listingTokens }) => ({
      label: hostWithId(host).label,
      tokens: listingTokens,
    })),
    descWords: agent.descWords,
    bodyLines: agent.bodyLines,
    usage90d: usage.byAgent.get(agent.id)?.windows[90] ?? NO_RECORDS,
    verdict: entry?.verdict ?? null,
    reason: entry?.reason ?? null,
    action: entry?.action ?? null,
    needsReview: isQueued(agent) ? (standing?.cause ?? null) : null,
    isDissolveCandidate: entry?.dissolve_candidate ?? false,
  };
}
