import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/model/scanning/limits";
import { workspaceOf } from "@/lib/testing/workspace";
import { ingestUsage } from "./ingest";
import { day, home, invoke, iso, jsonl, LOG, read, view, windowsOf } from "./testing/records";

const RECORDS = [invoke(-100), invoke(-40), invoke(-2, { project: "/srv/ਅĀ上" }), invoke(-1), invoke(-1)];
const CLEAN = jsonl(RECORDS);
const pretty = (records) => records.map((record) => `${JSON.stringify(record, null, 2)}\n`).join("");
const utf16 = (text) => Buffer.from(text, "utf16le");

describe("shapes", () => {
  test.each([
    ["clean", CLEAN],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR alone", CLEAN.replaceAll("\n", "\r")],
    ["a BOM", `\uFEFF${CLEAN}`],
    ["UTF-16", utf16(`\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`)],
    ["big-endian UTF-16", utf16(`\uFEFF${CLEAN}`).swap16()],
    ["pretty-printed records", pretty(RECORDS.map((record) => ({ note: '}{"', deep: [{ a: 1 }], ...record })))],
    ["one array", JSON.stringify(RECORDS)],
    ["one pretty-printed array", JSON.stringify(RECORDS, null, 2)],
    ["reverse order", jsonl(RECORDS.toReversed())],
    ["blank lines and no last line end", CLEAN.replaceAll("\n", "\n \n").trimEnd()],
    ["epoch times", jsonl(RECORDS.map((record) => ({ ...record, ts: Date.parse(record.ts) / 1000 })))],
    ["padded values", jsonl(RECORDS.map((record) => ({ ...record, event: " invoke ", agent: "scout " })))],
    ["a line longer than a block", jsonl(RECORDS.map((record) => ({ ...record, prompt: "x".repeat(300_000) })))],
  ])("%s", async (_, content) => {
    const { agents, log } = await read(home({ [LOG]: content }));
    expect(windowsOf(agents.scout)).toEqual([3, 3, 4]);
    expect(log).toMatchObject({ status: "ok", events: 5, skippedLines: 0, message: null });
  });

  test("each public logger's line is understood, and only launches count", async () => {
    const box = home();
    box.layOut("claude-code/usage", "cases");
    box.write(LOG, box.read("cases/log-line-shapes.jsonl"));
    const { agents, log } = await read(box, Date.UTC(2026, 11, 21));
    expect(agents["demo-reviewer"].seen).toBe(5);
    expect(log.skippedLines).toBe(0);
  });

  test("a continued agent is one launch, but a tool hook's agent_id is the caller's", async () => {
    const nested = { ts: iso(-1), tool_name: "Agent", agent_id: "a1", agent_type: "scout", subagent_type: "idle" };
    const lines = [invoke(-40, { agent_id: "a1" }), invoke(-1, { agent_id: "a1" }), nested, nested];
    const { agents } = await read(home({ [LOG]: jsonl(lines) }));
    expect(agents.scout).toMatchObject({ seen: 1, lastUsed: day(-40) });
    expect(agents.idle.seen).toBe(2);
  });

  test("failures, tokens and names as they were typed", async () => {
    const lines = [invoke(-1, { ok: false }), invoke(-1, { agent: "SCOUT", tokens_in: 7, tokens_out: "2" })];
    const { agents } = await read(home({ [LOG]: jsonl([...lines, invoke(-1, { agent: "__proto__" })]) }));
    expect(agents.scout).toMatchObject({ seen: 1, failed: 1, tokens: 9 });
    expect(Object.keys(agents)).toEqual(["scout", "idle", "__proto__"]);
  });
});

describe("damage", () => {
  test("lines not understood are counted, the first is named, and the rest is read", async () => {
    const glued = `{"ts": "2026-06${jsonl([invoke(-1)])}`;
    const content = `${CLEAN}{"ts": "torn\n{\n${jsonl([invoke(-1), { agent: "scout" }, 7])}plain text\n${glued}`;
    const { agents, log } = await read(home({ [LOG]: content }));
    expect(agents.scout.seen).toBe(7);
    expect(log).toMatchObject({ status: "ok", skippedLines: 6, firstSkippedLine: 6 });
    expect(log.message).toContain("the first is line 6");
  });

  test.each([
    ["no line is understood", "a,b\n1,2\n", "not-understood"],
    ["it is empty", "", "ok"],
    ["it never names a launch", jsonl([-100, -1].map((n) => ({ ts: iso(n), event: "agent_stop" }))), "ok"],
  ])("a log is no coverage if %s", async (_, content, status) => {
    const { agents, log } = await read(home({ [LOG]: content }));
    expect(windowsOf(agents.idle)).toEqual([null, null, null]);
    expect(log.status).toBe(status);
    expect(log.message === null).toBe(content === "");
  });

  test.each([
    ["UTF-16 without a mark", utf16(CLEAN), "not-understood", 0],
    ["Latin-1", Buffer.from(jsonl([invoke(-1, { project: "/srv/café" })]), "latin1"), "ok", 1],
  ])("a log in %s is told how to be saved", async (_, content, status, events) => {
    const { log } = await read(home({ [LOG]: content }));
    expect(log).toMatchObject({ status, events, message: expect.stringContaining("save it as UTF-8") });
  });

  test("a line over the limit is skipped and named", async () => {
    const box = home({ [LOG]: CLEAN });
    box.append(LOG, Buffer.alloc(LIMITS.recordBytes + 1, "x"));
    box.append(LOG, `\n${jsonl([invoke(-1)])}`);
    const { agents, log } = await read(box);
    expect(agents.scout.seen).toBe(6);
    expect(log.message).toContain("Line 6 is over the limit of 64 MB");
  });

  test("a named log that is missing, or a folder, is a source with a message", async () => {
    const { report } = await read(home(), day(0), { usageLogs: ["nowhere.jsonl", "."] });
    expect(report.sources).toMatchObject([
      { status: "missing", message: expect.stringContaining("--usage") },
      { status: "unreadable", message: expect.stringContaining("not a regular file") },
    ]);
  });
});

describe("reading again", () => {
  test("a log read while it is written, cut at any byte, ends as if read once", async () => {
    const text = `${CLEAN}junk\n${pretty([invoke(-1), invoke(-1)])}`;
    const box = home();
    let run = 0;
    const cuts = fc.uniqueArray(fc.nat(text.length), { maxLength: 4 });
    const property = fc.asyncProperty(cuts, fc.boolean(), async (offsets, isWide) => {
      const file = `log-${run++}.jsonl`;
      const bytes = isWide ? utf16(`\uFEFF${text}`) : Buffer.from(text);
      const workspace = workspaceOf(box, { usageLogs: [box.at(file)] });
      workspace.now = () => day(0);
      for (const cut of [...offsets.sort((a, b) => a - b), bytes.length]) {
        box.write(file, bytes.subarray(0, cut));
        await ingestUsage(workspace);
      }
      expect(view(workspace).log).toMatchObject({ events: 7, skippedLines: 1, firstSkippedLine: 6 });
    });
    await fc.assert(property, { numRuns: 30 });
  });

  test("what was read before is not read again", async () => {
    const filler = jsonl(Array.from({ length: 20 }, (_, index) => invoke(-50 + index)));
    const box = home({ [LOG]: filler });
    await read(box);
    box.write(LOG, filler.replace("scout", "other") + jsonl([invoke(-1)]));
    const { agents } = await read(box);
    expect(agents.scout.seen).toBe(21);
    expect(agents.other).toBeUndefined();
  });

  test("a log trimmed to its last lines adds no doubles and keeps its coverage", async () => {
    const box = home({ [LOG]: CLEAN });
    await read(box);
    box.write(LOG, jsonl([invoke(-1), invoke(-1), invoke(1)]));
    expect(windowsOf((await read(box, day(2))).agents.scout)).toEqual([4, 4, 5]);
  });

  test("a rotated log keeps its events, and the unread time between the two files is a gap", async () => {
    const box = home({ [LOG]: CLEAN });
    await read(box);
    fs.renameSync(box.at(LOG), box.at(`${LOG}.1`));
    box.write(LOG, jsonl(Array.from({ length: 9 }, (_, index) => invoke(10 + index))));
    const { agents, log } = await read(box, day(20));
    expect(agents.scout.seen).toBe(14);
    expect(windowsOf(agents.scout)).toEqual([6, null, null]);
    expect(log.covers).toEqual([
      { from: day(-100), to: day(0) },
      { from: day(10), to: day(20) },
    ]);
  });

  test("a deleted log keeps its events, and its coverage ends at the last read", async () => {
    const box = home({ [LOG]: CLEAN });
    await read(box);
    fs.rmSync(box.at(LOG));
    const { agents, log } = await read(box, day(0.5));
    expect(agents.scout.seen).toBe(5);
    expect(log).toMatchObject({ status: "missing", covers: [{ from: day(-100), to: day(0) }] });
  });

  test("reads at the same time, in one workspace and in two, count once and report progress", async () => {
    const box = home({ [LOG]: jsonl(Array.from({ length: 20_000 }, (_, index) => invoke(-(index % 50)))) });
    const [one, other] = [workspaceOf(box), workspaceOf(box)];
    const reports = [];
    const reads = [ingestUsage(one, (progress) => reports.push(progress)), ingestUsage(one), ingestUsage(other)];
    expect(one.usageProgress).not.toBeNull();
    await Promise.all(reads);
    expect(view(one).agents.scout.seen).toBe(20_000);
    expect(reports.at(-1).bytesTotal).toBe(fs.statSync(box.at(LOG)).size);
    expect(one.usageProgress).toBeNull();
  });
});
