import { HOSTS } from "@/lib/hosts/hosts";
import { isListed, labelOf, listReadings, qualifyName, residentWords } from "@/lib/model/agents/agent";
import { groupBy, sumOf, unique } from "@/lib/model/base/collections";
import type { SwitchRecord } from "@/lib/model/changes/switch";
import type { Departure, Movement } from "@/lib/model/report/report";
import { removes } from "@/lib/model/reviews/verdict";
import { auditsInView } from "../audits";
import { agentsById, type Workspace } from "../context";
import { shownPath } from "../display";
import { nameHostsIn } from "../host-names";
import { newestByAgent, savedReviews } from "../review/stored";
import { listSwitchesMade } from "../switches/back";
import { listMoves, type Move, sumWordsMoved } from "./moves";
import { listRemovals } from "./removals";

/** Today's figures are the scan's, and the earlier ones are those less the moves on record since. */
export function measureMovement(
  workspace: Workspace,
  switches: SwitchRecord[] = listSwitchesMade(workspace),
): Movement {
  const { scan, options } = workspace;
  const since = findBeginning(workspace, switches);
  const removals = listRemovals(workspace);
  const listings: Movement["listings"] = [];
  // By file too, so that one which several hosts list counts once.
  const left = new Map<string, Movement["left"][number]>();
  const joined = new Map<string, string>();

  for (const { id: host, label } of HOSTS.filter(({ id }) => options.hosts?.includes(id) ?? true)) {
    const agents = listReadings(scan.agents).filter((agent) => agent.host === host);
    const moves = since === null ? [] : listMoves(workspace, host, since);
    const [listedIn, movedIn] = [
      groupBy(agents.filter(isListed), ({ group }) => group),
      groupBy(moves, ({ group }) => group),
    ];
    for (const group of unique([...listedIn.keys(), ...movedIn.keys()])) {
      const [listed, moved] = [listedIn.get(group) ?? [], movedIn.get(group) ?? []];
      const words = residentWords(listed);
      const gained = sumOf(moved, ({ before, after }) => Number(after !== null) - Number(before !== null));
      listings.push({
        label: group ? `${label}, ${group}` : label,
        agents: { before: listed.length - gained, after: listed.length },
        words: { before: words - sumWordsMoved(moved), after: words },
        tokens: sumOf(listed, ({ listingTokens }) => listingTokens),
      });
    }

    const explain = ({ name, group }: Move): Departure => {
      const shown = qualifyName(name, group);
      if (removals.some((each) => each.name === shown && (each.host ?? host) === host)) return "verdict";
      const isOff = agents.some((agent) => agent.status === "disabled" && labelOf(agent) === name);
      const isThrown = switches.some(
        (each) => each.isInForce && each.host === host && (name === each.name || name.startsWith(`${each.name}:`)),
      );
      return isOff || isThrown ? "switch" : "otherwise";
    };
    for (const move of moves) {
      const name = qualifyName(move.name, move.group);
      const key = `${move.file}\n${name}`;
      if (move.after === null && (left.get(key)?.how ?? "otherwise") === "otherwise")
        left.set(key, { name, how: explain(move) });
      if (move.before === null) joined.set(key, name);
    }
  }
  const replaced = listReplaced(workspace);
  for (const { file, name } of replaced) left.set(`${file}\n${name}`, { name, how: "verdict" });
  return {
    since,
    listings,
    left: [...left.values()],
    joined: [...joined.values()],
    replaced: replaced.map(({ file: _, ...each }) => each),
  };
}

/** Switches come before an audit and do not begin one, so those since the audit before count too, turned back or not. */
function findBeginning(workspace: Workspace, switches: readonly SwitchRecord[]): number | null {
  const [latest, previous] = auditsInView(workspace);
  const thrown = switches.filter(({ at }) => at > (previous?.closedAt ?? 0));
  const times = [...thrown.map(({ at }) => at), ...(latest ? [latest.startedAt] : [])];
  return times.length > 0 ? Math.min(...times) : null;
}

/** Agents that the latest audit removed, and whose name another file of that host now answers to. */
function listReplaced(workspace: Workspace): (Movement["replaced"][number] & { file: string })[] {
  const { db, scan } = workspace;
  const [latest] = auditsInView(workspace);
  const reviews = latest ? [...newestByAgent(savedReviews(db, { auditId: latest.id })).values()] : [];
  const listed = listReadings(scan.agents).filter((agent) => isListed(agent) && !agent.group);
  const present = agentsById(scan.withEveryHost());
  const nameHost = nameHostsIn(scan);
  return reviews
    .filter(({ agentId, action, content }) => action === "applied" && removes(content.verdict) && !present.has(agentId))
    .flatMap(({ host, name, path: file }) => {
      const heir = listed.find((agent) => agent.host === host && labelOf(agent) === name);
      return heir ? { name, file, hostLabel: nameHost(host), by: shownPath(workspace, heir.path) } : [];
    });
}
