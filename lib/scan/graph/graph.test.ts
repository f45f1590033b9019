import path from "node:path";
import { describe, expect, it } from "vitest";
import { LIMITS } from "@/lib/model/scanning/limits";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { evidenceJson } from "../evidence";
import { createScanner } from "../scanner";

const [USER, PROJECT] = ["home/.claude", "project/.claude"];
const CALL = 'Task(subagent_type="planner")\n';
const PLANNER = { [`${PROJECT}/agents/planner.md`]: agentFile("planner", "Plans.", "You are the planner agent.") };

function scanned(files, options) {
  const box = sandbox(files);
  const scan = scanOf(box, options);
  const show = ({ kind, path: file, line, listEntries }) =>
    [kind, `${path.relative(box.root, file).replaceAll(path.sep, "/")}:${line}`, ...listEntries()].join(" ");
  const named = (name, status = "active") => scan.agents.find((each) => each.name === name && each.status === status);
  return { box, scan, named, show, list: (...which) => scan.graph.referencesTo(named(...which)).map(show) };
}

describe("what is searched", () => {
  it("is every kind of file in every scope, but not the agent's own, a transcript or the ledger", () => {
    const { list } = scanned({
      ...PLANNER,
      [`${USER}/skills/ship/SKILL.md`]: "---\ndescription: Ships.\nagent: planner\n---\nAny planner will do.\n",
      [`${USER}/skills/ship/scripts/run.py`]: 'run(subagent_type="planner")\n',
      [`${USER}/hooks/log.sh`]: '[ "$type" = "planner" ]\n',
      [`${USER}/rules/work.md`]: "\uFEFF\r\nStart `planner`.\r\n",
      [`${USER}/projects/x/session.jsonl`]: CALL,
      [`${USER}/projects/x/memory.md`]: CALL,
      [`${PROJECT}/stocktake/results.json`]: '{ "agents": { "planner": {} } }',
      [`${PROJECT}/worktrees/copy/CLAUDE.md`]: CALL,
      [`${PROJECT}/agents/lead.md`]: agentFile("lead", "For plans, use the planner agent.", "Hand off to planner."),
      [`${PROJECT}/agents/README.md`]: "Use the planner agent.\n",
      [`${PROJECT}/notes/old.md`]: "Use the planner agent.\n",
      [`${PROJECT}/settings.json`]: '{\n"agent": "planner",\n"permissions": { "ask": ["Agent(planner)"] }\n}',
      "project/CLAUDE.md": "The planner subagent is slow.\n",
    });
    expect(list("planner")).toEqual([
      `launch ${USER}/rules/work.md:2`,
      `launch ${USER}/skills/ship/SKILL.md:3 /ship`,
      `launch ${USER}/skills/ship/scripts/run.py:1 /ship`,
      `launch ${PROJECT}/agents/lead.md:6`,
      `launch ${PROJECT}/settings.json:2`,
      `mention ${USER}/hooks/log.sh:1`,
      `mention ${PROJECT}/agents/README.md:1`,
      `mention ${PROJECT}/agents/lead.md:3`,
      `mention ${PROJECT}/notes/old.md:1`,
      `mention ${PROJECT}/settings.json:3`,
      "mention project/CLAUDE.md:1",
      `possible ${USER}/skills/ship/SKILL.md:5 /ship`,
    ]);
  });

  it("follows includes, paths and launches from each entry, through loops", () => {
    const { list, scan, named } = scanned({
      ...PLANNER,
      [`${PROJECT}/agents/lead.md`]: agentFile("lead", "Leads.", "Follow `docs/steps.md`."),
      [`${PROJECT}/commands/kit/plan.md`]: "@~/.claude/kit/a.md\n",
      [`${PROJECT}/commands/go.md`]: "Spawn the lead agent.\n",
      [`${PROJECT}/kit/a.md`]: "See [more](../../docs/steps.md).\n",
      "project/docs/steps.md": "Back to $CLAUDE_PROJECT_DIR/.claude/kit/a.md.\nUse the planner agent.\n",
      "project/docs/unlinked.md": CALL,
    });
    expect(list("planner")).toEqual(["launch project/docs/steps.md:2 /go /kit:plan"]);
    expect(scan.graph.launchesUnder("/kit:plan")).toMatchObject([{ agentId: named("planner").id }]);
  });

  it("stays inside a folder that is named, and names what it leaves out", () => {
    const files = {
      ...PLANNER,
      [`${PROJECT}/commands/go.md`]: "@../../../outside.md\n",
      [`${PROJECT}/big.md`]: "x".repeat(LIMITS.searchedFileBytes + 1),
      "outside.md": CALL,
    };
    const { list, scan, box } = scanned(files, { dir: "." });
    expect(list("planner")).toEqual([]);
    expect(evidenceJson(scan)).toMatchObject({
      agents: [{ references: [], reached_by: "description" }],
      references_left_out: [{ path: box.at(PROJECT, "big.md"), reason: expect.stringContaining("limit") }],
    });
  });

  it("sees an edit and a new agent at the next scan, and the launches of an agent that is gone", () => {
    const box = sandbox({ ...PLANNER, [`${PROJECT}/commands/go.md`]: "Spawn `tester`.\n" });
    const scanner = createScanner({ dir: null }, box.environment);
    const reached = ({ agents, graph }) => agents.map((agent) => graph.reachedBy(agent));
    const first = scanner.scan();
    expect(reached(first)).toEqual(["description"]);
    box.write(`${PROJECT}/agents/tester.md`, agentFile("tester"));
    expect(reached(scanner.scan())).toEqual(["description", "name"]);
    box.write(`${PROJECT}/commands/go.md`, CALL);
    const [planner] = first.agents;
    expect(scanner.scan(new Map([[planner.path, null]])).graph.referencesTo(planner)).toMatchObject([
      { kind: "launch" },
    ]);
  });
});

describe("whom a name means", () => {
  const KIT = `${USER}/skills/kit`;
  const kit = {
    [`${KIT}/.claude-plugin/plugin.json`]: '{ "name": "kit" }',
    [`${KIT}/agents/finder.md`]: agentFile("code-scout"),
    [`${KIT}/commands/go.md`]: "Ask code-scout.\nSee agents/finder.md.\nNot the `finder`.\n",
    [`${KIT}/skills/tidy/SKILL.md`]: "---\ndescription: Tidies.\n---\n",
    [`${USER}/commands/mine.md`]: "Ask kit:code-scout.\nAsk code-scout.\nRun /kit:tidy, to keep it tidy.\n",
  };

  it("is a plugin's agent by its short name inside the plugin, and only possibly outside", () => {
    const { list, scan, show } = scanned(kit);
    expect(list("kit:code-scout")).toEqual([
      `launch ${USER}/commands/mine.md:1 /mine`,
      `launch ${KIT}/commands/go.md:1 /kit:go`,
      `mention ${KIT}/commands/go.md:2 /kit:go`,
      `possible ${USER}/commands/mine.md:2 /mine`,
    ]);
    expect(scan.graph.referencesInto("kit").map((each) => `${each.names.name} ${show(each).split(" ")[0]}`)).toEqual([
      "kit:code-scout launch",
      "kit:tidy mention",
      "kit:code-scout possible",
    ]);
  });

  it("is the user's own agent where one has the short name", () => {
    const { list } = scanned({ ...kit, [`${USER}/agents/code-scout.md`]: agentFile("code-scout") });
    expect(list("code-scout").filter((each) => each.includes("/commands/"))).toEqual([
      `launch ${USER}/commands/mine.md:2 /mine`,
      `possible ${KIT}/commands/go.md:1 /kit:go`,
    ]);
  });

  it("is not a shadowed agent, within the project that shadows it", () => {
    const { list } = scanned({
      ...PLANNER,
      [`${USER}/agents/planner.md`]: agentFile("planner", "Plans."),
      [`${USER}/commands/mine.md`]: CALL,
      [`${PROJECT}/commands/ours.md`]: CALL,
    });
    expect(list("planner", "shadowed").filter((each) => each.startsWith("launch"))).toEqual([
      `launch ${USER}/commands/mine.md:1 /mine`,
    ]);
  });

  it("follows each host's own syntax", () => {
    const { list } = scanned({
      "project/.opencode/agents/scout.md": "---\ndescription: Looks.\nmode: subagent\n---\nLook.\n",
      "project/.opencode/commands/look.md": "@scout, where is it?\n",
    });
    expect(list("scout")).toEqual(["launch project/.opencode/commands/look.md:1 /look"]);
  });
});

describe("a launch of an agent that is not there", () => {
  const STEPS = `${PROJECT}/skills/ship/steps.md`;
  function warnings(text, more = {}) {
    const files = { ...PLANNER, [`${PROJECT}/skills/ship/SKILL.md`]: "Ship.\n", [STEPS]: text, ...more };
    return scanned(files, { dir: "." }).scan.findings.filter(({ rule }) => /missing-(agent|delegate)/.test(rule));
  }

  it("is a warning on each line", () => {
    const lines = [
      "Agent({ subagent_type: 'ghost' })",
      "Task(gone-agent)",
      "Use the `ghost` agent.",
      "Then spawn `api-reviewer`.",
      "Launch these agents:",
      "- **api-reviewer**: reads routes",
    ];
    expect(warnings(lines.join("\n")).map(({ line, severity }) => `${severity} ${line}`)).toEqual(
      [1, 2, 3, 4, 6].map((line) => `warning ${line}`),
    );
  });

  it("is not raised for built-ins, placeholders, examples, or what may lie elsewhere", () => {
    const lines = [
      ...["Explore", "Planner", "mine", "{agent}", "agent-name", "my-agent", "other:ghost"].map(
        (name) => `subagent_type: "${name}"`,
      ),
      "subagent_type: step.executor",
      "If it is installed, use the `extra` agent.",
      "Use the read-only agent, then launch `docker-builder`.",
      "Never call the `old-one` agent.",
      "## Example",
      'subagent_type: "ghost"',
    ];
    expect(warnings(lines.join("\n"), { [`${USER}/agents/mine.md`]: agentFile("mine") })).toEqual([]);
  });

  it("is reported once in an agent's body, and obeys the config", () => {
    const lead = { [`${PROJECT}/agents/lead.md`]: agentFile("lead", "Leads.", "Use the `ghost` agent.") };
    expect(warnings("", lead)).toHaveLength(1);
    const config = { [`${PROJECT}/stocktake/config.json`]: '{ "rules": { "claude-code/missing-agent": "off" } }' };
    expect(warnings("Task(gone-agent)", config)).toEqual([]);
  });
});
