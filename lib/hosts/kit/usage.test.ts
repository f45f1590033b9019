import fs from "node:fs";
import { expect, test } from "vitest";
import { read } from "@/lib/audit/usage/testing/records";
import { agentFile, sandbox } from "@/lib/testing/sandbox";

const NOW = Date.UTC(2026, 11, 26);

/** Records that the real program wrote, and the files among them. */
function withRecords(host, files = {}) {
  const box = sandbox(files);
  box.layOut(`other-hosts/usage/${host}`);
  const records = fs
    .readdirSync(box.at("home"), { recursive: true })
    .map((file) => `home/${file}`)
    .filter((file) => /\.(jsonl|project_root)$/.test(file));
  for (const file of records) box.write(file, box.read(file).replaceAll("@ROOT@", box.root));
  return { box, records, expected: JSON.parse(box.read("expected.json")) };
}

function expectCounts({ agents }, { agents: launched, failedCalls, selectedAsMainAgent = {} }) {
  const pick = (key) =>
    Object.fromEntries(Object.entries(agents).flatMap(([name, usage]) => (usage[key] ? [[name, usage[key]]] : [])));
  const want = (key) => Object.fromEntries(Object.entries(launched).map(([name, counts]) => [name, counts[key]]));
  expect([pick("seen"), pick("tokens"), pick("failed"), pick("mainSessions")]).toEqual([
    want("launches"),
    want("totalTokens"),
    failedCalls,
    selectedAsMainAgent,
  ]);
}

const HOSTS = ["codex", "copilot", "gemini"];

test.each(HOSTS)("%s: launches, tokens and refusals, also when read while they are written", async (host) => {
  const { box, records, expected } = withRecords(host);
  const texts = records.map(box.read);
  for (const share of [0.3, 0.6]) {
    for (const [at, file] of records.entries())
      if (file.endsWith("l")) box.write(file, texts[at].slice(0, texts[at].length * share));
    await read(box, NOW, { hosts: [host] });
  }
  for (const [at, file] of records.entries()) box.write(file, texts[at]);
  const result = await read(box, NOW, { hosts: [host] });
  expectCounts(result, expected);
  for (const name of Object.keys(expected.agents)) {
    const { cost, seen } = result.agents[name];
    expect([cost.durationMs.launches, cost.models.reduce((sum, each) => sum + each.launches, 0)]).toEqual([seen, seen]);
  }
  expect(result[host]).toMatchObject({ status: "ok", skippedLines: 0 });
});

test.each(HOSTS)("%s: a byte-order mark and CRLF change nothing, and a project counts its own", async (host) => {
  const { box, records, expected } = withRecords(host, { "project/.claude/x": "", "other/.claude/x": "" });
  for (const file of records) box.write(file, `\ufeff${box.read(file).replaceAll("\n", "\r\n")}`);
  expectCounts(await read(box, NOW, { hosts: [host], dir: "." }), expected);
  expect((await read(box, NOW, { hosts: [host], dir: "../other" })).agents).toEqual({});
});

test.each(HOSTS)("%s: records in another form cover no time", async (host) => {
  const { box, records } = withRecords(host);
  for (const file of records) box.write(file, '{"version":2}\n');
  expect((await read(box, NOW, { hosts: [host] }))[host]).toMatchObject({ status: "not-understood", covers: [] });
});

test("the records of a host without agents are not read", async () => {
  const { box } = withRecords("codex", { "home/.claude/agents/a.md": agentFile("a") });
  expect((await read(box, NOW)).codex).toBeUndefined();
});

test("a launch in Copilot counts for the file that it borrowed", async () => {
  const { box } = withRecords("copilot", { "project/.claude/agents/reviewer.md": agentFile("reviewer") });
  expect((await read(box, NOW)).agents.reviewer).toMatchObject({ seen: 2, tokens: 440 });
});

test("nothing is covered before a compressed session", async () => {
  const { box } = withRecords("codex", { "home/.codex/sessions/rollout-old.jsonl.zst": "" });
  fs.utimesSync(box.at("home/.codex/sessions/rollout-old.jsonl.zst"), new Date(NOW - 1000), new Date(NOW - 1000));
  expect((await read(box, NOW, { hosts: ["codex"] })).codex.covers).toEqual([{ from: NOW - 1000, to: NOW }]);
});
