import { type Agent, labelOf, listingKey } from "@/lib/model/agents/agent";
import { groupBy, memoize, unique } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { Hazard } from "@/lib/model/changes/hazard";
import type { Reference, ReferenceKind } from "@/lib/model/scanning/graph";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Workspace } from "../context";
import { findReferencesElsewhere, loadsEverywhere } from "../elsewhere";

/** An agent that a change takes away, with the lines that would go on naming it. */
export interface Dangling {
  agent: Agent;
  references: Reference[];
}

const MOST_SHOWN = 3;

const keyName = (agent: Agent): string => `${listingKey(agent)} ${agent.name}`;
const listAnswered = memoize(
  (scan: Scan) => new Set(scan.agents.filter(({ status }) => status === "active").map(keyName)),
);

/** The names that other projects can launch. What shadows one here does not do so there. */
const listAnsweredElsewhere = memoize((scan: Scan) => new Set(scan.agents.filter(answersElsewhere).map(keyName)));

function answersElsewhere(agent: Agent): boolean {
  return loadsEverywhere(agent) && (agent.status === "active" || agent.status === "shadowed");
}

/** `workspace` holds the scan before the change. */
export function findDangling(workspace: Workspace, after: Scan): Dangling[] {
  const elsewhere = workspace.scan.agents
    .filter((agent) => answersElsewhere(agent) && !listAnsweredElsewhere(after).has(keyName(agent)))
    .map((agent) => ({ agent, references: findReferencesElsewhere(workspace, agent) }));
  const byAgent = groupBy([...findDanglingHere(workspace.scan, after), ...elsewhere], ({ agent }) => agent);
  return Array.from(byAgent, ([agent, found]) => ({
    agent,
    references: found.flatMap(({ references }) => references),
  }));
}

function findDanglingHere(before: Scan, after: Scan): Dangling[] {
  const gone = before.agents.filter((agent) => agent.status === "active" && !listAnswered(after).has(keyName(agent)));
  if (gone.length === 0) return [];
  // What the change itself adds, such as a decision record, names the agent on purpose. So does a deny rule.
  const oldFiles = new Set(before.graph.search.files);
  return gone.map((agent) => {
    // In a file of several agents, the lines that were its own now hold its neighbours.
    const withoutText = { ...agent, excerpt: { ...agent.excerpt, path: "" }, body: [] };
    const references = after.graph
      .referencesTo(withoutText)
      .filter(({ path, fromAgent }) => oldFiles.has(path) && fromAgent !== agent.id)
      .filter(({ source, kind }) => source !== "settings" || kind !== "mention");
    return { agent, references };
  });
}

function listSome(items: readonly string[]): string {
  return items.slice(0, MOST_SHOWN).join(", ") + (items.length > MOST_SHOWN ? " and more" : "");
}

const listPlaces = (references: readonly Reference[]): string =>
  listSome(references.map(({ path, line }) => `${path}:${line}`));

const STILL: Record<ReferenceKind, [one: string, many: string]> = {
  launch: ["line still launches", "lines still launch"],
  mention: ["line still names", "lines still name"],
  possible: ["line may still mean", "lines may still mean"],
};

/** For the outcome, which must not come out empty while anything could break. */
export function describeDangling(dangling: readonly Dangling[], after: Scan): string[] {
  const lines = dangling.flatMap(({ agent, references }) =>
    [...groupBy(references, ({ kind }) => kind)].map(
      ([kind, ofKind]) => `${plural(ofKind.length, ...STILL[kind])} ${labelOf(agent)}: ${listPlaces(ofKind)}.`,
    ),
  );
  const unread = dangling.length > 0 ? after.graph.search.leftOut.map(({ path }) => path) : [];
  return unread.length > 0 ? [...lines, `Unknown for what could not be searched: ${listSome(unread)}.`] : lines;
}

export function listBrokenLaunches(workspace: Workspace, after: Scan): Hazard[] {
  return findDangling(workspace, after).flatMap(({ agent, references }) => {
    const launches = references.filter(({ kind }) => kind === "launch");
    if (launches.length === 0) return [];
    const entries = unique(launches.flatMap((launch) => (launch.fromAgent === null ? launch.listEntries() : [])));
    const broken = entries.length > 0 ? listSome(entries) : plural(launches.length, "launch", "launches");
    return `It breaks ${broken}: ${labelOf(agent)} is still launched at ${listPlaces(launches)}.`;
  });
}
