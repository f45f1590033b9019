import path from "node:path";
import { HOSTS } from "@/lib/hosts/hosts";
import { type Agent, isListed, labelOf, listReadings, qualifyName, residentWords } from "@/lib/model/agents/agent";
import type { ResidencyChange } from "@/lib/model/agents/residency";
import { groupBy, sumOf, unique } from "@/lib/model/base/collections";
import type { SwitchRecord } from "@/lib/model/changes/switch";
import type { Departure, Movement } from "@/lib/model/report/report";
import { auditsInView } from "../audits";
import type { Workspace } from "../context";
import { recallListings } from "../residency/series";
import { listSwitchesMade } from "../switches/back";
import { listRemovals } from "./removals";

/** An agent whose words in a listing are not what they were. Null is not listed. */
interface Move {
  name: string;
  file: string;
  group: string | undefined;
  before: number | null;
  after: number | null;
}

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

  for (const { id: host, label, wording } of HOSTS.filter(({ id }) => options.hosts?.includes(id) ?? true)) {
    const agents = listReadings(scan.agents).filter((agent) => agent.host === host);
    const moves = since === null ? [] : listMoves(workspace, host, since, wording.group ? agents : null);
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
        words: { before: words - sumOf(moved, ({ before, after }) => (after ?? 0) - (before ?? 0)), after: words },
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
  return { since, listings, left: [...left.values()], joined: [...joined.values()] };
}

/** Switches come before an audit and do not begin one, so those since the audit before count too. */
function findBeginning(workspace: Workspace, switches: readonly SwitchRecord[]): number | null {
  const [latest, previous] = auditsInView(workspace);
  const thrown = switches.filter(({ isInForce, at }) => isInForce && at > (previous?.closedAt ?? 0));
  const times = [...thrown.map(({ at }) => at), ...(latest ? [latest.startedAt] : [])];
  return times.length > 0 ? Math.min(...times) : null;
}

/** `grouped` holds the host's agents where each file is a listing of its own. */
function listMoves(workspace: Workspace, host: string, since: number, grouped: readonly Agent[] | null): Move[] {
  const groups = new Map(grouped?.map((agent) => [agent.path, agent.group]));
  const seesPlugins = workspace.scan.target.kind === "everywhere";
  const moves = new Map<string, Move>();
  function note(
    side: "before" | "after",
    { name: recorded, words, path: file = "", isOutsideRoot }: ResidencyChange,
  ): void {
    if (isOutsideRoot && !seesPlugins) return;
    // The series tells namesakes apart by their file, in brackets.
    const name = grouped ? recorded.replace(/ \(.*\)$/, "") : recorded;
    const group = grouped ? (groups.get(file) ?? path.parse(file).name) : undefined;
    const key = qualifyName(name, group);
    moves.set(key, { name, file, group, before: null, after: null, ...moves.get(key), [side]: words });
  }
  for (const listed of recallListings(workspace, host, since)) note("before", listed);
  for (const listed of recallListings(workspace, host, Infinity)) note("after", listed);
  return [...moves.values()].filter(({ before, after }) => before !== after);
}
