import { type Agent, type HostId, listReadings } from "@/lib/model/agents/agent";
import { groupBy, memoize } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import type { Launch } from "@/lib/model/run-cost";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Period, Usage, UsageReport, Week } from "@/lib/model/usage";
import { hasCost } from "@/lib/usage/cost";
import { daysCovered, intersect, lastDays } from "@/lib/usage/coverage";
import type { UsageEvent } from "@/lib/usage/events";
import { emptyWeeks, launchTimesIn, type Tally, tallyAgainst, WEEK_MS, withLaunches } from "@/lib/usage/tally";
import { agentsById, type Workspace } from "../context";
import { firstSeenTimes, residencyVersion } from "../residency/series";
import { gatherRecords, type HostRecords, loadSources, type StoredSource } from "./records";
import { listSources } from "./sources";

type Host = HostRecords & { id: HostId; label: string; tally: Tally };

/** How long a report stands while neither the scan nor the records change. */
const REUSE_MS = 10 * 60_000;
const WEEKS_IN_YEAR = 52;

const reports = new WeakMap<Scan, { version: string; at: number; report: UsageReport }>();

export function reportUsage(workspace: Workspace): UsageReport {
  const now = workspace.now();
  const stored = loadSources(workspace.db, listSources(workspace));
  const rows = stored.map((source) => ({ ...source, host: source.host.id }));
  const version = JSON.stringify([rows, residencyVersion(workspace), workspace.usageProgress === null]);
  const known = reports.get(workspace.scan);
  if (known?.version === version && now >= known.at && now < known.at + REUSE_MS) return known.report;

  const report = buildReport(workspace, stored, now);
  reports.set(workspace.scan, { version, at: now, report });
  return report;
}

function buildReport(workspace: Workspace, stored: StoredSource[], now: number): UsageReport {
  const { db, scan, scanner } = workspace;
  const hosts = [...groupBy(stored, (source) => source.host)].map(([host, sources]): Host => {
    const records = gatherRecords({ db, scan, disk: scanner.context().disk, now }, host, sources);
    return { ...records, id: host.id, label: host.label, tally: tallyAgainst(records.coverage, now) };
  });
  const unmeasured = tallyAgainst([], now);
  const firstSeen = firstSeenTimes(workspace);
  // A file that several hosts read is in use when any of them launches it.
  const listEvents = (agent: Agent): UsageEvent[] =>
    listReadings([agent]).flatMap((reading) => hosts.flatMap(({ events }) => events.get(reading) ?? []));
  const tallyReading = memoize((agent: Agent): Usage => {
    const host = hosts.find(({ id }) => id === agent.host);
    const knownSince = Math.min(agent.birthtimeMs, firstSeen(agent) ?? agent.birthtimeMs);
    return (host?.tally ?? unmeasured)(listEvents(agent), knownSince);
  });

  const fallsShort = (id: HostId): boolean =>
    hosts.some((host) => host.id === id && daysCovered(host.coverage, lastDays(90, now)) < 90);

  const coverage = sharedCoverage(hosts, scan.agents);
  return {
    sources: hosts.flatMap((host) => host.sources),
    byAgent: new Map(scan.agents.map((agent) => [agent.id, tallyReading(agent)])),
    tallyReading,
    countByProject(agent): Map<string | null, number> {
      const used = listEvents(agent).filter(({ kind }) => kind !== "failed");
      return new Map([...groupBy(used, ({ project }) => project)].map(([project, each]) => [project, each.length]));
    },
    listMeteredLaunches(agentId): Launch[] {
      const agent = agentsById(scan).get(agentId);
      return (agent ? listEvents(agent) : [])
        .filter((event) => event.kind === "launch" && hasCost(event))
        .map(({ at, tokens, model, durationMs }) => ({ at, tokens, model, durationMs }))
        .sort((a, b) => b.at - a.at);
    },
    undefinedNames: tallyUndefinedNames(hosts, scan.agents),
    tallyRemoved(hostId, name): Usage {
      const host = hosts.find(({ id, events }) => (hostId === null ? events.has(name) : id === hostId));
      return (host?.tally ?? unmeasured)(host?.events.get(name) ?? [], null);
    },
    weeks: allWeeks(hosts, coverage, now),
    coveredDays: daysCovered(coverage, lastDays(90, now)),
    advice: stored.flatMap(({ host, status, advice }) =>
      advice && status === "missing" && fallsShort(host.id) ? advice : [],
    ),
  };
}

function tallyUndefinedNames(hosts: readonly Host[], agents: readonly Agent[]): Map<string, Usage> {
  const defined = new Set(agents.map((agent) => agent.name));
  const names = new Map<string, Usage>();
  for (const { label, events, tally } of hosts) {
    for (const [owner, owned] of events) {
      if (typeof owner !== "string") continue;
      const isAnotherHosts = defined.has(owner) || names.has(owner);
      names.set(isAnotherHosts ? `${owner} (${label})` : owner, tally(owned, null));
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
  const times = hosts.flatMap((host) => [...host.events.values()].flatMap(launchTimesIn));
  const first = times.reduce((least, at) => Math.min(least, at), coverage[0]?.from ?? Number.POSITIVE_INFINITY);
  if (!Number.isFinite(first)) return [];
  const count = Math.max(1, Math.ceil((now - first) / WEEK_MS));
  return withLaunches(emptyWeeks(Math.min(count, WEEKS_IN_YEAR), coverage, now), times, now);
}
