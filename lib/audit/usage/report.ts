import { hostWithId } from "@/lib/hosts/hosts";
import type { Agent, HostId } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Period, Usage, UsageReport, Week } from "@/lib/model/usage";
import { daysCovered, intersect, lastDays } from "@/lib/usage/coverage";
import { emptyWeeks, launchTimesOf, type Tally, tallyAgainst, WEEK_MS, withLaunches } from "@/lib/usage/tally";
import type { Workspace } from "../context";
import { firstSeenTimes, residencyVersion } from "../residency/series";
import { type HostRecords, hostRecordsOf, type StoredSource, storedSourcesOf } from "./records";

type Host = HostRecords & { id: HostId; tally: Tally };

/** How long a report stands while neither the scan nor the records change. */
const REUSE_MS = 10 * 60_000;
const WEEKS_IN_YEAR = 52;

const reports = new WeakMap<Scan, { version: string; at: number; report: UsageReport }>();

export function usageOf(workspace: Workspace): UsageReport {
  const now = workspace.now();
  const stored = storedSourcesOf(workspace);
  const version = JSON.stringify([stored, residencyVersion(workspace), workspace.usageProgress === null]);
  const known = reports.get(workspace.scan);
  if (known?.version === version && now >= known.at && now < known.at + REUSE_MS) return known.report;

  const report = buildReport(workspace, stored, now);
  reports.set(workspace.scan, { version, at: now, report });
  return report;
}

function buildReport(workspace: Workspace, stored: StoredSource[], now: number): UsageReport {
  const hosts = [...groupBy(stored, (source) => source.host)].map(([id, sources]): Host => {
    const records = hostRecordsOf(workspace, id, sources, now);
    return { ...records, id, tally: tallyAgainst(records.coverage, now) };
  });
  const unmeasured = tallyAgainst([], now);
  const firstSeen = firstSeenTimes(workspace);
  const usageOfAgent = (agent: Agent): Usage => {
    const host = hosts.find(({ id }) => id === agent.host);
    const knownSince = Math.min(agent.birthtimeMs, firstSeen(agent) ?? agent.birthtimeMs);
    return (host?.tally ?? unmeasured)(host?.events.get(agent) ?? [], knownSince);
  };

  const coverage = sharedCoverage(hosts, workspace.scan.agents);
  return {
    sources: hosts.flatMap((host) => host.sources),
    byAgent: new Map(workspace.scan.agents.map((agent) => [agent.id, usageOfAgent(agent)])),
    undefinedNames: undefinedNamesOf(hosts, workspace.scan.agents),
    weeks: allWeeks(hosts, coverage, now),
    coveredDays: daysCovered(coverage, lastDays(90, now)),
    coveredDaysByHost: new Map(hosts.map((host) => [host.id, daysCovered(host.coverage, lastDays(90, now))])),
  };
}

function undefinedNamesOf(hosts: readonly Host[], agents: readonly Agent[]): Map<string, Usage> {
  const defined = new Set(agents.map((agent) => agent.name));
  const names = new Map<string, Usage>();
  for (const { id, events, tally } of hosts) {
    for (const [owner, owned] of events) {
      if (typeof owner !== "string") continue;
      const isAnotherHosts = defined.has(owner) || names.has(owner);
      names.set(isAnotherHosts ? `${owner} (${hostWithId(id).label})` : owner, tally(owned, null));
    }
  }
  return new Map([...names].sort(([a], [b]) => compareText(a, b)));
}

/** What is covered for every host that has both records and agents. */
function sharedCoverage(hosts: readonly Host[], agents: readonly Agent[]): Period[] {
  const measured = hosts.filter((host) => host.coverage.length > 0);
  const audited = measured.filter((host) => agents.some((agent) => agent.host === host.id));
  const [first = [], ...others] = (audited.length > 0 ? audited : measured).map((host) => host.coverage);
  return others.reduce(intersect, first);
}

function allWeeks(hosts: readonly Host[], coverage: readonly Period[], now: number): Week[] {
  const times = hosts.flatMap((host) => [...host.events.values()].flatMap(launchTimesOf));
  const first = times.reduce((least, at) => Math.min(least, at), coverage[0]?.from ?? Number.POSITIVE_INFINITY);
  if (!Number.isFinite(first)) return [];
  const count = Math.max(1, Math.ceil((now - first) / WEEK_MS));
  return withLaunches(emptyWeeks(Math.min(count, WEEKS_IN_YEAR), coverage, now), times, now);
}
