import { isInside } from "@/lib/documents/folders";
import { HOSTS, hostWithId } from "@/lib/hosts/hosts";
import { hashText } from "@/lib/hosts/identity";
import { type Agent, type HostId, isListed, labelOf } from "@/lib/model/agents/agent";
import type { ResidentItem } from "@/lib/model/agents/resident";
import { groupBy } from "@/lib/model/base/collections";
import type { InstalledPlugin, Switches } from "@/lib/model/scanning/host-switches";
import type { Scan } from "@/lib/model/scanning/scan";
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
} & ({ plugin: InstalledPlugin; agent: null } | { plugin: null; agent: Agent });

const known = new WeakMap<Scan, Subject[]>();

export function findSwitches(host: HostId): Switches | null {
  const { switches } = hostWithId(host);
  return "whyNone" in switches ? null : switches;
}

/** Every installed plugin, on or off, and every listed agent. */
export function listSubjects({ scan, scanner }: Pick<Workspace, "scan" | "scanner">): Subject[] {
  const listed = known.get(scan);
  if (listed) return listed;
  const context = scanner.context();
  const byHost = groupBy(scan.agents, ({ host }) => host);

  const subjects = HOSTS.filter(({ id }) => byHost.has(id) || scan.residentByHost.has(id)).flatMap(
    ({ id: host }): Subject[] => {
      // Asked from the agent's own folder, as when the switch is thrown.
      const { switches } = hostWithId(host);
      const agents = byHost.get(host) ?? [];
      const plugins = "whyNone" in switches ? [] : (switches.plugins?.list(context) ?? []);
      return [
        ...plugins.map((plugin) => describePlugin(plugin, host, scan)),
        ...agents.filter(isListed).map((agent) => {
          const whyFixed = "whyNone" in switches ? switches.whyNone : switches.whyFixed(agent, context);
          return {
            id: agent.id,
            host,
            name: labelOf(agent),
            agents: [agent],
            items: [],
            whyFixed,
            plugin: null,
            agent,
          };
        }),
      ];
    },
  );
  known.set(scan, subjects);
  return subjects;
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
    plugin,
    agent: null,
  };
}

export function findPluginSubject(subjects: readonly Subject[], agent: Agent): Subject | undefined {
  return agent.plugin === null ? undefined : subjects.find((each) => each.plugin && each.agents.includes(agent));
}

/** What a switch was thrown on, if that loads. An agent goes by its name, which a move keeps and a rule covers. */
export function findLoading(subjects: readonly Subject[], stored: StoredSwitch): Subject | undefined {
  return subjects.find(
    ({ host, name, plugin }) =>
      host === stored.host &&
      (stored.kind.startsWith("plugin")
        ? plugin?.key === stored.subject && plugin.isOn
        : !plugin && name === stored.name),
  );
}
