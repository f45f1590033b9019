import fs from "node:fs";
import { expect, test } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { writeTranscripts } from "@/scripts/bench/transcripts";
import { BULK, call, day, home, invoke, iso, jsonl, LOG, PROJECTS, read, result, writeLaunch } from "./testing/records";

const SESSION = `${PROJECTS}/slug/s.jsonl`;
const RUN = `${PROJECTS}/slug/s/subagents/agent-a1`;
const countsOf = (agents, field) =>
  Object.fromEntries(Object.entries(agents).flatMap(([name, usage]) => (usage[field] ? [[name, usage[field]]] : [])));

test("the recorded sessions give the true counts, also when read again and after they are deleted", async () => {
  const box = home({ "home/.claude/agents/any-name.md": agentFile("demo-reviewer") });
  box.layOut("claude-code/usage", "home/.claude");
  const expected = JSON.parse(box.read("home/.claude/expected.json"));
  for (const pass of [1, 2, 3]) {
    if (pass === 3) fs.rmSync(box.at(PROJECTS), { recursive: true });
    const { agents } = await read(box, Date.UTC(2026, 11, 26));
    expect(countsOf(agents, "seen")).toEqual(expected.subagentLaunches);
    expect(countsOf(agents, "failed")).toEqual(expected.failedLaunches);
    expect(countsOf(agents, "mainSessions")).toEqual(expected.mainThreadSessions);
  }
});

test.each(["legacy-2.0.76", "legacy-2.1.126"])("%s has one launch, and warm-ups do not count", async (layout) => {
  const box = home();
  box.layOut(`claude-code/usage/${layout}`, `${PROJECTS}/slug`);
  const { agents } = await read(box);
  expect(countsOf(agents, "seen")).toEqual({ "t-csv": 1 });
  expect(agents["t-csv"].tokens).toBe(200);
});

test("generated transcripts give the generator's counts", async () => {
  const box = home();
  const launches = writeTranscripts(box.at(PROJECTS), 3);
  const { agents, transcripts } = await read(box, Date.now());
  expect(countsOf(agents, "seen")).toEqual(Object.fromEntries(launches));
  expect(transcripts.skippedLines).toBe(0);
});

test("a killed session's call and its unlinked run are one launch", async () => {
  const box = home({
    [SESSION]: jsonl([call("c1", "scout", -1)]),
    [`${RUN}.jsonl`]: jsonl([{ type: "user", timestamp: iso(-1), sessionId: "s" }]),
    [`${RUN}.meta.json`]: '{"agentType":"scout"}',
  });
  expect((await read(box)).agents.scout.seen).toBe(1);
});

test("a call becomes a refusal when its result comes in a later read, but not when the user stopped it", async () => {
  const box = home({ [SESSION]: jsonl([BULK, call("c1", "scout", -1), call("c2", "scout", -1)]) });
  await read(box);
  const stopped = result("c2", { is_error: true, content: "[Request interrupted by user for tool use]" });
  box.append(SESSION, jsonl([result("other", { is_error: true }), result("c1", { is_error: true }), stopped]));
  expect((await read(box)).agents.scout).toMatchObject({ seen: 1, failed: 1 });
});

test("an agent that ran and then failed was not refused", async () => {
  const box = home();
  writeLaunch(box, "a1", -1);
  box.append(`${PROJECTS}/slug/a1.jsonl`, jsonl([result("call-a1", { is_error: true })]));
  expect((await read(box)).agents.scout).toMatchObject({ seen: 1, failed: 0 });
});

test("copies and quotations of a call are no launch, and spaces in the JSON change nothing", async () => {
  const quoted = { type: "user", message: { content: JSON.stringify(call("c2", "idle", -1)) } };
  const lines = jsonl([quoted, call("c3", "idle", -1, { type: "api-request-blob" })]);
  const spaced = [call("c1", "scout", -1), call("c4", "scout", -1), result("c4", { is_error: true })].map((record) =>
    JSON.stringify(record, null, 1).replaceAll("\n", ""),
  );
  const { agents } = await read(home({ [SESSION]: `\uFEFF${lines}${spaced.join("\r\n")}` }));
  expect(agents.idle.seen).toBe(0);
  expect(agents.scout).toMatchObject({ seen: 1, failed: 1 });
});

test("tokens are summed once per message, also where a read ends between two of its lines", async () => {
  const reply = (id, output) => ({
    type: "assistant",
    message: { id, usage: { input_tokens: 10, output_tokens: output } },
  });
  const box = home({
    [`${RUN}.meta.json`]: '{"agentType":"scout"}',
    [`${RUN}.jsonl`]: jsonl([{ timestamp: iso(-1), cwd: "/work" }, BULK, ...[..."abcdefg"].map((id) => reply(id, 1))]),
  });
  expect((await read(box)).agents.scout.tokens).toBe(77);
  box.append(`${RUN}.jsonl`, jsonl([reply("g", 5), reply("h", 1)]));
  expect((await read(box)).agents.scout).toMatchObject({ seen: 1, tokens: 92 });
});

test("a damaged line is named with its file, and the rest is read", async () => {
  const content = `${jsonl([call("c1", "scout", -1)])}{"type":"user","mess\n${jsonl([call("c2", "scout", -1)])}`;
  const { agents, transcripts } = await read(home({ [SESSION]: content }));
  expect(agents.scout.seen).toBe(2);
  expect(transcripts).toMatchObject({ status: "ok", skippedLines: 1, firstSkippedLine: 2 });
  expect(transcripts.message).toMatch(/line 2 of slug.s\.jsonl/);
});

test("a folder of something else is not understood, and a loop of links ends", async () => {
  const box = home({ [SESSION]: "not JSON\n" });
  fs.symlinkSync(box.at(PROJECTS), box.at(PROJECTS, "slug/loop"));
  fs.symlinkSync(box.at("nowhere"), box.at(PROJECTS, "slug/gone.jsonl"));
  expect((await read(box)).transcripts).toMatchObject({ status: "not-understood", skippedLines: 1, covers: [] });
});

test.skipIf(process.getuid?.() === 0)("coverage starts after a file that cannot be read", async () => {
  const box = home({ [SESSION]: "" });
  writeLaunch(box, "a1", -20);
  fs.utimesSync(box.at(SESSION), new Date(day(-10)), new Date(day(-10)));
  fs.chmodSync(box.at(SESSION), 0);
  expect((await read(box)).transcripts).toMatchObject({
    status: "unreadable",
    covers: [{ from: day(-10), to: day(0) }],
  });
});

test("no prompt or reply reaches the database", async () => {
  const secret = "CONFIDENTIAL";
  const launch = call("c1", "scout", -1);
  Object.assign(launch.message.content[0].input, { prompt: secret, description: secret });
  const usage = { output_tokens: 1 };
  const box = home({
    [SESSION]: `${jsonl([BULK, launch, result("c1", { content: secret }, { prompt: secret })])}{"content":"${secret}`,
    [`${RUN}.jsonl`]: jsonl([BULK, { type: "assistant", message: { id: "m", usage, content: [{ text: secret }] } }]),
    [`${RUN}.meta.json`]: JSON.stringify({ agentType: "scout", description: secret }),
    [LOG]: `${jsonl([invoke(-1, { prompt_full: secret })])}${secret}\n{\n"prompt": "${secret}",\n`,
  });
  await read(box);
  const bytes = Buffer.concat(fs.readdirSync(box.at("data")).map((file) => fs.readFileSync(box.at("data", file))));
  expect(bytes.includes("scout")).toBe(true);
  expect(bytes.includes(secret)).toBe(false);
});
