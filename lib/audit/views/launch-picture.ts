import { Graph, layout } from "@dagrejs/dagre";
import { labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { clip } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";
import type { LaunchPicture } from "@/lib/model/views/references";
import { agentsById } from "../context";

const MOST_AGENTS = 24;
const LABEL_LENGTH = 40;
/** Labels are drawn in a monospace of 12 px. */
const BOX = { character: 7.3, padding: 24, height: 30 };

interface Step {
  from: string;
  depth: number;
}

/**
 * The agents under an entry, the nearest first, each with its launchers one step nearer. Arrows back or across are
 * left out: in a team whose members all hand off to each other, they would hide the way in.
 */
export function traceLaunches(scan: Scan, entry: string): Map<string, Step[]> {
  const found = new Map<string, Step[]>();
  const queue = [{ from: entry, depth: 0, launches: scan.graph.launchesUnder(entry) }];
  for (const { from, depth, launches } of queue) {
    for (const id of unique(launches.map(({ agentId }) => agentId))) {
      const [agent, steps] = [agentsById(scan).get(id), found.get(id)];
      if (steps?.[0]?.depth === depth) steps.push({ from, depth });
      if (steps || !agent || agent.status === "shadowed") continue;
      found.set(id, [{ from, depth }]);
      queue.push({ from: id, depth: depth + 1, launches: scan.graph.launchesFrom(agent) });
    }
  }
  return found;
}

/** `focusId` and the way to it are drawn, however many agents are left out. */
export function drawLaunches(scan: Scan, entry: string, focusId?: string): LaunchPicture {
  const steps = traceLaunches(scan, entry);
  const shown = new Set([...steps.keys()].slice(0, MOST_AGENTS));
  for (let id = focusId; id !== undefined && steps.has(id); id = steps.get(id)?.[0]?.from) shown.add(id);
  const findLabel = (id: string): string => {
    const agent = agentsById(scan).get(id);
    return clip(agent ? labelOf(agent) : id, LABEL_LENGTH);
  };

  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 10, edgesep: 4, ranksep: 64, marginx: 4, marginy: 4 });
  const ids = [entry, ...shown];
  for (const id of ids)
    graph.setNode(id, { width: countColumns(findLabel(id)) * BOX.character + BOX.padding, height: BOX.height });
  for (const id of shown)
    for (const { from } of steps.get(id) ?? []) if (ids.includes(from)) graph.setEdge(from, id, {});
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  return {
    entry,
    width,
    height,
    nodes: ids.map((id) => {
      const box = graph.node(id);
      const corner = { x: box.x - box.width / 2, y: box.y - box.height / 2 };
      return {
        agentId: id === entry ? null : id,
        label: findLabel(id),
        width: box.width,
        height: box.height,
        ...corner,
      };
    }),
    edges: graph.edges().map(({ v, w }) => {
      const [from, to] = [graph.node(v), graph.node(w)];
      const start = { x: from.x + from.width / 2, y: from.y };
      return { from: v, to: w, start, end: { x: to.x - to.width / 2, y: to.y }, bendX: graph.edge(v, w).points[1].x };
    }),
    omitted: steps.size - shown.size,
  };
}

/** Chinese, Japanese and Korean characters are twice as wide. */
function countColumns(label: string): number {
  return label.length + (label.match(/[\u2e80-\ud7af]/g)?.length ?? 0);
}
