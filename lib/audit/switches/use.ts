import path from "node:path";
import { foldersUpFrom } from "@/lib/documents/folders";
import { listReadings } from "@/lib/model/agents/agent";
import { groupBy, sumOf, unique } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { Usage } from "@/lib/model/usage";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import { nameElsewhere } from "../usage/credit";
import { countCoveredDays, isIdle } from "../usage/idle";
import { listRecordedProjects } from "../usage/projects";
import { reportUsage } from "../usage/report";
import { reportSkillUsage } from "../usage/skills";
import type { Subject } from "./subjects";

export interface Use {
  /** All on record: launches, sessions run as the agent, and uses of skills and commands. */
  count: number;
  /** Of the host's other agents of that name, which a rule by name would stop too. */
  ofNamesakes: number;
  /** Some of that is of a file in view, and not of another project's own. */
  hasNamesakeInView: boolean;
  lastUsed: number | null;
  /** Null stands for a record that names no project, or one that is gone. */
  byProject: ReadonlyMap<string | null, number>;
  /** The days that the records cover for all of its parts. With none, no count of zero means anything. */
  coveredDays: number;
  /** Of all of its parts, and of those namesakes. */
  isIdle: boolean;
}

export interface UseRecords {
  /** The projects that the records name, the latest first. */
  projects: string[];
  measure(subject: Subject): Use;
  isSkillUsed(path: string): boolean;
}

export function readUse(workspace: Workspace): UseRecords {
  const launches = reportUsage(workspace);
  const skills = reportSkillUsage(workspace);
  const findProject = createProjectFinder(workspace);
  const countUses = (usage: Usage): number => usage.seen + usage.mainSessions;

  const byName = groupBy(listReadings(workspace.scan.agents), ({ name }) => name);

  function tallyNamesakes({ agent, reachesEveryProject }: Subject): Record<"inView" | "elsewhere", Usage[]> {
    if (!agent?.name || !reachesEveryProject) return { inView: [], elsewhere: [] };
    const others = byName.get(agent.name)?.filter((each) => each !== agent && each.host === agent.host) ?? [];
    return {
      inView: others.map(launches.tallyReading),
      elsewhere: [launches.tallyRemoved(agent.host, nameElsewhere(agent.name))],
    };
  }

  function measure(subject: Subject): Use {
    const { agents, items } = subject;
    const ofAgents = agents.map(launches.tallyReading);
    const ofItems = items.flatMap((item) => skills.byPath.get(item.path) ?? []);
    const byProject = new Map<string | null, number>();
    const places = [...agents.map(launches.countByProject), ...ofItems.map((each) => each.byProject)];
    for (const [folder, count] of places.flatMap((each) => [...each])) {
      const project = findProject(folder);
      byProject.set(project, (byProject.get(project) ?? 0) + count);
    }
    const windows = [...ofAgents.map(countCoveredDays), ...(items.length > 0 ? [skills.coveredDays] : [])];
    const times = [...ofAgents, ...ofItems].flatMap(({ lastUsed }) => lastUsed ?? []);
    const { inView, elsewhere } = tallyNamesakes(subject);
    const ofNamesakes = [...inView, ...elsewhere];
    const coveredDays = windows.length > 0 ? Math.min(...windows) : 0;
    const now = workspace.now();
    // A use without a date may have been today.
    const isUndated = ofItems.some(({ uses, lastUsed }) => uses > 0 && lastUsed === null);
    const latest = isUndated ? now : Math.max(0, ...times, ...ofNamesakes.map(({ lastUsed }) => lastUsed ?? 0));
    return {
      count: sumOf(ofAgents, countUses) + sumOf(ofItems, ({ uses }) => uses),
      ofNamesakes: sumOf(ofNamesakes, countUses),
      hasNamesakeInView: sumOf(inView, countUses) > 0,
      lastUsed: times.length > 0 ? Math.max(...times) : null,
      byProject,
      coveredDays,
      isIdle: isIdle({ lastUsed: latest, coveredDays }, now),
    };
  }

  return {
    projects: unique(listRecordedProjects(workspace).flatMap((each) => findProject(each.path) ?? [])),
    measure,
    isSkillUsed: (file) => (skills.byPath.get(file)?.uses ?? 0) > 0,
  };
}

/** A session that was started in a subfolder belongs to its repository. The home is no project. */
export function createProjectFinder({ scanner, environment }: Workspace): (folder: string | null) => string | null {
  const { disk } = scanner.context();
  const home = environment.home && disk.realPath(environment.home);
  const found = new Map<string, string | null>();
  function find(folder: string): string | null {
    if (!path.isAbsolute(folder) || disk.kindOf(folder) !== "folder") return null;
    const upwards = foldersUpFrom(disk.realPath(folder));
    const belowHome = home && upwards.includes(home) ? upwards.slice(0, upwards.indexOf(home)) : upwards;
    return belowHome.find((each) => disk.kindOf(path.join(each, ".git")) !== null) ?? belowHome[0] ?? null;
  }
  return (folder) => {
    if (folder !== null && !found.has(folder)) found.set(folder, find(folder));
    return folder === null ? null : (found.get(folder) ?? null);
  };
}

/** The project that has all of its uses, if one has. */
export function findOnlyProject({ byProject }: Use): string | null {
  const [only, another] = byProject.keys();
  return another === undefined ? (only ?? null) : null;
}

export function describeWindow(days: number): string {
  return `the ${days === 1 ? "one day" : `${days} days`} covered`;
}

/** A fact with its window, and never a verdict. */
export function describeUse(workspace: Workspace, use: Use): string {
  const { count, coveredDays, byProject } = use;
  if (count === 0) return coveredDays > 0 ? `No use in ${describeWindow(coveredDays)}` : "Its use is not measured";
  if (use.isIdle) return `No use in ${describeWindow(coveredDays)}, and ${plural(count, "use")} before them`;
  const only = findOnlyProject(use);
  const projects = [...byProject.keys()].filter((project) => project !== null).length;
  const spread = projects > 1 ? `, in ${projects} projects` : "";
  return `${plural(count, "use")} on record${only ? `, ${count > 1 ? "all " : ""}in ${shownPath(workspace, only)}` : spread}`;
}
