import path from "node:path";
import { hostWithId } from "@/lib/hosts/hosts";
import { type HostId, listReadings, qualifyName } from "@/lib/model/agents/agent";
import type { ResidencyChange } from "@/lib/model/agents/residency";
import { sumOf } from "@/lib/model/base/collections";
import type { Workspace } from "../context";
import { recallListings } from "../residency/series";

/** An agent whose words in a listing are not what they were. Null is not listed. */
export interface Move {
  name: string;
  file: string;
  group: string | undefined;
  before: number | null;
  after: number | null;
}

export function listMoves(workspace: Workspace, host: HostId, since: number): Move[] {
  const { agents, target } = workspace.scan;
  const isGrouped = hostWithId(host).wording.group !== undefined;
  const groups = new Map(
    listReadings(agents).flatMap((agent) => (agent.host === host ? [[agent.path, agent.group]] : [])),
  );
  const moves = new Map<string, Move>();
  function note(
    side: "before" | "after",
    { name: recorded, words, path: file = "", isOutsideRoot }: ResidencyChange,
  ): void {
    if (isOutsideRoot && target.kind !== "everywhere") return;
    // The series tells namesakes apart by their file, in brackets.
    const name = isGrouped ? recorded.replace(/ \(.*\)$/, "") : recorded;
    const group = isGrouped ? (groups.get(file) ?? path.parse(file).name) : undefined;
    const key = qualifyName(name, group);
    moves.set(key, { name, file, group, before: null, after: null, ...moves.get(key), [side]: words });
  }
  // Each root's series keeps an agent that another root shadows, so the winner is noted last.
  const recall = (time: number): ResidencyChange[] =>
    recallListings(workspace, host, time).sort((a, b) => (a.precedence ?? 0) - (b.precedence ?? 0));
  for (const listed of recall(since)) note("before", listed);
  for (const listed of recall(Infinity)) note("after", listed);
  return [...moves.values()].filter(({ before, after }) => before !== after);
}

export function sumWordsMoved(moves: readonly Move[]): number {
  return sumOf(moves, ({ before, after }) => (after ?? 0) - (before ?? 0));
}
