import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { DAY_MS } from "@/lib/model/usage";
import { agentFile } from "@/lib/testing/sandbox";
import { recordResidency } from "../residency/record";
import { ingestUsage } from "./ingest";
import { reportUsage } from "./report";
import { day, home, invoke, jsonl, LOG, PROJECTS, read, view, windowsOf, writeLaunch } from "./testing/records";

const logOf = (...days) => ({ [LOG]: jsonl(days.map((number) => invoke(number))) });

afterEach(() => vi.unstubAllEnvs());

describe("windows", () => {
  test.each([
    ["no records", [], [null, null, null], [null, null, null]],
    ["120 days of log", [-120, -60, -20, -3, -1], [2, 3, 4], [0, 0, 0]],
    ["exactly 90 days", [-90, -30, -7], [1, 2, 3], [0, 0, 0]],
    ["just under 90 days", [-89.99, -40, -7.01], [0, 1, null], [0, 0, null]],
    ["a log silent for 29 days", [-120, -70, -29], [0, 1, 2], [0, 0, 0]],
    ["a log silent for 30 days", [-120, -70, -30], [null, null, null], [null, null, null]],
    ["a dead log with a line from the future", [-120, -40, 400], [null, null, null], [null, null, null]],
  ])("%s", async (_, days, scout, idle) => {
    const { agents } = await read(home(logOf(...days)));
    expect(windowsOf(agents.scout)).toEqual(scout);
    expect(windowsOf(agents.idle)).toEqual(idle);
  });

  test("an unmeasured window still says what was seen, and weeks say which are covered", async () => {
    const { agents, report } = await read(home(logOf(-28, -8, -1, -1)));
    expect(agents.scout.windows[90]).toEqual({ kind: "unmeasured", seen: 4, coveredDays: 28 });
    expect(agents.scout.weeks).toHaveLength(13);
    expect(agents.scout.weeks.slice(-5).map(({ launches, covered }) => (covered ? launches : null))).toEqual([
      null,
      1,
      0,
      1,
      2,
    ]);
    expect(report.weeks).toEqual(agents.scout.weeks.slice(-4));
    expect(report.coveredDays).toBe(28);
  });

  test("a report is reused until the records change, and a read stands for the present for a day", async () => {
    const box = home(logOf(-100, -50, -1));
    const { workspace, report } = await read(box);
    expect(reportUsage(workspace)).toBe(report);
    box.append(LOG, jsonl([invoke(0)]));
    await ingestUsage(workspace);
    workspace.now = () => day(0.9);
    expect(windowsOf(view(workspace).agents.scout)).toEqual([2, 2, 3]);
    workspace.now = () => day(2);
    expect(windowsOf(view(workspace).agents.scout)).toEqual([null, null, null]);
  });

  test("an agent is new unless a launch or an earlier scan shows it to be older", async () => {
    const now = Date.now();
    const box = home({ [LOG]: jsonl([100, 50, 1].map((days) => invoke(0, { ts: now - days * DAY_MS }))) });
    const { agents, workspace } = await read(box, now);
    expect([agents.scout.isNew, agents.idle.isNew]).toEqual([false, true]);
    expect(windowsOf(agents.idle)).toEqual([0, 0, 0]);
    recordResidency({ ...workspace, now: () => now - 91 * DAY_MS });
    expect(view(workspace).agents.idle.isNew).toBe(false);
  });
});

describe("coverage by transcripts", () => {
  async function readOn(days) {
    const box = home();
    let last = null;
    for (const number of days) {
      fs.rmSync(box.at(PROJECTS), { recursive: true, force: true });
      for (const age of [30, 1]) writeLaunch(box, `r${number - age}`, number - age);
      last = await read(box, day(number));
    }
    return last;
  }

  test("monthly reads add up to 90 days", async () => {
    expect(windowsOf((await readOn([-60, -30, 0])).agents.scout)).toEqual([1, 2, 6]);
  });

  test("a gap between reads leaves the window unmeasured", async () => {
    const { agents } = await readOn([-65, -35, 0]);
    expect(agents.scout.windows[90]).toEqual({ kind: "unmeasured", seen: 5, coveredDays: 85 });
  });

  test.each([
    [undefined, 30],
    [10, 10],
    [365, 200],
  ])("with cleanupPeriodDays %s and a transcript of 200 days ago, %i days are covered", async (kept, days) => {
    const box = home({ "home/.claude/settings.json": JSON.stringify({ cleanupPeriodDays: kept }) });
    writeLaunch(box, "a1", -200);
    expect((await read(box)).transcripts.covers).toEqual([{ from: day(-days), to: day(0) }]);
  });

  test("a log's coverage ends at its last event once transcripts show a later launch", async () => {
    const box = home(logOf(-120, -70, -20));
    writeLaunch(box, "a1", -20 + 1 / 86_400);
    expect((await read(box)).log.covers).toEqual([{ from: day(-120), to: day(0) }]);
    writeLaunch(box, "a2", -5);
    expect((await read(box)).log.covers).toEqual([{ from: day(-120), to: day(-20) }]);
  });
});

describe("double counting", () => {
  test("the same id counts once even across midnight, and different ids add up", async () => {
    const box = home({ [LOG]: jsonl([invoke(-1.5001, { agent_id: "a1" }), invoke(-1, { agent_id: "a3" })]) });
    writeLaunch(box, "a1", -1.4999);
    writeLaunch(box, "a2", -1);
    expect((await read(box)).agents.scout.seen).toBe(3);
  });

  test.each(["UTC", "Pacific/Auckland", "America/Los_Angeles"])(
    "without ids the larger source counts for each day, in %s too",
    async (zone) => {
      vi.stubEnv("TZ", zone);
      const offset = invoke(0, { ts: "2026-06-15T01:00:00+13:00", agent: "Scout" });
      const box = home({ [LOG]: jsonl([invoke(-3.4), invoke(-3), invoke(-2.6), invoke(-2), offset]) });
      for (const [index, number] of [-3, -2.4, -1.6, -1].entries()) writeLaunch(box, `a${index}`, number);
      expect((await read(box)).agents.scout.seen).toBe(3 + 2 + 1);
    },
  );
});

describe("whose launch it is", () => {
  function projects() {
    const box = home({
      "project/.claude/agents/own.md": agentFile("scout"),
      "project/.claude/agents/local.md": agentFile("local"),
      "rival/.claude/agents/own.md": agentFile("scout"),
      "project-two/README": "",
    });
    const places = ["project", "project/src", "project/src", "rival", "project-two", "gone"];
    for (const [index, place] of places.entries()) writeLaunch(box, `a${index}`, -10, { cwd: box.at(place) });
    writeLaunch(box, "b", -10, { name: "local", cwd: box.at("rival") });
    return box;
  }

  test("the copy that was live in the project gets it, also after that project is deleted", async () => {
    const box = projects();
    await read(box);
    fs.rmSync(box.at("rival"), { recursive: true });
    const { agents } = await read(box);
    expect(Object.fromEntries(Object.entries(agents).map(([label, { seen }]) => [label, seen]))).toEqual({
      scout: 3,
      "scout (first.md)": 2,
      "scout (in other projects)": 1,
      "local (in other projects)": 1,
      local: 0,
      idle: 0,
    });
  });

  test("the user's copy has the same count from any directory", async () => {
    const box = projects();
    expect((await read(box, day(0), { dir: box.at("home/.claude") })).agents.scout.seen).toBe(2);
  });

  test("a project counts its own launches only, and a log that names no project is no coverage for it", async () => {
    const box = projects();
    box.write(LOG, jsonl([invoke(-100), invoke(-1)]));
    const { agents, log } = await read(box, day(0), { dir: "." });
    expect(Object.keys(agents)).toEqual(["local", "scout"]);
    expect(agents.scout.seen).toBe(3);
    expect(log).toMatchObject({ covers: [], message: expect.stringContaining("name no project") });

    box.append(LOG, jsonl([invoke(-2, { project: "project" })]));
    expect((await read(box, day(0), { dir: "." })).agents.scout.seen).toBe(4);
  });

  test("roots and named logs that share a database do not share events", async () => {
    const box = home({
      ...logOf(-1),
      "copy/agents/a.md": agentFile("scout"),
      "plain/a.md": agentFile("scout"),
      "named.jsonl": jsonl([invoke(-2), invoke(-3)]),
    });
    const seen = async (options) => (await read(box, day(0), options)).agents.scout.seen;
    expect(await seen({})).toBe(1);
    expect(await seen({ usageLogs: [box.at("named.jsonl")] })).toBe(2);
    expect(await seen({ dir: box.at("copy") })).toBe(0);
    expect(await seen({ dir: box.at("plain") })).toBe(0);
    expect(await seen({})).toBe(1);
  });

  test("Claude Code's records say nothing about the agents of other hosts", async () => {
    const { workspace, report } = await read(
      home({
        ...logOf(-100, -50, -1),
        "project/.opencode/agents/scout.md": "---\ndescription: Looks.\nmode: subagent\n---\nLook.\n",
        "project/sfdx-project.json": '{"packageDirectories":[{"path":"app"}]}',
        "project/app/a.agent": 'start_agent scout:\n  description: "Looks."\n',
      }),
    );
    const scouts = workspace.scan.agents.filter(({ name }) => name?.includes("scout"));
    expect(Object.fromEntries(scouts.map(({ host, id }) => [host, windowsOf(report.byAgent.get(id))]))).toEqual({
      "claude-code": [1, 1, 2],
      opencode: [null, null, null],
      "agent-script": [null, null, null],
    });
  });
});
