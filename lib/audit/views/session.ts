import { HOSTS } from "@/lib/hosts/hosts";
import { type Agent, isListed, listReadings, type Scope } from "@/lib/model/agents/agent";
import type { ResidentItem } from "@/lib/model/agents/resident";
import { groupBy, sumOf } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Cost, CostSource, ResidentRow, SessionCost, SessionView } from "@/lib/model/views/session";
import type { Workspace } from "../context";
import { displayText, shownPath } from "../display";
import { reportSkillUsage } from "../usage/skills";

type Owned = Pick<Agent, "host" | "scope" | "plugin" | "group">;

const SCOPE_LABELS: Record<Scope, string> = {
  user: "Your own files",
  project: "This project",
  managed: "Your organisation",
  plugin: "Plugins",
};

function nameAnchor({ host, scope, plugin, group }: Owned): string {
  return `${host}-${group ?? (plugin ? `plugin-${plugin}` : scope)}`;
}

/** One for each host that has something to send, the heaviest first. No session pays for two hosts. */
export function measureSessions(workspace: Workspace): SessionCost[] {
  const { scan } = workspace;
  const { byPath } = reportSkillUsage(workspace);
  const isUsed = (path: string): boolean => (byPath.get(path)?.uses ?? 0) > 0;

  return HOSTS.flatMap(({ id: host, label, wording }): SessionCost[] => {
    const agents = listReadings(scan.agents).filter((agent) => agent.host === host && isListed(agent));
    const items = scan.resident.filter((item) => item.host === host);
    if (agents.length + items.length === 0) return [];
    const sources = listSources(agents, items);
    // Nothing pays for two groups, so the heaviest stands for the host.
    const heaviest = wording.group && sources.length > 1 ? sources[0] : undefined;
    return [
      {
        host,
        hostLabel: label,
        paidIn: heaviest ? `${wording.paidIn}, in the largest ${wording.group}` : wording.paidIn,
        ...(heaviest ? { cost: heaviest.cost, tokens: heaviest.tokens } : addUp(agents, items)),
        countsAgentsOnly: !scan.residentByHost.has(host),
        sources,
        budgets: scan.residentByHost.get(host)?.measureBudgets(isUsed) ?? [],
        notCounted: wording.group
          ? [`each ${wording.group}'s own instructions and actions`, "the host's own prompt"]
          : listNotCounted(scan, host, items),
      },
    ];
  }).sort((a, b) => b.tokens - a.tokens);
}

function addUp(agents: readonly Agent[], items: readonly ResidentItem[]): { cost: Cost; tokens: number } {
  const cost = {
    agents: sumOf(agents, (agent) => agent.listingTokens),
    skills: sumOf(items, (item) => (item.kind === "memory" ? 0 : item.tokens)),
    memory: sumOf(items, (item) => (item.kind === "memory" ? item.tokens : 0)),
  };
  return { cost, tokens: cost.agents + cost.skills + cost.memory };
}

function listSources(agents: readonly Agent[], items: readonly ResidentItem[]): CostSource[] {
  const [agentsIn, itemsIn] = [groupBy(agents, nameAnchor), groupBy(items, nameAnchor)];
  const owners = new Map([...agents, ...items].map((each): [string, Owned] => [nameAnchor(each), each]));
  return [...owners]
    .map(([anchor, { host, scope, plugin, group }]) => ({
      anchor,
      label: group ?? plugin ?? SCOPE_LABELS[scope],
      isPlugin: plugin !== null,
      ...addUp(agentsIn.get(anchor) ?? [], itemsIn.get(anchor) ?? []),
      agents: agentsIn.get(anchor)?.length ?? 0,
      agentsHref: `/agents?${new URLSearchParams({ host, ...(group ? { group } : plugin ? { plugin } : { scope }) })}`,
    }))
    .sort((a, b) => b.tokens - a.tokens);
}

function listNotCounted({ residentByHost, target }: Scan, host: string, items: readonly ResidentItem[]): string[] {
  const unread = items.filter((item) => item.isUnread).length;
  return [
    ...(unread > 0 ? [`${plural(unread, "file")} that could not be read`] : []),
    ...(target.kind === "everywhere" ? [] : ["whatever lies outside the audited folder"]),
    ...(residentByHost.get(host)?.notCounted ?? ["skills and memory files", "MCP tools", "the host's own prompt"]),
  ];
}

export function sessionView(workspace: Workspace): SessionView {
  const hosts = measureSessions(workspace);
  const { byPath, coveredDays } = reportSkillUsage(workspace);
  const budgets = hosts.flatMap(({ host, budgets }) =>
    budgets.map(({ window, dropped }) => ({ host, window, dropped: new Set(dropped) })),
  );

  function buildRow({ host, kind, name, path, sent, note, listingLine, tokens }: ResidentItem): ResidentRow {
    const usage = byPath.get(path);
    const projects = [...(usage?.byProject.keys() ?? [])].flatMap((each) => (each ? shownPath(workspace, each) : []));
    return {
      kind,
      name,
      path: shownPath(workspace, path),
      sent,
      note: note && displayText(workspace, note),
      listingLine,
      tokens,
      use: usage ? { uses: usage.uses, typed: usage.typed, projects } : null,
      droppedOn: budgets
        .filter((each) => sent && each.host === host && each.dropped.has(name))
        .map((each) => each.window),
    };
  }

  const items = workspace.scan.resident.toSorted((a, b) => b.tokens - a.tokens);
  const rows = [...groupBy(items, nameAnchor)].map(([anchor, group]) => [anchor, group.map(buildRow)]);
  return { hosts, rows: Object.fromEntries(rows), coveredDays };
}
