import path from "node:path";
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
  ["infra-kit:plan-reader", 0.5, 45, 0],
  ["infra-kit:drift-finder", 0.4, 45, 0],
];

/** The same for skills and commands, of which only the transcripts know. */
const SKILL_HABITS: [name: string, perDay: number, how: Use["how"]][] = [
  ["ship", 0.8, "typed"],
  ["triage", 0.3, "called"],
  ["branch-flow:sync-branch", 1.4, "called"],
  ["branch-flow:start", 0.5, "typed"],
  ["infra-kit:preflight", 0.4, "typed"],
];

export interface Use {
  how: "launched" | "typed" | "called";
  name: string;
  at: number;
  project: string;
}

/** The oldest first, and ending today. They are the same on every run, but for the dates. */
export function inventUses(code: string, now: number): Use[] {
  let seed = 7;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const chooseProject = (name: string): string => {
    if (name === "docs-editor") return "handbook";
    return name.startsWith("infra-kit:") || random() < 0.3 ? "infra" : "shop";
  };
  const uses: Use[] = [];
  for (let daysAgo = LOGGED_DAYS; daysAgo > 0; daysAgo--) {
    const pace = daysAgo % 7 < 5 ? 1 : 0.15;
    const use = (name: string, perDay: number, how: Use["how"]): void => {
      for (let left = Math.floor(perDay * pace + random()); left > 0; left--) {
        const at = Math.floor(now - (daysAgo - random()) * DAY_MS);
        uses.push({ how, name, at, project: path.join(code, chooseProject(name)) });
      }
    };
    for (const [name, perDay, from, until] of HABITS)
      if (daysAgo <= from && daysAgo > until) use(name, perDay, "launched");
    for (const habit of SKILL_HABITS) use(...habit);
  }
  return uses.sort((a, b) => a.at - b.at);
}

export function formatUsageLog(uses: readonly Use[]): string {
  return uses
    .filter(({ how }) => how === "launched")
    .map(
      ({ at, name, project }) => `${JSON.stringify({ ts: ledgerTime(at), event: "invoke", agent: name, project })}\n`,
    )
    .join("");
}
