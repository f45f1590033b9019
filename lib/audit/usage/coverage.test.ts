import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { day, home, invoke, iso, jsonl, LOG, PROJECTS, read, windowsOf, writeLaunch } from "./testing/records";

const logOf = (days) => ({ [LOG]: jsonl(days.map((number) => invoke(number))) });
const everyDay = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const periods = (...pairs) => pairs.map(([from, to]) => ({ from: day(from), to: day(to) }));

afterEach(() => vi.unstubAllEnvs());

describe("a log covers the stretches in which it was alive", () => {
  test.each([
    ["four silent months", [-200, -150, -120, -1], periods([-200, -120], [-1, 0])],
    ["two silent months in a sparse log", [-120, -60, -20, -1], periods([-120, 0])],
    ["one silent month in a busy log", [...everyDay(-100, -40), -5], periods([-100, -40], [-5, 0])],
    ["a holiday in a busy log", [...everyDay(-100, -26), -5], periods([-100, 0])],
  ])("%s", async (_, days, covers) => {
    expect((await read(home(logOf(days)))).log.covers).toEqual(covers);
  });

  test("lines that are no launch show life too, also once the log is gone", async () => {
    const stops = [-90, -60, -30].map((number) => ({ ts: iso(number), event: "agent_stop" }));
    const box = home({ [LOG]: jsonl([invoke(-120), ...stops, invoke(-1)]) });
    await read(box);
    fs.rmSync(box.at(LOG));
    expect((await read(box)).log.covers).toEqual(periods([-120, 0]));
  });

  test("a new line does not give back the days in which a read found it dead", async () => {
    const box = home(logOf([-120, -80, -45]));
    await read(box, day(-1));
    box.append(LOG, jsonl([invoke(-0.5)]));
    await read(box);
    expect((await read(box)).log.covers).toEqual(periods([-120, -45], [-0.5, 0]));
  });

  test("nor those in which it missed a launch", async () => {
    const box = home(logOf([-100, -50, -1]));
    writeLaunch(box, "a1", -10);
    const { log, agents } = await read(box);
    expect(log.covers).toEqual(periods([-100, -50], [-1, 0]));
    expect(windowsOf(agents.idle)).toEqual([0, null, null]);
  });
});

test("a log without zones counts once, at the times of its first read", async () => {
  const text = jsonl([-40, -5, -5].map((number) => invoke(number, { ts: iso(number).slice(0, 19) })));
  const box = home();
  for (const zone of ["UTC", "America/New_York", "Asia/Kathmandu"]) {
    vi.stubEnv("TZ", zone);
    box.write(LOG, text);
    expect((await read(box)).agents.scout).toMatchObject({ seen: 3, lastUsed: day(-5) });
  }
});

describe("transcripts do not cover what may have been deleted", () => {
  const keep = (box, days) => box.write("home/.claude/settings.json", JSON.stringify({ cleanupPeriodDays: days }));

  test("a raised setting adds the days to come, and none of the past", async () => {
    const box = home();
    writeLaunch(box, "survivor", -200);
    await read(box);
    keep(box, 365);
    expect((await read(box, day(1))).transcripts.covers).toEqual(periods([-30, 1]));
    expect((await read(box, day(70))).transcripts.covers).toEqual(periods([-30, 70]));
  });

  test("it may have been raised at the end of a long pause between reads", async () => {
    const box = home();
    writeLaunch(box, "survivor", -200);
    await read(box, day(-100));
    keep(box, 365);
    expect((await read(box)).transcripts.covers).toEqual(periods([-130, -100], [-30, 0]));
  });

  test.each([
    ["that was resumed", [{ timestamp: iso(-200) }, { timestamp: iso(-2) }, { type: "summary" }]],
    ["of the desktop app", [{ timestamp: iso(-200), entrypoint: "claude-desktop" }]],
  ])("at the first read, an old session %s proves nothing", async (_, records) => {
    const box = home({ [`${PROJECTS}/slug/old.jsonl`]: jsonl(records) });
    keep(box, 365);
    writeLaunch(box, "a1", -40);
    expect((await read(box)).transcripts.covers).toEqual(periods([-40, 0]));
  });
});
