import { basename } from "node:path";
import { isInside } from "@/lib/documents/folders";
import { type Agent, isListed, labelOf } from "@/lib/model/agents/agent";
import { memoize, uniqueBy } from "@/lib/model/base/collections";
import type { Reference } from "@/lib/model/scanning/graph";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Workspace } from "./context";
import { scanOtherProjects } from "./other-projects";
import { reportUsage } from "./usage/report";

export function loadsEverywhere({ scope, isNote, localPrefixes }: Agent): boolean {
  return scope !== "project" && !isNote && !localPrefixes;
}

/** A report stands for as long as the scan and the records do, and so does the list of projects. */
const known = new WeakMap<object, Scan[]>();
export const listSearched = memoize(({ graph }: Scan) => new Set(graph.search.files));

/** What is the user's or a plugin's loads in every project, so the recorded ones are searched too. */
export function scanElsewhere(workspace: Workspace): Scan[] {
  const report = reportUsage(workspace);
  const scans = known.get(report) ?? scanAndSearch(workspace);
  known.set(report, scans);
  return scans;
}

function scanAndSearch(workspace: Workspace): Scan[] {
  const shared = workspace.scan.agents.filter(loadsEverywhere);
  const [first] = shared;
  const parts = workspace.scan.companions.filter(
    ({ scope, kind }) => scope === "plugin" && (kind === "skill" || kind === "command"),
  );
  if (!first && parts.length === 0) return [];
  const scans = scanOtherProjects(workspace);
  // Each new name has a graph search its files again, so it is first asked for all of them at once.
  const aliases = shared.flatMap((each) => [labelOf(each), ...each.aliases, basename(each.path, ".md")]);
  for (const { graph } of scans) {
    if (first) graph.referencesTo({ ...first, id: "", aliases });
    graph.referencesToParts("", parts);
  }
  return scans;
}

/** The lines of other projects that mean this agent. One with its own agent of that name means that. */
export function findReferencesElsewhere(workspace: Workspace, agent: Agent): Reference[] {
  if (!loadsEverywhere(agent)) return [];
  const isNamesake = (other: Agent): boolean =>
    isListed(other) && other.host === agent.host && other.name === agent.name;
  const searchedHere = listSearched(workspace.scan);
  const references = scanElsewhere(workspace)
    .filter(({ agents }) => !agents.some(isNamesake))
    .flatMap(({ graph, target }) =>
      graph.referencesTo(agent).filter(({ path }) => isInside(path, target.path) && !searchedHere.has(path)),
    );
  return uniqueBy(references, ({ path, line }) => `${line} ${path}`);
}
