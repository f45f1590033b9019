import { type Agent, isListed } from "@/lib/model/agents/agent";
import { DAY_MS, type Usage } from "@/lib/model/usage";
import type { Workspace } from "../context";
import { reportUsage } from "./report";

const WINDOW_DAYS = 90;

/** The one meaning of idle: no use in the last 90 days, of which the records cover at least one. */
export function isIdle(
  { lastUsed, coveredDays }: { lastUsed: number | null; coveredDays: number },
  now: number,
): boolean {
  return coveredDays > 0 && (lastUsed ?? 0) < now - WINDOW_DAYS * DAY_MS;
}

/** Returns a look-up of the days covered, for a listed agent that had no launch in them; for any other, null. */
export function prepareIdleDays(workspace: Workspace): (agent: Agent) => number | null {
  const { byAgent } = reportUsage(workspace);
  const now = workspace.now();
  return (agent) => {
    const usage = byAgent.get(agent.id);
    if (!usage || !isListed(agent)) return null;
    const coveredDays = countCoveredDays(usage);
    return isIdle({ lastUsed: usage.lastUsed, coveredDays }, now) ? coveredDays : null;
  };
}

export function countCoveredDays(usage: Usage | undefined): number {
  const count = usage?.windows[WINDOW_DAYS];
  return count?.kind === "at-least" ? WINDOW_DAYS : (count?.coveredDays ?? 0);
}
