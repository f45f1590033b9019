import path from "node:path";
import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { groupBy, memoize, unique, uniqueBy } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import { REFERENCE_KINDS, type Reference } from "@/lib/model/scanning/graph";
import { findAgentFolder } from "@/lib/model/scanning/host-profile";
import { LAUNCH_WORDING } from "@/lib/model/scanning/launch-wording";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Usage } from "@/lib/model/usage";
import type { Launcher, ReachView, SearchView, ShownReference } from "@/lib/model/views/references";
import { agentsById, type Workspace } from "./context";
import { shownPath } from "./display";
import { findReferencesElsewhere, listSearched, loadsEverywhere, scanElsewhere } from "./elsewhere";
import { reportUsage } from "./usage/report";

function nameWriter({ fromAgent }: Reference, scan: Scan): string | null {
  const writer = agentsById(scan).get(fromAgent ?? "");
  return writer ? labelOf(writer) : null;
}

export function showReference(workspace: Workspace, reference: Reference, scan: Scan = workspace.scan): ShownReference {
  const { kind, source, line, text } = reference;
  const entries = reference.listEntries();
  const fromName = nameWriter(reference, scan);
  const writer = agentsById(scan).get(reference.fromAgent ?? "");
  const wording = writer && hostWithId(writer.host).wording.launches;
  const isElsewhere = !listSearched(scan).has(reference.path);
  return {
    kind,
    source,
    path: shownPath(workspace, reference.path),
    line,
    text,
    entries,
    fromName,
    isElsewhere,
    wording,
  };
}

/** Here and in the other recorded projects, launches first. */
function gatherReferences(workspace: Workspace, agent: Agent): Reference[] {
  const references = [...workspace.scan.graph.referencesTo(agent), ...findReferencesElsewhere(workspace, agent)];
  return references.sort((a, b) => REFERENCE_KINDS.indexOf(a.kind) - REFERENCE_KINDS.indexOf(b.kind));
}

export function showReferences(workspace: Workspace, agent: Agent): ShownReference[] {
  return gatherReferences(workspace, agent).map((reference) => showReference(workspace, reference));
}

/** Where `showReferences` looks. */
export function showSearchFor(workspace: Workspace, agent: Agent): SearchView {
  if (agent.localPrefixes) return { files: 1, folders: [], outside: 1, leftOut: [] };
  return showSearches(workspace, [workspace.scan, ...(loadsEverywhere(agent) ? scanElsewhere(workspace) : [])]);
}

function liesIn(folders: readonly string[], file: string): boolean {
  return folders.some((folder) => file.startsWith(folder + path.sep));
}

/** A host's folder of agents is searched too, where no wider folder of its is. */
const listSearchedFolders = memoize(({ graph: { search }, agents }: Scan): string[] => {
  const beyond = agents.filter((agent) => !liesIn(search.folders, agent.path));
  return unique([
    ...search.folders,
    ...beyond.flatMap((agent) => findAgentFolder(hostWithId(agent.host).places, agent.path) ?? []),
  ]);
});

export function showSearches(workspace: Workspace, scans: readonly Scan[]): SearchView {
  const searches = scans.map(({ graph }) => graph.search);
  const leftOut = uniqueBy(
    searches.flatMap((search) => search.leftOut),
    (each) => each.path,
  );
  const files = unique(searches.flatMap((search) => search.files));
  const folders = unique(scans.flatMap(listSearchedFolders));
  return {
    files: files.length,
    folders: folders.map((folder) => shownPath(workspace, folder)),
    outside: files.filter((file) => !liesIn(folders, file)).length,
    leftOut: leftOut.map((each) => ({ ...each, path: shownPath(workspace, each.path) })),
  };
}

/** What a person types comes first, then files, then other agents. */
function listLaunchers(workspace: Workspace, references: readonly Reference[]): Launcher[] {
  const { scan } = workspace;
  const launchers = references
    .filter(({ kind }) => kind === "launch")
    .flatMap((reference) => {
      const place = { path: shownPath(workspace, reference.path), line: reference.line };
      const writer = nameWriter(reference, scan);
      if (writer !== null) return { rank: 2, label: writer, ...place };
      if (reference.listEntries().length === 0) return { rank: 1, label: path.basename(reference.path), ...place };
      return reference.listEntries().map((label) => ({ rank: 0, label, ...place }));
    })
    .sort((a, b) => a.rank - b.rank);
  return [...groupBy(launchers, ({ label }) => label).values()].flatMap((same) =>
    same.slice(0, 1).map(({ rank: _rank, ...launcher }) => launcher),
  );
}

export function describeUse(usage: Usage | undefined): string {
  const count = usage?.windows[90];
  const launches = (number: number): string => plural(number, "launch", "launches");
  if (count?.kind === "at-least") return `${launches(count.launches)} in 90 days`;
  if (count && count.coveredDays > 0) return `${launches(count.seen)} in ${plural(count.coveredDays, "day")}`;
  return usage?.seen ? `${launches(usage.seen)} on record` : "usage unmeasured";
}

export function showReach(workspace: Workspace, agent: Agent): ReachView {
  const references = gatherReferences(workspace, agent);
  return {
    launchers: listLaunchers(workspace, references),
    otherLines: references.filter(({ kind }) => kind !== "launch").length,
    use: describeUse(reportUsage(workspace).byAgent.get(agent.id)),
    wording: hostWithId(agent.host).wording.launches ?? LAUNCH_WORDING,
  };
}
