import { type HostId, isListed, labelOf, listReadings, residentWords } from "@/lib/model/agents/agent";
import type { WordsPoint } from "@/lib/model/agents/residency";
import { groupBy, sumOf } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import { rootsInView, type Workspace } from "../context";
import { replayHistories } from "./series";

/** One scan records its roots one after the other. */
const SAME_MOMENT_MS = 1_000;

/**
 * A host's description words over time, across the roots in view, ending at the figure of the current scan.
 * The roots' own series do not add up to that: each counts an agent that another root shadows, and keeps those
 * that this scan does not look at.
 */
export function combineSeries(workspace: Workspace, host: HostId): WordsPoint[] {
  const { scan } = workspace;
  const agents = listReadings(scan.agents).filter((agent) => agent.host === host);
  const listed = agents.filter(isListed);
  const roots = rootsInView(scan);
  const winners = new Map(listed.map((agent) => [labelOf(agent), agent.root]));
  const contested = new Set(agents.filter(({ status }) => status === "shadowed").map(labelOf));
  const changes = replayHistories(workspace)
    .filter((history) => history.host === host)
    .flatMap(({ root, byName, outsideRoot }) =>
      [...byName]
        .filter(([name]) => scan.target.kind === "everywhere" || !outsideRoot.has(name))
        .flatMap(([name, points]) => {
          // Of namesakes, today's winner counts, or else the later root's, as a project's beats the user's.
          const rank = contested.has(name) && winners.get(name) === root ? roots.length : roots.indexOf(root);
          return points.map((point) => ({ ...point, name, rank }));
        }),
    )
    .sort((a, b) => a.at - b.at);

  const wordsByRank = new Map<string, Map<number, number>>();
  const countWords = (name: string): number =>
    [...(wordsByRank.get(name) ?? [])].filter(([, words]) => words > 0).sort(([a], [b]) => b - a)[0]?.[1] ?? 0;
  const points: WordsPoint[] = [];
  let moment = Number.NEGATIVE_INFINITY;
  const moments = groupBy(changes, ({ at }) => {
    if (at - moment >= SAME_MOMENT_MS) moment = at;
    return moment;
  });
  for (const [at, ofMoment] of moments) {
    const moved = [...groupBy(ofMoment, ({ name }) => name)]
      .map(([name, own]) => {
        const before = countWords(name);
        for (const { rank, words } of own) wordsByRank.set(name, (wordsByRank.get(name) ?? new Map()).set(rank, words));
        return { name, delta: countWords(name) - before };
      })
      .filter(({ delta }) => delta !== 0)
      .sort((a, b) => Math.abs(b.delta) - Math.abs(a.delta) || compareText(a.name, b.name));
    if (moved.length > 0)
      points.push({ at, words: (points.at(-1)?.words ?? 0) + sumOf(moved, ({ delta }) => delta), moved });
  }

  // A root's series also keeps an agent whose file could not be read.
  const [last, words] = [points.at(-1), residentWords(listed)];
  if (last?.words !== words && (last || listed.length > 0))
    points.push({ at: Math.max(workspace.now(), last?.at ?? 0), words, moved: [] });
  return points;
}
