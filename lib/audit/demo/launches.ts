import { ledgerTime } from "@/lib/model/ledger/ledger";
import { DAY_MS } from "@/lib/model/usage";

const LOGGED_DAYS = 125;

/** Launches on an average working day, and between how many days ago the agent was in use. */
const HABITS: [name: string, perDay: number, from: number, until: number][] = [
  ["code-reviewer", 1.6, LOGGED_DAYS, 0],
  ["pr-checker", 0.7, 52, 0],
  ["security-auditor", 0.25, LOGGED_DAYS, 0],
  ["test-writer", 0.5, 38, 0],
  ["commit-writer", 1.1, LOGGED_DAYS, 0],
  ["codebase-explorer", 0.9, LOGGED_DAYS, 45],
  ["Explore", 1.2, 50, 0],
  ["migration-planner", 0.12, LOGGED_DAYS, 0],
  ["query-tuner", 0.3, 80, 0],
  ["docs-editor", 0.2, LOGGED_DAYS, 0],
  ["api-designer", 0.1, 24, 0],
  ["dependency-auditor", 0.15, 16, 0],
  ["accessibility-checker", 0.2, 9, 0],
  ["incident-responder", 0.03, LOGGED_DAYS, 0],
  ["jenkins-doctor", 0.4, LOGGED_DAYS, 104],
  ["todo-finder", 0.15, LOGGED_DAYS, 98],
];

/** A usage log that ends today. It is the same on every run, but for the dates. */
export function usageLog(now: number): string {
  let seed = 7;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const launches: { at: number; agent: string }[] = [];
  for (let daysAgo = LOGGED_DAYS; daysAgo > 0; daysAgo--) {
    const pace = daysAgo % 7 < 5 ? 1 : 0.15;
    for (const [agent, perDay, from, until] of HABITS) {
      const count = daysAgo <= from && daysAgo > until ? Math.floor(perDay * pace + random()) : 0;
      for (let launch = 0; launch < count; launch++) launches.push({ at: now - (daysAgo - random()) * DAY_MS, agent });
    }
  }
  return launches
    .sort((a, b) => a.at - b.at)
    .map(({ at, agent }) => `${JSON.stringify({ ts: ledgerTime(at), event: "invoke", agent })}\n`)
    .join("");
}
