import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { HOSTS, hostWithId } from "@/lib/hosts/hosts";
import { hashText } from "@/lib/hosts/identity";
import { type Agent, type HostId, isListed, labelOf, listReadings } from "@/lib/model/agents/agent";
import type { ResidentItem } from "@/lib/model/agents/resident";
import { groupBy, memoize } from "@/lib/model/base/collections";
import type { InstalledPlugin, Switches } from "@/lib/model/scanning/host-switches";
import type { Scan } from "@/lib/model/scanning/scan";
import type { ScanContext } from "@/lib/model/scanning/scan-context";
import type { Workspace } from "../context";
import type { StoredSwitch } from "./records";

/** A plugin or an agent, with all that loads because of it. */
export type Subject = {
  /** Safe in a URL. */
  id: string;
  host: HostId;
  name: string;
  agents: Agent[];
  /** Its skills and commands. */
  items: ResidentItem[];
  /** Why it cannot be switched off. */
  whyFixed: string | null;
  /** Switching it off counts in other projects too, and for an agent's namesakes there. */
  reachesEveryProject: boolean;
  /** Its switch writes the user's settings, which those of the project in view beat. */
  isKeptOnHere: boolean;
} & (
  | { plugin: InstalledPlugin; agent: null; owner: null }
  /** `agent` is as this host reads the file, and `owner` as the host that it stands under does. */
  | { plugin: null; agent: Agent; owner: Agent }
);

const known = new WeakMap<Scan, Subject[]>();
const indexReadings = memoize(
  ({ agents }: Scan) => new Map(listReadings(agents).map((agent) => [`${agent.host} ${agent.id}`, agent])),
);

export function findSwitches(host: HostId): Switches | null {
  const { switches } = hostWithId(host);
  return "whyNone" in switches ? null : switches;
}

/** Every installed plugin, on or off, and every agent once for each host that lists it. */
export function listSubjects({ scan, scanner }: Pick<Workspace, "scan" | "scanner">): Subject[] {
  const listed = known.get(scan);
  if (listed) return listed;
  const context = scanner.context();
  const readings = scan.agents.flatMap((owner) => listReadings([owner]).map((agent) => ({ agent, owner })));
  const byHost = groupBy(readings, ({ agent }) => agent.host);

  const subjects = HOSTS.filter(({ id }) => byHost.has(id) || scan.residentByHost.has(id)).flatMap(({ id: host }) => [
    ...(findSwitches(host)?.plugins?.list(context) ?? []).map((plugin) => describePlugin(plugin, host, scan)),
    ...(byHost.get(host) ?? []).flatMap(({ agent, owner }) =>
      isListed(agent) ? describeAgent(agent, owner, context) : [],
    ),
  ]);
  known.set(scan, subjects);
  return subjects;
}

function describeAgent(agent: Agent, owner: Agent, context: ScanContext): Subject {
  const { host } = agent;
  // Asked from the agent's own folder, as when the switch is thrown.
  const { switches } = hostWithId(host);
  const own = "whyNone" in switches ? null : switches;
  return {
    // A host that borrows a file gives it its owner's id.
    id: agent === owner ? agent.id : hashText(`${host}\0${agent.id}`).slice(0, 16),
    host,
    name: labelOf(agent),
    agents: [agent],
    items: [],
    whyFixed: "whyNone" in switches ? switches.whyNone : switches.whyFixed(agent, context),
    reachesEveryProject: own?.reachesEveryProject?.(agent, context) ?? agent.scope !== "project",
    isKeptOnHere: own?.isKeptOn?.(agent, context) ?? false,
    plugin: null,
    agent,
    owner,
  };
}

function describePlugin(plugin: InstalledPlugin, host: HostId, scan: Scan): Subject {
  // Two marketplaces can each have a plugin of one name.
  const isIts = (each: Pick<Agent, "host" | "plugin" | "path">): boolean =>
    each.host === host && each.plugin === plugin.name && isInside(each.path, plugin.folder);
  return {
    id: hashText(`${host}\0${plugin.key}`).slice(0, 16),
    host,
    name: plugin.name,
    agents: scan.agents.filter(isIts),
    items: scan.resident.filter(isIts),
    whyFixed: plugin.isOn ? plugin.whyFixed : "It is already off.",
    reachesEveryProject: true,
    isKeptOnHere: plugin.isProjectsChoice && plugin.isEverywhere,
    plugin,
    agent: null,
    owner: null,
  };
}

export function findPluginSubject(subjects: readonly Subject[], agent: Agent): Subject | undefined {
  return agent.plugin === null ? undefined : subjects.find((each) => each.plugin && each.agents.includes(agent));
}

/** The agent of that id, as that host reads it. */
export function findReading(scan: Scan, host: HostId, id: string): Agent | undefined {
  return indexReadings(scan).get(`${host} ${id}`);
}

/** What a switch was thrown on, if that loads. An agent goes by its name, which a move keeps and a rule covers. */
export function findLoading({ target }: Scan, subjects: readonly Subject[], stored: StoredSwitch): Subject | undefined {
  // A monorepo's packages each have their own settings, so a namesake in another is another agent.
  const isCovered = ({ id, scope }: Agent): boolean =>
    target.kind === "everywhere" || scope !== "project" || id === stored.subject;
  return subjects.find(
    ({ host, name, plugin, agent }) =>
      host === stored.host &&
      (stored.kind.startsWith("plugin")
        ? plugin?.key === stored.subject && plugin.isOn
        : !plugin && name === stored.name && isCovered(agent)),
  );
}

/** The package of a monorepo that an agent belongs to, from the folder in view. */
export function findPackage({ scan, scanner }: Pick<Workspace, "scan" | "scanner">, agentId: string): string | null {
  const nested = scanner.context().nestedTargets?.get(agentId);
  return (nested && path.relative(scan.target.path, nested.path)) || null;
}
