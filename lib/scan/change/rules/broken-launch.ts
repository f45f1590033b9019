import { type Agent, listingKey, listReadings } from "@/lib/model/agents/agent";
import { type Change, type ChangeReport, defineChangeRule, writeExample } from "../change";

const READER = writeExample("log-reader", "Finds the first error in a server log.");
const SCOUT = writeExample("scout", "Finds where a symbol is used.");
const COMMAND = 'Call the Agent tool with `subagent_type: "log-reader"`.\n';
const BEFORE = {
  "before/agents/log-reader.md": READER,
  "before/agents/scout.md": SCOUT,
  "before/commands/fix.md": COMMAND,
};

export const brokenLaunch = defineChangeRule({
  id: "broken-launch",
  severity: "blocking",
  summary: "An agent that something launches by name is gone, renamed or no longer loads",
  reason:
    "Nothing says so until the launch is tried. Then the host refuses it, or the model hands the work to some other agent.",
  cure: "Bring the agent back, or change the line that launches it.",
  examples: {
    failing: { ...BEFORE, "after/agents/scout.md": SCOUT, "after/commands/fix.md": COMMAND },
    passing: { ...BEFORE, "after/agents/scout.md": SCOUT, "after/commands/fix.md": "Read the log yourself.\n" },
  },
  check(change) {
    const answering = new Set(
      listReadings(change.after.scan.agents)
        .filter(isActive)
        .flatMap((agent) => [agent.name, ...agent.aliases].map((name) => spellCall(agent, name))),
    );
    return change.before.agents
      .filter(isActive)
      .map((old) => ({ old, moved: { ...old, path: change.renamed.get(old.path) ?? old.path } }))
      .filter(({ moved }) => !answering.has(spellCall(moved, moved.name)))
      .flatMap(({ old, moved }) => reportLaunches(old, moved, change));
  },
});

function isActive({ status, name }: Agent): boolean {
  return status === "active" && name !== null;
}

function spellCall(agent: Agent, name: string | null): string {
  return `${listingKey(agent)}\n${name}`;
}

function reportLaunches(old: Agent, moved: Agent, { after, counterparts, isExcluded }: Change): ChangeReport[] {
  const today = counterparts.get(old);
  return after.scan.graph
    .referencesTo(moved)
    .filter(({ kind, path }) => kind === "launch" && !isExcluded(path))
    .map((reference) => {
      const { path, line } = reference;
      // Tracing the entries searches every text for every agent, and a command or skill is its own nearest entry.
      const own = after.scan.companions.find((each) => each.path === path && ["command", "skill"].includes(each.kind));
      const launcher = own ? `/${own.name}` : (reference.listEntries()[0] ?? "This line");
      const message = `${launcher} launches ${old.name}, ${describeFate(today)}`;
      return { about: old, path, line, column: 1, message };
    });
}

function describeFate(today: Agent | undefined): string {
  if (!today) return "which this change removes.";
  return isActive(today)
    ? `which this change renames to ${today.name}.`
    : `which no longer loads. ${today.statusReason ?? ""}`.trim();
}
