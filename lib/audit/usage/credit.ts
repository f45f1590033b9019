import path from "node:path";
import { type Agent, type LoadStatus, SCOPES } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import type { UsageEvent } from "@/lib/usage/events";
import type { Workspace } from "../context";

/** Whether a record's project is `folder` or lies in it. */
export type ProjectTest = (project: string) => boolean;

export interface Crediting {
  /** The event under the name of the agent that it means. */
  resolve(event: UsageEvent): UsageEvent;
  /** The copy that was live where it happened; or the name to list it under, if that copy is not in view. */
  ownerOf(event: UsageEvent): Agent | string;
}

const STATUS_ORDER: readonly LoadStatus[] = ["active", "shadowed", "disabled", "not-loaded"];

export function projectTest(workspace: Workspace, folder: string): ProjectTest {
  const spellings = [folder, workspace.scanner.context().disk.realPath(folder)];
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
export function creditingOf(
  workspace: Workspace,
  agents: readonly Agent[],
  definedIn: ReadonlyMap<string, ReadonlySet<string>>,
): Crediting {
  const copies = groupBy(agents.toSorted(byPrecedence), (agent) => agent.name);
  const aliases = new Map(agents.flatMap(({ name, aliases }) => aliases.map((alias) => [alias, name] as const)));
  const bySpelling = groupBy(copies.keys(), (name) => foldSpelling(name ?? ""));
  const projectTests = new Map(
    workspace.scan.roots.map(({ path: root, base }) => [root, base && projectTest(workspace, base)]),
  );
  const isWholeMachine = ["everywhere", "config-root", "checkout"].includes(workspace.scan.target.kind);

  function wasLive(agent: Agent, { project, name }: UsageEvent): boolean {
    if (project === null || !isWholeMachine || agent.scope === "managed") return true;
    const isInItsProject = projectTests.get(agent.root);
    if (agent.scope === "project") return !isInItsProject || isInItsProject(project);
    return !definedIn.get(project)?.has(name);
  }

  return {
    resolve(event): UsageEvent {
      if (copies.has(event.name)) return event;
      const [alike, another] = event.kind === "failed" ? [] : (bySpelling.get(foldSpelling(event.name)) ?? []);
      const name = aliases.get(event.name) ?? (another === undefined ? alike : null);
      return name ? { ...event, name } : event;
    },
    ownerOf(event): Agent | string {
      const namesakes = copies.get(event.name);
      if (!namesakes) return event.name;
      return namesakes.find((agent) => wasLive(agent, event)) ?? `${event.name} (in other projects)`;
    },
  };
}

function byPrecedence(a: Agent, b: Agent): number {
  return (
    STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) || SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope)
  );
}

/** The host launches `code-reviewer` for `Code_Reviewer`, and a tool hook logs the name as it was typed. */
function foldSpelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
