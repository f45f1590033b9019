import path from "node:path";
import { type Agent, type LoadStatus, SCOPES } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";
import type { UsageEvent } from "@/lib/usage/events";
import type { ProjectAgents } from "./project-agents";

/** Whether a record's project is `folder` or lies in it. */
export type ProjectTest = (project: string) => boolean;

export interface Crediting {
  /** The event under the name of the agent that it means. */
  resolve(event: UsageEvent): UsageEvent;
  /** The copy that was live where it happened; or the name to list it under, if that copy is not in view. */
  findOwner(event: UsageEvent): Agent | string;
}

const STATUS_ORDER: readonly LoadStatus[] = ["active", "shadowed", "disabled", "not-loaded"];

export function projectTest(disk: Disk, folder: string): ProjectTest {
  const spellings = [folder, disk.realPath(folder)];
  const known = new Map<string, boolean>();
  const test = (project: string): boolean =>
    spellings.some((spelling) => {
      // Some loggers write only the folder's name.
      if (!path.isAbsolute(project)) return project === path.basename(spelling);
      const relative = path.relative(spelling, project);
      return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
    });
  return (project) => {
    const answer = known.get(project) ?? test(project);
    known.set(project, answer);
    return answer;
  };
}

/** `agents` are one host's. `definedIn` has the names that projects out of view define for themselves. */
export function prepareCrediting(
  { roots, target }: Scan,
  disk: Disk,
  agents: readonly Agent[],
  definedIn: ProjectAgents,
): Crediting {
  const copies = groupBy(agents.toSorted(byPrecedence), (agent) => agent.name);
  const aliases = new Map(agents.flatMap(({ name, aliases }) => aliases.map((alias) => [alias, name] as const)));
  const bySpelling = groupBy(copies.keys(), (name) => foldSpelling(name ?? ""));
  const projectTests = new Map(roots.map(({ path: root, base }) => [root, base && projectTest(disk, base)]));
  const isWholeMachine = ["everywhere", "config-root", "checkout"].includes(target.kind);

  function wasLive(agent: Agent, { project, name }: UsageEvent): boolean {
    if (project === null || !isWholeMachine || agent.scope === "managed") return true;
    const isInItsProject = projectTests.get(agent.root);
    if (agent.scope === "project") return !isInItsProject || isInItsProject(project);
    return !definedIn(project)?.includes(name);
  }

  return {
    resolve(event): UsageEvent {
      if (copies.has(event.name)) return event;
      const [alike, another] = event.kind === "failed" ? [] : (bySpelling.get(foldSpelling(event.name)) ?? []);
      const name = aliases.get(event.name) ?? (another === undefined ? alike : null);
      return name ? { ...event, name } : event;
    },
    findOwner(event): Agent | string {
      const namesakes = copies.get(event.name);
      if (!namesakes) return event.name;
      return namesakes.find((agent) => wasLive(agent, event)) ?? nameElsewhere(event.name);
    },
  };
}

/** What the launches of other projects' own agents of this name are listed under. */
export function nameElsewhere(name: string): string {
  return `${name} (in other projects)`;
}

function byPrecedence(a: Agent, b: Agent): number {
  return (
    STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) || SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope)
  );
}

/** A record may have the name as it was typed, `Code_Reviewer`, where `code-reviewer` was launched. */
function foldSpelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
