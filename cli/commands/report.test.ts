import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { cli } from "../testing/run";

const SCOUT = agentFile("scout", "Finds things.");
const FILE = "project/h/agents/scout.md";
const LEDGER = "project/h/stocktake/results.json";
const [EARLIER, SAVED, LATER] = ["54", "55", "56"].map((second) => `2026-10-18T16:02:${second}Z`);

function harness(files = {}) {
  const box = sandbox({ [FILE]: SCOUT, ...files });
  const saved = new Date(Date.parse(SAVED) + 900);
  fs.utimesSync(box.at(FILE), saved, saved);
  return box;
}
const ledgerOf = (entry, top = {}) => JSON.stringify({ ...top, agents: { scout: entry } });
const keep = (fields) => ({ verdict: "Keep", reason: "Used daily.", mtime: SAVED, ...fields });

function report(box, ...args) {
  const { status, stdout, stderr } = cli(box, ["report", "h", "--format", "json", ...args]);
  return { status, stderr, ...JSON.parse(stdout) };
}

test("without a ledger nothing is judged, and none is created", () => {
  const box = harness();
  expect(report(box)).toMatchObject({
    status: 0,
    stderr: "",
    total_desc_words: 2,
    delta_desc_words: null,
    agents: [{ name: "scout", desc_words: 2, body_lines: 1, usage_90d: null, verdict: null, needs_review: "new" }],
  });
  expect(fs.readdirSync(box.at("project/h"))).toEqual(["agents"]);
});

test("the skill's ledger comes before ours, and --ledger before both", () => {
  const skills = "project/h/skills/agent-stocktake/results.json";
  const text = ledgerOf(keep({ notes: [1] }), { total_desc_words: 10, mode: "full" });
  const box = harness({ [skills]: text, [LEDGER]: "{}", "project/one.json": '{"total_desc_words": 1}' });
  expect(report(box)).toMatchObject({ stderr: "", delta_desc_words: -8, agents: [{ reason: "Used daily." }] });
  expect(report(box, "--ledger", "one.json").delta_desc_words).toBe(1);
  expect(box.read(skills)).toBe(text);
});

describe("needs_review", () => {
  test.each([
    ["an mtime in the same second", {}, EARLIER, null],
    ["an older mtime", { mtime: EARLIER }, LATER, "changed"],
    ["an mtime in another zone", { mtime: "2026-10-19T01:02:55+09:00" }, EARLIER, null],
    ["an mtime in epoch seconds", { mtime: Date.parse(SAVED) / 1000 }, EARLIER, null],
    ["no mtime, and an audit in the same second", { mtime: undefined }, SAVED, null],
    ["no mtime, and an earlier audit", { mtime: undefined }, EARLIER, "changed"],
    ["the same hash", { mtime: EARLIER, sha256: createHash("sha256").update(SCOUT).digest("hex") }, EARLIER, null],
    ["another hash", { mtime: LATER, sha256: "0" }, LATER, "changed"],
    ["a known finding that is gone", { known_findings: ["claude-code/broken-link#0"] }, SAVED, null],
  ])("for an entry with %s", (_, fields, evaluated_at, cause) => {
    const box = harness({ [LEDGER]: ledgerOf(keep(fields), { evaluated_at }) });
    expect(report(box).agents[0].needs_review).toBe(cause);
  });

  test.each([
    [agentFile("scout", "Finds things.", "See [the guide](gone.md)."), "broken-reference"],
    ["---\nname: scout\n---\nGo.", "new-finding"],
  ])("for an unchanged file with a fault (%#)", (text, cause) => {
    expect(report(harness({ [FILE]: text, [LEDGER]: ledgerOf(keep()) })).agents[0].needs_review).toBe(cause);
  });
});

test.each([
  ['{"agents": {\n"scout": ', /results\.json:2: It is not valid JSON.*left as it is/],
  [ledgerOf("Keep"), /"scout" is not an object/],
  [ledgerOf({ Verdict: "Keep" }), /"scout" has no verdict/],
  [ledgerOf(keep({ mtime: "01/02/2099" })), /"scout" has an "mtime" that is not a time/],
  [ledgerOf(keep({ reason: "x".repeat(10_001) })), /limit of 10,000 characters/],
  [ledgerOf(keep(), { total_desc_words: "1,204" }), /"total_desc_words" is not a number/],
])("a fault in the ledger is named, and the file stays (%#)", (text, message) => {
  const box = harness({ [LEDGER]: text });
  const { status, stderr, agents } = report(box);
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(message) });
  expect((agents[0].reason ?? "").length).toBeLessThanOrEqual(10_000);
  expect(box.read(LEDGER)).toBe(text);
});

test("a torn line and a missing log are named", () => {
  const box = harness({ "project/torn.jsonl": '{"ts": "2026\n' });
  expect(report(box, "--usage", "torn.jsonl").stderr).toMatch(/torn\.jsonl: .*line 1/);
  expect(report(box, "--usage", "gone.jsonl").stderr).toContain("gone.jsonl: ");
});

test("pipes in place of files are named, and never opened", () => {
  const box = harness({ "project/h/stocktake/.keep": "" });
  const pipes = ["agents/x.md", "settings.json", "stocktake/results.json", "log.jsonl"];
  execFileSync("mkfifo", pipes, { cwd: box.at("project/h") });
  const { status, stderr, agents } = report(box, "--usage", "h/log.jsonl");
  for (const pipe of pipes) expect(stderr).toContain(`${pipe}: This is not a regular file.`);
  expect([status, agents.length]).toEqual([0, 1]);
});

test("a folder that was not read makes the total incomplete", () => {
  const box = harness({ [`project/h/agents/${"d/".repeat(33)}a.md`]: agentFile("deep") });
  const { stdout, stderr } = cli(box, ["report", "h"]);
  expect(stdout).toMatch(/the total is incomplete: .*\/d\/d\n\nTotal: 2 /);
  expect(stderr).toMatch(/limit of 32.*\nThe totals are incomplete/);
});

test("exits 2 when nothing could be read, and keeps a file's name on one line", () => {
  const box = sandbox({ "project/h/agents/big\n::error::.md": "x".repeat(2 ** 21) });
  const stderr = expect.stringMatching(/big\\n::error::\.md: .*nothing to report/s);
  expect(cli(box, ["report", "h"])).toEqual({ status: 2, stdout: "", stderr });
});

test("names and reasons stay text in every format", () => {
  const name = "__proto__";
  const reason = '=SUM(A1) <b>|"x"\u001b[2J';
  const box = harness({
    [FILE]: agentFile(name, "Finds things."),
    [LEDGER]: JSON.stringify({ agents: { [name]: keep({ reason }) } }),
  });
  const printed = (format) => cli(box, ["report", "h", "--format", format]).stdout;
  expect(report(box).agents).toMatchObject([{ name, reason }]);
  expect(printed("md")).toContain(String.raw`| \_\_proto\_\_ | 2 | 1 | — | Keep | =SUM(A1) \<b\>\|"x"\u001b\[2J |`);
  expect(printed("html")).toMatch(/^<!doctype html>.*=SUM\(A1\) &#60;b&#62;/s);
  expect(printed("csv")).toContain(String.raw`__proto__,2,1,,Keep,"'=SUM(A1) <b>|""x""\u001b[2J"`);
});

test("each host's total stands apart, with the OpenCode version", () => {
  const box = sandbox({
    "home/.claude/agents/scout.md": agentFile("scout", "Finds the code."),
    "project/.opencode/agents/writer.md": "---\ndescription: Writes docs.\nmode: subagent\n---\nWrite.\n",
  });
  expect(cli(box, ["report"]).stdout).toContain("Total: 5 description words (Claude Code: 3, OpenCode 2: 2).");
  expect(JSON.parse(cli(box, ["report", "--format", "json"]).stdout)).toMatchObject({
    desc_words_by_dialect: { "claude-code": 3, opencode: 2 },
    opencode_version: 2,
  });
});
