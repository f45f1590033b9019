import { type Agent, isListed } from "@/lib/model/agents/agent";
import { DAY_MS, type Usage } from "@/lib/model/usage";
import type { Workspace } from "../context";
import { reportUsage } from "./report";

const WINDOW_DAYS = 90;

/** Returns a look-up of the days covered, for a listed agent that had no launch in them; for any other, null. */
export function prepareIdleDays(workspace: Workspace): (agent: Agent) => number | null {
  const { byAgent } = reportUsage(workspace);
  const since = workspace.now() - WINDOW_DAYS * DAY_MS;
  return (agent) => {
    const usage = byAgent.get(agent.id);
    if (!usage || !isListed(agent) || (usage.lastUsed ?? 0) >= since) return null;
    return countCoveredDays(usage) || null;
  };
}

export function countCoveredDays(usage: Usage | undefined): number {
  const count = usage?.windows[WINDOW_DAYS];
  return count?.kind === "at-least" ? WINDOW_DAYS : (count?.coveredDays ?? 0);
}
