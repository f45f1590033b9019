import type { Db } from "@/db/client";
import { usageSources } from "@/db/schema/usage";
import { type Agent, listReadings } from "@/lib/model/agents/agent";
import { groupBy, memoize } from "@/lib/model/base/collections";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Host } from "@/lib/model/scanning/host";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Period, UsageSource } from "@/lib/model/usage";
import { measureCoverage, unite } from "@/lib/usage/coverage";
import { loadEvents, type UsageEvent, withoutDoubles } from "@/lib/usage/events";
import { withoutRefused } from "@/lib/usage/refusals";
import { launchTimesIn } from "@/lib/usage/tally";
import { type ProjectTest, prepareCrediting, projectTest } from "./credit";
import { loadProjectAgents } from "./project-agents";
import type { Source } from "./sources";

export type StoredSource = Source & typeof usageSources.$inferSelect;

/** What one host's sources show, each event once. */
export interface HostRecords {
  sources: UsageSource[];
  coverage: Period[];
  /** By agent; or by name, where no agent in view owns them. */
  events: Map<Agent | string, UsageEvent[]>;
}

const NO_SUCH_FILE = "There is no such file. Check the path given with --usage.";
const NO_PROJECTS = "Its records name no project, so it cannot speak for this one. Name it with --usage to count them.";

const loadedEvents = memoize((_: Db) => new Map<number, { revision: number; events: UsageEvent[] }>());

/** Those that have been read, or are being read. */
export function loadSources(db: Db, sources: readonly Source[]): StoredSource[] {
  const rows = db.select().from(usageSources).all();
  return sources.flatMap((source) => {
    const row = rows.find(({ kind, path }) => kind === source.kind && path === source.path);
    return row ? { ...source, ...row } : [];
  });
}

function eventsIn(db: Db, { id, revision }: StoredSource): UsageEvent[] {
  const known = loadedEvents(db).get(id);
  if (known?.revision === revision) return known.events;
  const events = loadEvents(db, id);
  loadedEvents(db).set(id, { revision, events });
  return events;
}

export function gatherRecords(
  { db, scan, disk, now }: { db: Db; scan: Scan; disk: Disk; now: number },
  host: Host,
  stored: StoredSource[],
): HostRecords {
  const agents = listReadings(scan.agents).filter((agent) => agent.host === host.id);
  const { resolve, findOwner } = prepareCrediting(scan, disk, agents, loadProjectAgents(db, host));
  const complete = stored.flatMap((source) => (source.isComplete ? eventsIn(db, source) : []));
  const launchTimes = launchTimesIn(complete);
  const isInProject = scan.target.kind === "project" ? projectTest(disk, scan.target.path) : null;
  const views = stored.map((source) => {
    const events = eventsIn(db, source);
    const counted = source.isComplete ? events : withoutRefused(events, complete, resolve);
    return narrow(source, counted, measureCoverage(source, launchTimes, now, events), isInProject);
  });

  return {
    sources: views.map((view) => view.source),
    coverage: unite(views.flatMap((view) => view.source.covers)),
    events: groupBy(withoutDoubles(views.map((view) => view.events.map(resolve))), findOwner),
  };
}

/** Keeps what happened in the project, where one is audited. */
function narrow(
  stored: StoredSource,
  all: UsageEvent[],
  covers: Period[],
  isInProject: ProjectTest | null,
): { source: UsageSource; events: UsageEvent[] } {
  const { kind, label, path, status, skippedLines, firstSkippedLine, isNamed } = stored;
  const message = status === "missing" && isNamed ? NO_SUCH_FILE : stored.message;
  const source = { kind, label, path, status, events: all.length, skippedLines, firstSkippedLine, message, covers };
  if (!isInProject || isNamed) return { source, events: all };

  if (all.length > 0 && all.every((event) => event.project === null))
    return { source: { ...source, events: 0, covers: [], message: message ?? NO_PROJECTS }, events: [] };
  const events = all.filter((event) => event.project !== null && isInProject(event.project));
  return { source: { ...source, events: events.length }, events };
}
