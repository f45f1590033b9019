import { estimateTokenCount } from "tokenx";
import { type HostId, listReadings } from "@/lib/model/agents/agent";
import { sumOf, unique } from "@/lib/model/base/collections";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Subject } from "./subjects";

type PathTest = (path: string) => boolean;

export interface Saving {
  /** On the largest model, where the least of the skill list is dropped. */
  tokens: number;
  agentTokens: number;
  /** The same on smaller models, where that differs. */
  onSmaller: { window: string; tokens: number }[];
}

/** What the host really sends of its skills, commands and memory on each size of model, the largest last. */
function measureSent(
  scan: Scan,
  host: HostId,
  isUsed: PathTest,
  isGone: PathTest = () => false,
): { window: string; tokens: number }[] {
  const items = scan.resident.filter((item) => item.host === host && !isGone(item.path));
  return (scan.residentByHost.get(host)?.measureBudgets(isUsed, isGone) ?? []).map(({ window, dropped }) => {
    const bare = new Set(dropped);
    const tokens = sumOf(items, ({ name, listingLine, tokens }) =>
      listingLine !== null && bare.has(name) ? estimateTokenCount(`- ${name}`) : tokens,
    );
    return { window, tokens };
  });
}

function subtract(
  agentTokens: number,
  before: ReturnType<typeof measureSent>,
  after: ReturnType<typeof measureSent>,
): Saving {
  const net = before.map(({ window, tokens }, index) => ({
    window,
    tokens: agentTokens + tokens - (after[index]?.tokens ?? 0),
  }));
  const tokens = net.at(-1)?.tokens ?? agentTokens;
  return { tokens, agentTokens, onSmaller: net.filter((each) => each.tokens !== tokens) };
}

/** Net: out of a skill list that is over its budget, a skill only makes room for another's description. */
export function measureWithout(scan: Scan, host: HostId, subjects: readonly Subject[], isUsed: PathTest): Saving {
  const agentTokens = sumOf(unique(subjects.flatMap(({ agents }) => agents)), ({ listingTokens }) => listingTokens);
  const gone = new Set(subjects.flatMap(({ items }) => items.map(({ path }) => path)));
  if (gone.size === 0) return subtract(agentTokens, [], []);
  const after = measureSent(scan, host, isUsed, (path) => gone.has(path));
  return subtract(agentTokens, measureSent(scan, host, isUsed), after);
}

/** What a session of the host pays less in `after`. */
export function measureBetween(before: Scan, after: Scan, host: HostId, isUsed: PathTest): Saving {
  const sumAgents = ({ agents }: Scan): number =>
    sumOf(listReadings(agents), (each) => (each.host === host ? each.listingTokens : 0));
  const agentTokens = sumAgents(before) - sumAgents(after);
  return subtract(agentTokens, measureSent(before, host, isUsed), measureSent(after, host, isUsed));
}
