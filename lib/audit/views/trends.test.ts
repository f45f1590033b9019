import fs from "node:fs";
import { expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { closeAudit, startAudit } from "../audits";
import { rescan } from "../rescan";
import { setUp } from "../switches/testing/setup";
import { call, day, jsonl, PROJECTS, read, result } from "../usage/testing/records";
import { overviewView } from "./overview";
import { trendsView } from "./trends";

const agent = (name, words) => agentFile(name, "word ".repeat(words).trim());

/** The first chart's figures, having held that each host's chart ends at the Overview's figure. */
function chartOn(workspace, number) {
  let tick = 0;
  workspace.now = () => day(number) + tick++;
  rescan(workspace);
  const { residency } = trendsView(workspace);
  expect(Object.fromEntries(residency.map(({ host, points }) => [host, points.at(-1).words]))).toEqual(
    Object.fromEntries(overviewView(workspace).hosts.map(({ host, words }) => [host, words])),
  );
  return residency[0].points.map(({ words }) => words);
}

test("each host has one chart across its folders, which counts a shadowed agent only while it loads", () => {
  const box = sandbox({
    "home/.claude/agents/a.md": agent("a", 40),
    "home/.claude/agents/b.md": agent("b", 10),
    "project/.claude/agents/b.md": agent("b", 14),
    "project/.opencode/agents/c.md": "---\ndescription: Writes.\nmode: subagent\n---\nWrite.\n",
  });
  const workspace = workspaceOf(box);
  expect(chartOn(workspace, 0)).toEqual([54]);
  expect(trendsView(workspace).residency[0].folders.map(({ points }) => points[0].words)).toEqual([50, 14]);
  fs.rmSync(box.at("project/.claude/agents/b.md"));
  box.write("project/.claude/agents/d.md", agent("d", 1));
  expect(chartOn(workspace, 1)).toEqual([54, 51]);
  expect(chartOn(workspaceOf(box, { hosts: ["opencode"] }), 2)).toEqual([1]);
});

test("the chart leaves out what this scan does not see or could not read", () => {
  const box = sandbox({
    "home/.claude/agents/a.md": agent("a", 3),
    "home/.claude/agents/b.md": agent("b", 2),
    "managed/.claude/agents/m.md": agent("m", 4),
  });
  expect(chartOn(workspaceOf(box), 0)).toEqual([9]);
  const narrow = workspaceOf(box, { dir: box.at("home/.claude") });
  expect(chartOn(narrow, 1)).toEqual([5]);
  box.write("home/.claude/agents/a.md", "x".repeat(2 ** 21));
  expect(chartOn(narrow, 2)).toEqual([5, 2]);
});

test("switches, their way back and closed audits are marked", async () => {
  const { workspace, flip, turnOn } = await setUp();
  flip("cloud");
  turnOn("cloud");
  startAudit(workspace, { mode: "full" });
  closeAudit(workspace);
  const named = { kind: "switch", title: expect.stringContaining("cloud") };
  expect(trendsView(workspace).residency[0].marks).toMatchObject([named, named, { kind: "audit" }]);
});

test("a plain folder has no usage source to point at until one is named", () => {
  const box = sandbox({ "pack/a.md": agent("a", 3), "log.jsonl": "" });
  const hasSources = (more) => trendsView(workspaceOf(box, { dir: box.at("pack"), ...more })).hasUsageSources;
  expect([hasSources(), hasSources({ usageLogs: [box.at("log.jsonl")] })]).toEqual([false, true]);
});

test("namesakes among the costs of runs are told apart by their files", async () => {
  const box = sandbox({
    "home/.claude/agents/a.md": agent("twin", 3),
    "home/.claude/agents/b.md": agent("single", 3),
    "project/.claude/agents/a.md": agent("twin", 3),
  });
  const launch = (id, name, cwd, totalDurationMs) => [
    call(id, name, -1, { cwd, sessionId: id }),
    result(id, {}, { status: "completed", agentId: id, totalDurationMs }),
  ];
  const launches = [
    launch("a", "twin", box.at("project"), 10),
    launch("b", "twin", box.at("other"), 20),
    launch("c", "single", "/work", 30),
  ];
  for (const [index, records] of launches.entries()) box.write(`${PROJECTS}/p${index}/s${index}.jsonl`, jsonl(records));
  const { runCosts } = trendsView((await read(box)).workspace);
  expect(runCosts.map(({ name, path }) => [name, path])).toEqual([
    ["single", null],
    ["twin", "~/.claude/agents/a.md"],
    ["twin", box.at("project/.claude/agents/a.md")],
  ]);
});
