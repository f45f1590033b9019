import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, isListed, listReadings, residentWords } from "@/lib/model/agents/agent";
import { sumOf, unique } from "@/lib/model/base/collections";
import type { BeforeAfter, Outcome } from "@/lib/model/changes/decision";
import type { Scan } from "@/lib/model/scanning/scan";

/** No session pays for two hosts, so each has its own total: the agent's host, and any other that the change moves. */
export function compareTotals(
  before: Scan,
  after: Scan,
  agent: Agent,
): Pick<Outcome, "totalDescWords" | "totalTokens" | "totalsByHost"> {
  const [was, is] = [listReadings(before.agents), listReadings(after.agents)];
  // Nor does one pay for two groups.
  const isRival = (other: Agent): boolean => other.host !== agent.host || other.group === agent.group;
  const sum = (host: string, measure: (agents: Agent[]) => number = residentWords): BeforeAfter => ({
    before: measure(was.filter((each) => each.host === host && isRival(each))),
    after: measure(is.filter((each) => each.host === host && isRival(each))),
  });
  const hosts = unique([agent, ...was.filter(isListed), ...is.filter(isListed)].map(({ host }) => host));
  const totals = hosts.map((host) => ({
    label: (host === agent.host && agent.group) || hostWithId(host).label,
    ...sum(host),
  }));
  const shown = totals.filter((total, index) => index === 0 || total.before !== total.after);
  return {
    totalDescWords: sum(agent.host),
    totalTokens: sum(agent.host, (agents) => sumOf(agents, ({ listingTokens }) => listingTokens)),
    ...((hosts.length > 1 || agent.group !== undefined) && { totalsByHost: shown }),
  };
}
