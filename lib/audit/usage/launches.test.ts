import { describe, expect, test } from "vitest";
import { BULK, call, day, home, invoke, jsonl, LOG, PROJECTS, read, result, writeLaunch } from "./testing/records";

const SESSION = `${PROJECTS}/slug/s`;
const after = (seconds) => new Date(day(-1) + seconds * 1000).toISOString();
const prompt = (seconds) => ({ type: "user", timestamp: after(seconds), cwd: "/work", sessionId: "s" });
const reply = (seconds, tokens, more = {}) => ({
  type: "assistant",
  timestamp: after(seconds),
  message: { id: `m${seconds}`, model: "haiku", usage: { output_tokens: tokens }, ...more },
});
const runOf = (id, meta, records) => ({
  [`${SESSION}/subagents/agent-${id}.meta.json`]: JSON.stringify(meta),
  [`${SESSION}/subagents/agent-${id}.jsonl`]: jsonl(records),
});

test("teammates count once, for their definitions and not for their nicknames", async () => {
  const teammate = { agentType: "idle", taskKind: "in_process_teammate" };
  const box = home({
    [`${SESSION}.jsonl`]: jsonl([call("c1", "Explore", -1), call("c2", "scout", -1), call("c3", undefined, -0.5)]),
    ...runOf("a1", teammate, [prompt(2), reply(3, 1)]),
    ...runOf("a2", { ...teammate, customAgentType: "scout" }, [prompt(1), reply(3, 20)]),
    ...runOf("a3", teammate, [prompt(43_201), reply(43_202, 300)]),
    [LOG]: jsonl([invoke(-1, { agent: "idle", agent_id: "a2" })]),
  });
  expect((await read(box)).agents).toMatchObject({
    Explore: { seen: 1, tokens: 1 },
    scout: { seen: 1, tokens: 20 },
    "general-purpose": { seen: 1, tokens: 300 },
    idle: { seen: 0, tokens: null },
  });
});

test.each([
  ["the hook's line for it", { agent_id: "refused", session: "s" }, 1],
  ["a line without ids", {}, 1],
  ["another session's launch", { agent_id: "other", session: "t" }, 2],
  ["a later launch", { agent_id: "other", ts: after(3600) }, 2],
])("a refusal, its retry and %s", async (_, line, seen) => {
  const box = home({
    [`${SESSION}.jsonl`]: jsonl([call("c1", "Scout", -1), result("c1", { is_error: true })]),
    [LOG]: jsonl([invoke(-1, { agent_id: "a1", session: "s" }), invoke(-1, line)]),
  });
  writeLaunch(box, "a1", -1);
  expect((await read(box)).agents.scout.seen).toBe(seen);
});

describe("what a launch costs", () => {
  test("its time includes its tools and not the wait to be continued, however the reads fall", async () => {
    const usesTool = { content: [{ type: "tool_use" }] };
    const records = [BULK, prompt(0), reply(2, 1), reply(3, 1, usesTool), prompt(20), reply(30, 1), prompt(900)];
    const rest = [reply(905, 1, { model: "opus" }), reply(906, 0, { model: "<synthetic>" })];
    const box = home(runOf("a1", { agentType: "scout" }, records));
    await read(box);
    box.append(`${SESSION}/subagents/agent-a1.jsonl`, jsonl(rest));
    const { report, workspace } = await read(box);
    const { id } = workspace.scan.agents.find(({ name }) => name === "scout");
    expect(report.listMeteredLaunches(id)).toEqual([{ at: day(-1), tokens: 4, model: "opus", durationMs: 36_000 }]);
  });

  test("a figure that is missing is left out, and a model that was only asked for is not shown", async () => {
    const outcome = { agentId: "gone", resolvedModel: "opus", totalDurationMs: 9000, totalTokens: 5 };
    const box = home({
      ...runOf("a1", { agentType: "scout" }, [prompt(-900), reply(-899, 100)]),
      ...runOf("a2", { agentType: "scout" }, [prompt(-800), reply(-798, 300)]),
      [`${SESSION}.jsonl`]: jsonl([call("c1", "scout", -1), result("c1", {}, outcome)]),
      [LOG]: jsonl([invoke(-9), invoke(-9, { agent: "idle", model: "inherit" })]),
    });
    const { agents } = await read(box);
    expect(agents.scout.cost).toEqual({
      launches: 3,
      tokens: { launches: 2, median: 200, most: 300, total: 400 },
      durationMs: { launches: 3, median: 2000, most: 9000, total: 12_000 },
      models: [
        { name: "haiku", launches: 2 },
        { name: "opus", launches: 1 },
      ],
    });
    expect(agents.idle).toMatchObject({ seen: 1, cost: null });
  });
});
