import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { AGENTS, appWith, treeOf } from "../decide/testing/app";
import { rescan } from "../rescan";
import { cancelDrafting, dismissDrafting, draftingStatus, startDrafting } from "./job";
import { describeSending } from "./sending";
import { findDraft } from "./store";
import { printed, standInClaude } from "./testing/claude";
import { CHECKER, drafted, improvement } from "./testing/drafts";

const KEEP = printed("ok", { structured_output: drafted() });
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

function setUp(turns, variables = {}) {
  const app = appWith({
    [`${AGENTS}/checker.md`]: CHECKER,
    [`${AGENTS}/planner.md`]: agentFile("planner"),
    [`${AGENTS}/scribe.md`]: agentFile("scribe"),
  });
  const { box, workspace } = app;
  Object.assign(box.environment.variables, variables);
  const calls = turns && standInClaude(box, turns);
  async function run(request) {
    startDrafting(workspace, request);
    await eventually(() => expect(draftingStatus(workspace).job.isRunning).toBe(false));
    return draftingStatus(workspace).job;
  }
  const draft = (name) => findDraft(workspace.db, app.agentNamed(name));
  return { ...app, calls, run, draft, checker: { agentId: app.agentNamed("checker").id } };
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("the call", () => {
  test("has no tools, hooks or attachments, an empty folder, and the agent on stdin alone", async () => {
    const { box, calls, run, draft, checker } = setUp([printed("ok", { structured_output: improvement() })], {
      CLAUDE_CODE_DISABLE_ATTACHMENTS: "0",
    });
    const before = treeOf(box);
    expect(await run(checker)).toMatchObject({ total: 1, done: 1, current: null, isRunning: false, failures: [] });

    const [{ args, env, cwd, files, stdin }] = calls();
    expect(args).toEqual([
      ...["-p", "--output-format", "json", "--json-schema", expect.any(String), "--tools", "", "--safe-mode"],
      ...["--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence", "--system-prompt"],
      expect.stringContaining("The seven questions"),
    ]);
    expect(JSON.parse(args[4]).required).toEqual(["answers", "verdict", "reason"]);
    expect(args.join(" ")).not.toContain("checker");
    expect(env).toMatchObject({
      CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
      CLAUDE_CODE_MAX_RETRIES: "2",
      HOME: box.at("home"),
    });
    expect([files, fs.existsSync(cwd)]).toEqual([[], false]);
    expect(stdin).toMatch(/\n<(data-\w+)>\n.*\n7\| Only report issues.*\n<\/\1>\n$/s);
    expect(draft("checker")).toMatchObject({ source: "claude", verdict: { kind: "improve" }, hasEdit: true });
    expect(treeOf(box)).toEqual(before);
  });

  test("is described beforehand, and describing it runs nothing", async () => {
    const { box, workspace, calls, run } = setUp([KEEP]);
    const sending = describeSending(workspace, "queue");
    expect(sending).toMatchObject({ agents: 3, program: box.at("bin/claude") });
    expect(calls()).toEqual([]);

    await run("queue");
    const sent = calls().map(({ args, stdin }) => args.at(-1) + stdin);
    expect(sending.characters / sent.join("").length).toBeCloseTo(1, 1);
  });

  test("is refused without claude, with how to get it", () => {
    const { workspace, checker } = setUp();
    expect(draftingStatus(workspace)).toMatchObject({ isAvailable: false, job: null });
    expect(() => startDrafting(workspace, checker)).toThrow(/Install it/);
  });
});

describe("a failure", () => {
  test.each([
    ["success without a draft", printed("missing"), /without giving a draft/],
    ["a draft of another shape", printed("ok"), /shape that was asked for \(see answers\)/],
    ["output that is not JSON", { stdout: "Hello" }, /not the JSON/],
    ["a crash", { stderr: "out of memory", status: 3 }, /claude failed: out of memory/],
    ["an error with exit 0", printed("missing", { is_error: true, result: "Overloaded" }), /failed: Overloaded/],
  ])("such as %s is named, and the queue goes on", async (_, turn, message) => {
    const { run, draft } = setUp([turn, KEEP]);
    expect(await run("queue")).toMatchObject({
      done: 3,
      failures: [{ name: "checker", message: expect.stringMatching(message) }],
    });
    expect([draft("checker"), draft("scribe").verdict]).toEqual([null, { kind: "keep" }]);
  });

  const refusal = (fields) => ({ ...printed("missing", { is_error: true, ...fields }), status: 1 });
  test.each([
    ["no login", refusal({ result: "Not logged in · Please run /login" }), /not logged in/],
    ["an expired login", refusal({ api_error_status: 401 }), /not logged in/],
    ["a used-up plan", refusal({ api_error_status: 429, result: "Limit reached" }), /Limit reached/],
    ["no credit", refusal({ api_error_status: 400, result: "Credit balance is too low" }), /Credit balance/],
    ["no permission", refusal({ api_error_status: 403, result: "Forbidden" }), /Forbidden/],
    ["an unknown model", refusal({ api_error_status: 404, result: "No model x" }), /No model x/],
    ["an old claude", { stderr: "error: unknown option '--safe-mode'", status: 1 }, /too old/],
  ])("such as %s stops the queue, and keeps what was drafted", async (_, turn, message) => {
    const { calls, run, draft } = setUp([KEEP, turn]);
    expect(await run("queue")).toMatchObject({ done: 2, failures: [{ message: expect.stringMatching(message) }] });
    expect(calls()).toHaveLength(2);
    expect(draft("checker")).not.toBeNull();
  });

  test("leaves a report of who was never tried, which can be retried and dismissed", async () => {
    const { workspace, calls, run } = setUp([KEEP, refusal({ api_error_status: 429 }), KEEP]);
    const { failures, untried, undrafted } = await run("queue");
    expect([failures, untried]).toMatchObject([[{ name: "planner", hasDraft: false }], ["scribe"]]);
    expect(await run({ agentIds: undrafted })).toMatchObject({ total: 2, failures: [], undrafted: [] });
    expect(calls()).toHaveLength(4);
    dismissDrafting(workspace);
    expect(draftingStatus(workspace).job).toBeNull();
  });

  test("is not retried for an agent that has a verdict by now", async () => {
    const { workspace, run, judge } = setUp([KEEP, refusal({ api_error_status: 429 }), KEEP]);
    const { undrafted } = await run("queue");
    judge("planner", "keep");
    expect(draftingStatus(workspace).job.undrafted).toEqual(undrafted.slice(1));
    expect((await run({ agentIds: undrafted })).total).toBe(1);
  });

  test("to answer in time stops the queue when it comes twice in a row", async () => {
    const { run } = setUp(["hang"], { AGENT_STOCKTAKE_CLAUDE_TIMEOUT_MS: "100" });
    expect(await run("queue")).toMatchObject({ done: 2, untried: ["scribe"] });
  });

  test("to start is named", async () => {
    const { box, run } = setUp([KEEP]);
    box.write("bin/claude", `#!${box.at("bin/gone")}\n`);
    expect(await run("queue")).toMatchObject({ done: 1, failures: [{ message: expect.stringMatching(/ENOENT/) }] });
  });

  test("to answer in time is named, and leaves the earlier draft", async () => {
    const { box, run, draft, checker } = setUp([KEEP]);
    await run(checker);
    standInClaude(box, ["hang"]);
    Object.assign(box.environment.variables, { AGENT_STOCKTAKE_CLAUDE_TIMEOUT_MS: "200" });
    expect((await run(checker)).failures[0].message).toMatch(/no answer within 0.2 s/);
    expect(draft("checker").verdict).toEqual({ kind: "keep" });
  });

  test("to answer in time is named, even where a wrapper's child holds the pipes", async () => {
    const { box, run, checker } = setUp(null, { AGENT_STOCKTAKE_CLAUDE_TIMEOUT_MS: "300" });
    box.standIn("inner", `setInterval(() => require("fs").existsSync(process.env.HOME) || process.exit(), 100);`);
    box.write("bin/claude", "#!/bin/sh\ninner\nexit\n");
    fs.chmodSync(box.at("bin/claude"), 0o755);
    expect((await run(checker)).failures[0].message).toMatch(/no answer within 0.3 s/);
  });

  test("to stop printing is named", async () => {
    const { box, run, checker } = setUp(null);
    box.standIn("claude", `setInterval(() => process.stdout.write("x".repeat(2 ** 20)), 1);`);
    expect((await run(checker)).failures[0].message).toMatch(/far more than a draft/);
  });

  test("of the edit alone keeps the rest of the draft", async () => {
    const structured_output = improvement({ edits: [{ old: "Not there", new: "" }] });
    const { run, draft, checker } = setUp([printed("ok", { structured_output })]);
    expect(await run(checker)).toMatchObject({
      failures: [{ message: expect.stringMatching(/not the drafted edit.*Not there/), hasDraft: true }],
      undrafted: [],
    });
    expect(draft("checker")).toMatchObject({ verdict: { kind: "improve" }, hasEdit: false });
  });
});

describe("the queue", () => {
  test("leaves out agents with a verdict or a fresh draft, and takes a changed one again", async () => {
    const { box, workspace, run, judge, checker } = setUp([KEEP]);
    judge("planner", "keep");
    await run(checker);
    expect((await run("queue")).total).toBe(1);
    expect(() => startDrafting(workspace, "queue")).toThrow(/already has/);

    box.write(`${AGENTS}/checker.md`, `${CHECKER}More.\n`);
    rescan(workspace);
    expect((await run("queue")).total).toBe(1);
  });

  test.each([
    ["that obeys", {}],
    ["that will not stop", { STUBBORN: "1" }],
  ])("can be cancelled, which ends a claude %s", async (_, variables) => {
    const { workspace, calls, draft } = setUp([KEEP, "hang"], variables);
    startDrafting(workspace, "queue");
    await eventually(() => expect(calls()).toHaveLength(2));
    expect(draftingStatus(workspace).job).toMatchObject({ done: 1, current: "planner", isRunning: true });
    expect(() => startDrafting(workspace, "queue")).toThrow(/already under way/);

    cancelDrafting(workspace);
    await eventually(() => expect(isAlive(calls()[1].pid)).toBe(false));
    expect(draftingStatus(workspace).job).toMatchObject({
      isRunning: false,
      failures: [{ name: "planner", message: "Its call was cancelled." }],
      untried: ["scribe"],
    });
    expect([calls().length, draft("checker").source]).toEqual([2, "claude"]);
  });

  test("ends its claude when the process exits", async () => {
    const { workspace, calls } = setUp(["hang"]);
    const others = process.listeners("exit");
    startDrafting(workspace, "queue");
    await eventually(() => expect(calls()).toHaveLength(1));
    for (const listener of process.listeners("exit")) if (!others.includes(listener)) listener(0);
    await eventually(() => expect(isAlive(calls()[0].pid)).toBe(false));
    cancelDrafting(workspace);
  });

  test("is seen and cancelled from another copy of the module", async () => {
    const { workspace } = setUp(["hang"]);
    vi.resetModules();
    const copy = await import("./job");
    startDrafting(workspace, "queue");
    expect(copy.draftingStatus(workspace).job.isRunning).toBe(true);
    copy.cancelDrafting(workspace);
    expect(draftingStatus(workspace).job.isRunning).toBe(false);
  });
});
