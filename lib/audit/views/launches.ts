import { labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import { compareText } from "@/lib/model/base/text";
import type { Launch } from "@/lib/model/scanning/graph";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { Scan } from "@/lib/model/scanning/scan";
import type { FileView, LaunchesView } from "@/lib/model/views/references";
import { requireAgent, type Workspace } from "../context";
import { shownPath } from "../display";
import { scanOtherProjects } from "../other-projects";
import { showReference } from "../references";
import { drawLaunches, traceLaunches } from "./launch-picture";

const LINES_AROUND = 400;
const LINE_LENGTH = 4_000;

export function showLaunches(workspace: Workspace, launches: readonly Launch[]): LaunchesView["launches"] {
  return launches.flatMap(({ agentId, reference }) => {
    const agent = requireAgent(workspace.scan, agentId);
    if (agent.status === "shadowed") return [];
    return { agentId, name: labelOf(agent), reference: showReference(workspace, reference) };
  });
}

/** The entries that launch an agent, the largest first. */
export function listEntries(scan: Scan): LaunchesView["entries"] {
  const launches = scan.agents
    .flatMap((agent) => scan.graph.referencesTo(agent))
    .filter(({ kind }) => kind === "launch");
  return unique(launches.flatMap((launch) => launch.listEntries()))
    .map((entry) => ({ entry, agents: traceLaunches(scan, entry).size }))
    .filter(({ agents }) => agents > 0)
    .sort((a, b) => b.agents - a.agents || compareText(a.entry, b.entry));
}

/** Draws the entry that is asked for, or else the first. */
export function launchesView(workspace: Workspace, wanted: string | undefined): LaunchesView {
  const { scan } = workspace;
  const entries = listEntries(scan);
  const entry = (entries.find((each) => each.entry === wanted) ?? entries[0])?.entry;
  if (entry === undefined) return { entries, picture: null, launches: [] };
  return {
    entries,
    picture: drawLaunches(scan, entry),
    launches: showLaunches(workspace, scan.graph.launchesUnder(entry)),
  };
}

/** The lines around a reference. Only a file that was searched can be shown. */
export function fileView(workspace: Workspace, path: string, line: number): FileView {
  const { scan, scanner } = workspace;
  const findIn = ({ graph }: Scan): string[] =>
    graph.search.files.filter((each) => shownPath(workspace, each) === path);
  // A switch's impact has lines of other projects too.
  const found = findIn(scan)[0] ?? scanOtherProjects(workspace).flatMap(findIn)[0];
  const file = found === undefined ? null : scanner.context().disk.read(found, LIMITS.searchedFileBytes);
  if (!file?.ok) throw new StocktakeError("not-found", `${path} is not among the files of this scan.`);

  const all = file.text.replace(/\n$/, "").split("\n");
  const from = Math.max(0, Math.min(line, all.length) - 1 - LINES_AROUND);
  const [agent, ...others] = scan.agents.filter((each) => each.path === file.path && !each.isNote);
  return {
    path,
    agent: agent && others.length === 0 ? { id: agent.id, name: labelOf(agent) } : null,
    lines: all.slice(from, from + 2 * LINES_AROUND + 1).map((text, index) => ({
      line: from + index + 1,
      text: text.length > LINE_LENGTH ? `${text.slice(0, LINE_LENGTH)}…` : text,
    })),
    totalLines: all.length,
  };
}
