import path from "node:path";
import { foldName } from "@/lib/analysis/sameness";
import { HOSTS } from "@/lib/hosts/hosts";
import { type Agent, bodyTextOf, labelOf } from "@/lib/model/agents/agent";
import { ASPECTS, type CopySet } from "@/lib/model/agents/copies";
import { memoize } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";
import { HOST_FOLDERS, isAlike } from "./compare";

/**
 * Agents of different hosts that go by one name. In one project, or all among the user's, that is enough, however far
 * they have drifted. Elsewhere they must also share their description or their instructions.
 */
export const findCopies = memoize((scan: Scan): CopySet[] => {
  if (scan.agents.every(({ host }) => host === scan.agents[0]?.host)) return [];
  const candidates = scan.agents.filter((agent) => !agent.isNote && !agent.localPrefixes).sort(compareRanks);
  const together = gather(
    candidates.map((agent) => [agent]),
    (a, b) => namePlace(a) === namePlace(b),
  );
  return gather(together, sharesText)
    .filter((agents) => agents.length > 1)
    .map((agents) => describeSet(agents.sort((a, b) => rankHost(a) - rankHost(b))))
    .sort((a, b) => compareText(a.name, b.name));
});

const indexCopies = memoize(
  (scan: Scan) => new Map(findCopies(scan).flatMap((set) => set.agents.map((agent) => [agent, set] as const))),
);

export function findCopySet(scan: Scan, agent: Agent): CopySet | undefined {
  return indexCopies(scan).get(agent);
}

export function listSiblings(scan: Scan, agent: Agent): Agent[] {
  return findCopySet(scan, agent)?.agents.filter((other) => other !== agent) ?? [];
}

/** Joins each group to the first earlier one that shares a name with it, and none of its hosts. */
function gather(groups: readonly Agent[][], belongs: (a: Agent, b: Agent) => boolean): Agent[][] {
  const byName = new Map<string, Set<Agent[]>>();
  return groups.filter((group) => {
    const names = group.flatMap(listNames);
    const home = names
      .flatMap((name) => [...(byName.get(name) ?? [])])
      .find(
        (others) =>
          others.every(({ host }) => group.every((agent) => agent.host !== host)) &&
          others.some((other) => group.some((agent) => belongs(agent, other))),
      );
    home?.push(...group);
    for (const name of names) byName.set(name, (byName.get(name) ?? new Set()).add(home ?? group));
    return !home;
  });
}

/** One host takes the name from a field, and another from the file. */
function listNames({ name, file, host }: Agent): string[] {
  const isConfig = HOSTS.some(({ id, places }) => id === host && places.configs?.names.includes(path.basename(file)));
  const stem = isConfig ? [] : [path.basename(file).replace(/(\.agent)?\.\w+$/, "")];
  return [...(name === null ? [] : [name.replace(/^.*:/, "")]), ...stem].map(foldName);
}

const namePlace = memoize(({ scope, plugin, path: file }: Agent): string => {
  if (scope !== "project") return `${scope}:${plugin}`;
  const folders = path.dirname(file).split(path.sep);
  const own = folders.findLastIndex((folder) => HOST_FOLDERS.includes(folder));
  return (own === -1 ? folders : folders.slice(0, own)).join(path.sep);
});

function sharesText(a: Agent, b: Agent): boolean {
  return (a.description !== "" && isAlike("description", a, b)) || (bodyTextOf(a) !== "" && isAlike("body", a, b));
}

function describeSet(agents: Agent[]): CopySet {
  const [name = ""] = agents.map(labelOf);
  const differs = ASPECTS.filter((aspect) => agents.some((a) => agents.some((b) => !isAlike(aspect, a, b))));
  return { name, agents, differs };
}

function rankHost({ host }: Agent): number {
  return HOSTS.findIndex(({ id }) => id === host);
}

/** Of a host's namesakes, the one in use is its copy. */
function compareRanks(a: Agent, b: Agent): number {
  return Number(b.status === "active") - Number(a.status === "active") || rankHost(a) - rankHost(b);
}
