import { and, eq } from "drizzle-orm";
import { underLock } from "@/db/client";
import { residencyPoints } from "@/db/schema/residency";
import { type Agent, isListed, labelOf, listReadings } from "@/lib/model/agents/agent";
import { applyChanges, changesBetween, type Listing, type ResidencyChange } from "@/lib/model/agents/residency";
import { groupBy, unique } from "@/lib/model/base/collections";
import type { Scan } from "@/lib/model/scanning/scan";
import { agentsById, rootsInView, type Workspace } from "../context";

/** Adds a point to each series whose agents or words the latest scan found changed. */
export function recordResidency(workspace: Workspace): void {
  const { scan } = workspace;
  if (scan.target.kind === "file") return;
  const agentsByRoot = groupBy(listReadings(scan.agents), (agent) => agent.root);

  underLock(workspace.db, (tx) => {
    for (const root of rootsInView(workspace.scan)) {
      const rows = tx
        .select()
        .from(residencyPoints)
        .where(and(eq(residencyPoints.root, root), eq(residencyPoints.source, "scan")))
        .orderBy(residencyPoints.id)
        .all();
      const past = groupBy(rows, (row) => row.host);
      const present = groupBy(agentsByRoot.get(root) ?? [], (agent) => agent.host);

      for (const host of unique([...past.keys(), ...present.keys()])) {
        const before = applyChanges(new Map(), past.get(host)?.flatMap((row) => row.changes) ?? []);
        const after = new Map([...outOfSight(before, scan), ...buildListing(present.get(host) ?? [], scan)]);
        const changes = unique([
          ...changesBetween(before, after),
          ...(present.get(host)?.[0]?.group ? listHandedOn(before, after) : []),
        ]);
        if (changes.length > 0)
          tx.insert(residencyPoints).values({ root, host, source: "scan", at: workspace.now(), changes }).run();
      }
    }
  });
}

function buildListing(agents: readonly Agent[], scan: Scan): Listing {
  const listing: Listing = new Map();
  const winners = new Set(
    listReadings(scan.agents).flatMap(({ host, shadowedBy }) => (shadowedBy ? `${host} ${shadowedBy}` : [])),
  );
  for (const agent of agents) {
    // One that only another root shadows still counts, or the series would jump with the working directory.
    const winner = agentsById(scan).get(agent.shadowedBy ?? "");
    if (!isListed(agent) && (!winner || winner.root === agent.root)) continue;
    const label = labelOf(agent);
    const name = listing.has(label) && agent.localPrefixes ? `${label} (${agent.file})` : label;
    const isOutsideRoot = !agent.editable && (agent.scope === "plugin" || agent.scope === "managed");
    const precedence = isListed(agent) ? Number(winners.has(`${agent.host} ${agent.id}`)) : -1;
    listing.set(name, {
      name,
      words: agent.descWords,
      path: agent.path,
      ...(isOutsideRoot && { isOutsideRoot }),
      ...(precedence !== 0 && { precedence }),
    });
  }
  return listing;
}

/** Of namesakes in several files the first has the bare name, which passes to the next when that one goes. */
function listHandedOn(before: Listing, after: Listing): ResidencyChange[] {
  return [...after.values()].filter(({ name, path }) => before.has(name) && before.get(name)?.path !== path);
}

/** An agent that this scan could not have seen has not gone. */
function outOfSight(before: Listing, { target, unreadable, problems }: Scan): Listing {
  const unread = new Set([...unreadable, ...problems.filter((each) => each.unknownScope)].map((each) => each.path));
  const seesPlugins = target.kind === "everywhere" && !problems.some((problem) => problem.unknownScope === "plugin");
  return new Map(
    [...before].filter(([, { path, isOutsideRoot }]) => (isOutsideRoot && !seesPlugins) || unread.has(path ?? "")),
  );
}
