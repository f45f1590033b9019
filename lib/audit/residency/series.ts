import { and, eq, inArray, max } from "drizzle-orm";
import { residencyPoints } from "@/db/schema/residency";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import {
  applyChanges,
  changesBetween,
  type Listing,
  type ResidencyChange,
  type ResidencyPoint,
  type ResidencySeries,
} from "@/lib/model/agents/residency";
import { groupBy, sumOf } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import { rootsInView, type Workspace } from "../context";

type Row = typeof residencyPoints.$inferSelect;

export interface DescriptionPoint {
  at: number;
  /** 0 while the agent was not listed. */
  words: number;
}

export interface History extends ResidencySeries {
  byName: Map<string, DescriptionPoint[]>;
  /** The names that only a scan of every scope sees. */
  outsideRoot: Set<string>;
}

const replayed = new WeakMap<Workspace, { version: string; histories: History[] }>();

/** For the roots in view. */
export function residencySeries(workspace: Workspace): ResidencySeries[] {
  return replayHistories(workspace).map(({ root, host, points }) => ({ root, host, points }));
}

/** Oldest first, a point for each change. */
export function descriptionHistory(workspace: Workspace, agent: Agent): DescriptionPoint[] {
  return findPoints(replayHistories(workspace), agent);
}

/** When each agent was first listed. An editor that saves by renaming makes the file's own age useless. */
export function firstSeenTimes(workspace: Workspace): (agent: Agent) => number | undefined {
  const histories = replayHistories(workspace);
  return (agent) => findPoints(histories, agent)[0]?.at;
}

/** What the scans had a host listing at `time`, in the roots in view. A root that came later counts from its first. */
export function recallListings({ db, scan }: Workspace, host: string, time: number): ResidencyChange[] {
  const rows = db
    .select()
    .from(residencyPoints)
    .where(and(inArray(residencyPoints.root, rootsInView(scan)), eq(residencyPoints.source, "scan")))
    .orderBy(residencyPoints.id)
    .all();
  return [...groupBy(rows, (row) => row.root).values()].flatMap((ofRoot) => {
    const until = Math.max(time, ofRoot[0]?.at ?? time);
    const changes = ofRoot.filter((row) => row.host === host && row.at <= until).flatMap((row) => row.changes);
    return [...applyChanges(new Map(), changes).values()];
  });
}

/** Goes up with every point that is added. */
export function residencyVersion({ db }: Workspace): number {
  const newest = db
    .select({ id: max(residencyPoints.id) })
    .from(residencyPoints)
    .get();
  return newest?.id ?? 0;
}

function findPoints(histories: readonly History[], agent: Agent): DescriptionPoint[] {
  const history = histories.find(({ root, host }) => root === agent.root && host === agent.host);
  const name = labelOf(agent);
  return history?.byName.get(`${name} (${agent.file})`) ?? history?.byName.get(name) ?? [];
}

export function replayHistories(workspace: Workspace): History[] {
  const roots = rootsInView(workspace.scan);
  const version = JSON.stringify([roots, residencyVersion(workspace)]);
  const known = replayed.get(workspace);
  if (known?.version === version) return known.histories;

  const rows = workspace.db
    .select()
    .from(residencyPoints)
    .where(inArray(residencyPoints.root, roots))
    .orderBy(residencyPoints.id)
    .all();
  const histories = [...groupBy(rows, (row) => row.root)].flatMap(([root, ofRoot]) =>
    [...groupBy(ofRoot, (row) => row.host)].map(([host, own]) => ({ root, host, ...replay(joined(own)) })),
  );
  replayed.set(workspace, { version, histories });
  return histories;
}

/** Git tells of the time before the first scan. From then on the scans do, since they know what really loads. */
function joined(rows: readonly Row[]): Row[] {
  const [first, ...later] = rows.filter((row) => row.source === "scan");
  const commits = rows.filter((row) => row.source === "git" && (!first || row.at <= first.at));
  if (!first) return commits;
  const committed = applyChanges(
    new Map(),
    commits.flatMap((row) => row.changes),
  );
  return [
    ...commits,
    { ...first, changes: changesBetween(committed, applyChanges(new Map(), first.changes)) },
    ...later,
  ];
}

function replay(rows: readonly Row[]): Pick<History, "points" | "byName" | "outsideRoot"> {
  const listing: Listing = new Map();
  const byName = new Map<string, DescriptionPoint[]>();
  const points: ResidencyPoint[] = [];

  for (const { source, changes, at: recordedAt } of rows) {
    const last = points.at(-1);
    // Clocks are set back, and commits are not always dated in order.
    const at = Math.max(recordedAt, last?.at ?? recordedAt);
    const moved = changes
      .map(({ name, words }) => ({ name, delta: (words ?? 0) - (listing.get(name)?.words ?? 0) }))
      .sort((a, b) => Math.abs(b.delta) - Math.abs(a.delta) || compareText(a.name, b.name));
    applyChanges(listing, changes);
    points.push({
      at,
      words: (last?.words ?? 0) + sumOf(moved, ({ delta }) => delta),
      agents: listing.size,
      source,
      moved,
    });

    for (const { name, words } of changes) {
      const own = byName.get(name) ?? [];
      own.push({ at, words: words ?? 0 });
      byName.set(name, own);
    }
  }
  const outside = rows.flatMap(({ changes }) => changes).filter(({ isOutsideRoot }) => isOutsideRoot);
  return { points, byName, outsideRoot: new Set(outside.map(({ name }) => name)) };
}
