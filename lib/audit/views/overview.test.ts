import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { openServed } from "../open-served";
import { ingestUsage } from "../usage/ingest";
import { home, read, writeLaunch } from "../usage/testing/records";
import { agentsView } from "./agents";
import { overviewView } from "./overview";
import { projectsView } from "./projects";

const listIdle = (workspace) =>
  agentsView(workspace).rows.flatMap((row) => (row.flags.includes("idle") ? row.name : []));

test("an agent is idle only within days that records cover", async () => {
  const box = home();
  const unmeasured = (await read(box)).workspace;
  expect([overviewView(unmeasured).idle, listIdle(unmeasured)]).toEqual([null, []]);

  writeLaunch(box, "a", -12);
  const { workspace } = await read(box);
  expect([overviewView(workspace).idle, listIdle(workspace)]).toEqual([{ agents: 1, of: 2, days: 12 }, ["idle"]]);
  expect(overviewView(workspace).savings).toMatchObject({ switches: 1, comesFirst: false });
});

test("it names the agents that share a job, and the commands that launch agents", () => {
  const job = "Tunes slow PostgreSQL queries and indexes.";
  const box = sandbox({
    "home/.claude/agents/a.md": agentFile("postgres-pro", job),
    "home/.claude/agents/b.md": agentFile("postgres-expert", job),
    "home/.claude/agents/c.md": agentFile("poet", "Writes sonnets."),
    "home/.claude/commands/verse.md": 'Agent(subagent_type="poet")\n',
  });
  const { twins, launchers } = overviewView(workspaceOf(box));
  expect(twins.map(({ names }) => names.toSorted())).toEqual([["postgres-expert", "postgres-pro"]]);
  expect(launchers).toEqual([{ entry: "/verse", agents: 1 }]);
});

test("agents rank by tokens, and each host has its own total", () => {
  const box = sandbox({
    "home/.claude/agents/wide.md": agentFile("wide", "変更されたコードを読み、不具合を報告する。".repeat(4)),
    "home/.claude/agents/wordy.md": agentFile("wordy", "Reads a change and says what is wrong with it."),
    "home/.claude/CLAUDE.md": "Be brief.",
    "project/.opencode/agents/other.md": "---\ndescription: Does other work.\nmode: subagent\n---\nWork.\n",
  });
  const { heaviest, sessions } = overviewView(workspaceOf(box));
  expect(heaviest[0].label).toBe("wide");
  expect(sessions.map(({ host, cost }) => [host, cost.agents > 0, cost.memory > 0])).toEqual([
    ["claude-code", true, true],
    ["opencode", true, false],
  ]);
});

test("a project that the records name shows its own agents' cost, opens, and is left again", async () => {
  const box = home({ "shop/.git/HEAD": "", "shop/.claude/agents/till.md": agentFile("till"), "shop/web/a.md": "" });
  writeLaunch(box, "a", -1, { cwd: box.at("shop/web") });
  const start = { options: { dir: null }, environment: box.environment, isDemo: false, catchUp() {} };
  const served = await openServed(start);
  onTestFinished(served.close);
  await ingestUsage(served.workspace);
  const names = () => served.workspace.scan.agents.map(({ name }) => name);

  expect(projectsView(served.workspace).rows).toMatchObject([{ path: box.at("shop/web"), costs: [{ agents: 1 }] }]);
  expect(() => served.openProject(box.at("shop"))).toThrow("no longer there");
  served.openProject(box.at("shop/web"));
  expect(names()).toEqual(["scout", "idle", "till"]);
  served.openProject(null);
  expect(names()).toEqual(["scout", "idle"]);

  fs.rmSync(box.at("shop"), { recursive: true });
  expect(projectsView(served.workspace).total).toBe(0);
});
