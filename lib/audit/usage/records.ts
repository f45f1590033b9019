import { projectAgents, usageSources } from "@/db/schema/usage";
import type { Agent, HostId } from "@/lib/model/agents/agent";
import { groupBy, memoize } from "@/lib/model/base/collections";
import type { Period, UsageSource } from "@/lib/model/usage";
import { coverageOf, unite } from "@/lib/usage/coverage";
import { loadEvents, type UsageEvent, withoutDoubles } from "@/lib/usage/events";
import { launchTimesOf } from "@/lib/usage/tally";
import type { Workspace } from "../context";
import { creditingOf, projectTest } from "./credit";
import { type SourcePlace, sourcePlacesOf } from "./sources";

export type StoredSource = SourcePlace & typeof usageSources.$inferSelect;

/** What one host's sources show, each event once. */
export interface HostRecords {
  sources: UsageSource[];
  coverage: Period[];
  /** By agent; or by name, where no agent in view owns them. */
  events: Map<Agent | string, UsageEvent[]>;
}

const NO_SUCH_FILE = "There is no such file. Check the path given with --usage.";
const NO_PROJECTS = "Its records name no project, so it cannot speak for this one. Name it with --usage to count them.";

const loadedEvents = memoize((_: Workspace) => new Map<number, { revision: number; events: UsageEvent[] }>());

/** Those that have been read, or are being read. */
export function storedSourcesOf(workspace: Workspace): StoredSource[] {
  const rows = workspace.db.select().from(usageSources).all();
  return sourcePlacesOf(workspace).flatMap((place) => {
    const row = rows.find(({ kind, path }) => kind === place.kind && path === place.path);
    return row ? { ...place, ...row } : [];
  });
}

function eventsIn(workspace: Workspace, { id, revision }: StoredSource): UsageEvent[] {
  const known = loadedEvents(workspace).get(id);
  if (known?.revision === revision) return known.events;
  const events = loadEvents(workspace.db, id);
  loadedEvents(workspace).set(id, { revision, events });
  return events;
}

export function hostRecordsOf(workspace: Workspace, host: HostId, stored: StoredSource[], now: number): HostRecords {
  const transcripts = stored.find((source) => source.kind === "transcripts");
  const launchTimes = transcripts ? launchTimesOf(eventsIn(workspace, transcripts)) : [];
  const views = stored.map((source) => viewOf(workspace, source, coverageOf(source, launchTimes, now)));

  const agents = workspace.scan.agents.filter((agent) => agent.host === host);
  const { resolve, ownerOf } = creditingOf(
    workspace,
    agents,
    host === "claude-code" ? projectAgentsOf(workspace) : new Map(),
  );
  return {
    sources: views.map((view) => view.source),
    coverage: unite(views.flatMap((view) => view.source.covers)),
    events: groupBy(withoutDoubles(views.map((view) => view.events.map(resolve))), ownerOf),
  };
}

/** A source, narrowed to the project where that is what is audited. */
function viewOf(
  workspace: Workspace,
  stored: StoredSource,
  covers: Period[],
): { source: UsageSource; events: UsageEvent[] } {
  const { kind, path, status, skippedLines, firstSkippedLine, isNamed } = stored;
  const all = eventsIn(workspace, stored);
  const message = status === "missing" && isNamed ? NO_SUCH_FILE : stored.message;
  const source = { kind, path, status, events: all.length, skippedLines, firstSkippedLine, message, covers };
  const { target } = workspace.scan;
  if (target.kind !== "project" || isNamed) return { source, events: all };

  if (all.length > 0 && all.every((event) => event.project === null))
    return { source: { ...source, events: 0, covers: [], message: message ?? NO_PROJECTS }, events: [] };
  const isInProject = projectTest(workspace, target.path);
  const events = all.filter((event) => event.project !== null && isInProject(event.project));
  return { source: { ...source, events: events.length }, events };
}

/** The names that each project defines for itself. */
export function projectAgentsOf({ db }: Workspace): Map<string, Set<string>> {
  const rows = db.select().from(projectAgents).all();
  return new Map(rows.map(({ project, names }) => [project, new Set(names)]));
}
