import fs from "node:fs";
import { expect, test } from "vitest";
import { writeMarkdownHead } from "@/lib/model/report/markdown";
import { writeReportPage } from "@/lib/model/report/page";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit } from "../audits";
import { AGENTS, appWith, LEDGER } from "../decide/testing/app";
import { rescan } from "../rescan";
import { SETTINGS, setUp } from "../switches/testing/setup";
import { auditSummaryView } from "../views/decide";
import { buildReport } from "./report";

/** The first scan is dated by the real clock, and all that follows by this one. */
function tickFromNow({ workspace }) {
  let now = Date.now();
  workspace.now = () => (now += 1_000);
}

test("every agent that left the listing is counted, whichever way it went", async () => {
  const plugins = { "cloud@m": true, "infra@m": true, "daily@m": true };
  const app = await setUp({
    [SETTINGS]: JSON.stringify({
      env: { KEY: "s3cret" },
      permissions: { deny: ["WebFetch"] },
      enabledPlugins: plugins,
    }),
    [`${AGENTS}/stray.md`]: agentFile("stray"),
    [`${AGENTS}/unread.md`]: agentFile("unread"),
    "project/.opencode/agents/writer.md": "---\ndescription: Writes docs.\nmode: subagent\n---\nWrite.\n",
  });
  tickFromNow(app);
  const before = buildReport(app.workspace).movement;
  expect(before.since).toBeNull();

  app.flip("cloud", { reason: "We left the cloud." });
  app.flip("idle");
  app.yes(app.judge("local", "retire"));
  app.yes(app.judge("infra:helm", "retire"));
  app.judge("stray", "keep");
  app.judge("busy", "retire");
  fs.rmSync(app.box.at(AGENTS, "stray.md"));
  rescan(app.workspace);

  const report = buildReport(app.workspace);
  const [claude, opencode] = report.movement.listings;
  expect(claude).toMatchObject({ agents: { before: 9, after: 3 }, words: { before: before.listings[0].words.after } });
  expect(opencode).toEqual(before.listings[1]);
  expect(Object.fromEntries(report.movement.left.map(({ name, how }) => [name, how]))).toEqual({
    "cloud:aws": "switch",
    "cloud:gcp": "switch",
    idle: "switch",
    local: "verdict",
    "infra:helm": "verdict",
    stray: "otherwise",
  });
  expect(auditSummaryView(app.workspace).movement).toEqual(report.movement);
  expect(report.verdicts.map(({ name, isGone }) => [name, isGone])).toEqual([
    ["busy", false],
    ["infra:helm", false],
    ["local", true],
    ["stray", true],
  ]);
  expect(report.settings.map(({ path, text }) => [path, JSON.parse(text)])).toEqual([
    [
      "~/.claude/settings.json",
      { enabledPlugins: { "cloud@m": false }, permissions: { deny: ["Agent(idle)", "Agent(infra:helm)"] } },
    ],
  ]);
  for (const text of [writeReportPage(report), writeMarkdownHead(report)]) {
    expect(text).toContain(
      "6 agents have left the listing: 2 removed by a verdict; 3 switched off or moved; 1 deleted",
    );
    expect(text).toContain("We left the cloud.");
    expect(text).toContain("busy (Claude Code): Retire waits for a decision.");
    expect(text).toMatch(/\d agents have not been reviewed/);
    expect(text).not.toMatch(/s3cret|unread/);
  }

  app.turnOn("cloud");
  closeAudit(app.workspace);
  const later = buildReport(app.workspace);
  expect(later.movement.left).toHaveLength(4);
  expect(later.settings[0].text).not.toContain("cloud");
  expect(writeReportPage(later)).toContain("It has been turned back since.");
});

test("a colleague with the ledger alone sees the removed agents, as text", () => {
  const entry = { verdict: "Retire", action: "applied", reason: '</td><script src="x">[a](b)\n# Title' };
  const app = appWith({
    [`${AGENTS}/scout.md`]: agentFile("scout"),
    [LEDGER]: JSON.stringify({ agents: { "# <img>": entry, elsewhere: { verdict: "Keep" } } }),
  });
  const report = buildReport(app.workspace);
  expect(report.verdicts.map(({ name }) => name)).toEqual(["# <img>"]);
  expect(writeReportPage(report)).toContain("&#60;/td&#62;&#60;script");
  expect(writeReportPage(report)).not.toMatch(/<script|<img/);
  expect(writeMarkdownHead(report)).toContain(
    String.raw`- \# \<img\>: Retire (applied; no longer there). \</td\>\<script src="x"\>\[a\](b) # Title`,
  );
});

test("a block that several bots have leaves the bot that it was retired from", () => {
  const bot = (name) =>
    `config:\n  developer_name: "${name}"\nstart_agent router:\n  description: "Routes"\nsubagent chat:\n  description: "Makes small talk"\n`;
  const app = appWith({ "project/a.agent": bot("Shop"), "project/b.agent": bot("Desk") }, { dir: "." });
  tickFromNow(app);
  app.yes(app.judge("chat", "retire"));
  const { movement, verdicts } = buildReport(app.workspace);
  expect(movement.listings.map(({ label, words }) => [label, words.before, words.after])).toEqual([
    ["Agent Script, Shop", 4, 1],
    ["Agent Script, Desk", 4, 4],
  ]);
  expect(movement.left).toEqual([{ name: "chat (Shop)", how: "verdict" }]);
  expect(verdicts.map(({ name }) => name)).toEqual(["chat (Shop)"]);
});

test("a removed agent keeps its use on record, also where that is none", async () => {
  const app = await setUp();
  for (const name of ["idle", "local"]) app.yes(app.judge(name, "retire"));
  const counts = [0, 1].map((seen) => ({ usage90d: { seen, coveredDays: 28 } }));
  expect(buildReport(app.workspace).verdicts).toMatchObject(counts);
  expect(auditSummaryView(app.workspace).rows.slice(0, 2)).toMatchObject(counts);
});

test.each([
  ["project/.claude/agents/last.md", "Claude Code"],
  ["project/.github/agents/last.agent.md", "Copilot"],
  ["project/.opencode/agents/last.md", "OpenCode"],
  ["home/.cursor/agents/last.md", "Cursor"],
])("the verdict on a folder's last agent stays in the report: %s", (file, label) => {
  const more = label === "OpenCode" ? "mode: subagent\n" : "";
  const app = appWith({
    [`${AGENTS}/stays.md`]: agentFile("stays"),
    [file]: agentFile("last", undefined, "Go.", more),
  });
  tickFromNow(app);
  app.yes(app.judge("last", "retire"));
  const { verdicts, movement } = buildReport(app.workspace);
  expect(verdicts).toMatchObject([{ name: "last", verdict: "Retire", isGone: true }]);
  expect(movement.left).toEqual([{ name: "last", how: "verdict" }]);
  const { agents } = movement.listings.find((listing) => listing.label === label);
  expect(agents.before - agents.after).toBe(1);
});

test("a file that several hosts list leaves once", () => {
  const app = appWith({
    "project/.claude/agents/shared.md": agentFile("shared"),
    "project/.claude/agents/stray.md": agentFile("stray"),
    "project/.github/agents/own.agent.md": agentFile("own"),
    "project/.cursor/agents/other.md": agentFile("other"),
  });
  tickFromNow(app);
  app.yes(app.judge("shared", "retire"));
  fs.rmSync(app.box.at("project/.claude/agents/stray.md"));
  rescan(app.workspace);
  expect(buildReport(app.workspace).movement.left).toEqual([
    { name: "shared", how: "verdict" },
    { name: "stray", how: "otherwise" },
  ]);
});
