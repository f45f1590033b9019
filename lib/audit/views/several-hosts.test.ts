import { expect, test } from "vitest";
import { formatSummary } from "@/lib/model/ledger/summary";
import { writeMarkdownHead } from "@/lib/model/report/markdown";
import { writeReportPage } from "@/lib/model/report/page";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { closeAudit } from "../audits";
import { appWith } from "../decide/testing/app";
import { buildReport } from "../report/report";
import { rescan } from "../rescan";
import { summarize } from "../summary";
import { setUpHosts } from "../switches/testing/other-hosts";
import { open } from "../switches/testing/setup";
import { writeLaunch } from "../usage/testing/records";
import { auditSummaryView } from "./decide";
import { overviewView } from "./overview";
import { sessionView } from "./session";
import { trendsView } from "./trends";

const COPIES = ["home/.gemini/agents/judge.md", "home/.copilot/agents/judge.agent.md"];
const BOT = 'start_agent router:\n   description: "Routes."\n\nsubagent orders:\n   description: "Orders."\n';

/** The first scan is dated by the real clock, and all that follows by this one. */
function tickFromNow({ workspace }) {
  let now = Date.now();
  workspace.now = () => (now += 1_000);
}

test("what could be saved, and what is, is given for each host", async () => {
  const app = await setUpHosts(COPIES, [
    ["gemini", "gone", "project"],
    ["copilot", "gone", "project"],
  ]);
  const byHost = ["Gemini CLI", "Copilot"].map((hostLabel) => ({
    hostLabel,
    tokens: app.rowOf(hostLabel, "judge").tokens,
  }));
  expect(overviewView(app.workspace).savings).toMatchObject({ switches: 2, byHost });

  for (const { hostLabel, tokens } of byHost) {
    const preview = app.show(app.rowOf(hostLabel, "judge").id);
    expect(preview).toMatchObject({
      title: `Switch off judge (${hostLabel})`,
      effect: `Saves about ${tokens} tokens in every ${hostLabel} session.`,
    });
    app.send(preview);
  }
  expect(app.view().off.toReversed()).toMatchObject(byHost);
});

test("copies carry their host's name, and with one host nothing does", async () => {
  async function listNames(files) {
    const app = await setUpHosts(files, [["gemini", "judge", "project"]]);
    const picker = trendsView(app.workspace).agents.map(({ name }) => name);
    app.send(app.show(app.rowOf(files.length > 1 ? "Gemini CLI" : "", "judge").id));
    const report = buildReport(app.workspace);
    const table = formatSummary(summarize(app.workspace), "md");
    return [picker.join(), table, writeReportPage(report), writeMarkdownHead(report), app.wayBack("judge").title];
  }
  for (const text of await listNames(COPIES)) expect(text).toMatch(/judge (back on )?\(Gemini CLI\)/);
  for (const text of await listNames(COPIES.slice(0, 1))) expect(text).not.toContain("(Gemini CLI)");
});

test.each([null, "."])("a namesake that takes a retired agent's place counts, with the folder %s", (dir) => {
  const app = appWith(
    {
      "project/.github/agents/judge.agent.md": agentFile("judge", "Judges."),
      "project/.claude/agents/judge.md": agentFile("judge", "Judges a change with great care."),
      "project/.cursor/agents/scout.md": agentFile("scout", "Finds things."),
    },
    { dir },
  );
  tickFromNow(app);
  const paid = () => overviewView(app.workspace).hosts.find(({ host }) => host === "copilot").tokens;
  const before = paid();
  const id = app.judge("judge.agent.md", "retire");
  const { totalTokens } = app.preview(id).outcome;
  app.insist(id);
  app.insist(app.judge("scout", "retire"));
  expect(totalTokens).toEqual({ before, after: paid() });

  const listDeltas = () => overviewView(app.workspace).hosts.map(({ label, deltaWords }) => [label, deltaWords]);
  expect(Object.fromEntries(listDeltas())).toEqual({ "Claude Code": 0, Copilot: 5, Cursor: -2 });
  const report = buildReport(app.workspace);
  expect(report.movement.listings.find(({ label }) => label === "Copilot").words).toEqual({ before: 1, after: 6 });
  expect(writeMarkdownHead(report)).toMatch(
    /2 removed by a verdict\. With judge \(Copilot\) removed, \S+\.claude\/agents\/judge\.md has the same name/,
  );
  expect(
    auditSummaryView(app.workspace)
      .rows.map(({ hostLabel }) => hostLabel)
      .sort(),
  ).toEqual(["Claude Code", "Copilot", "Cursor"]);

  closeAudit(app.workspace);
  app.box.write("project/.cursor/agents/new.md", agentFile("new", "Is new."));
  rescan(app.workspace);
  expect(Object.fromEntries(listDeltas())).toEqual({ "Claude Code": 0, Copilot: 0, Cursor: 2 });
});

test("a switch that was turned back still marks where the report begins", async () => {
  const app = await setUpHosts(["home/.gemini/agents/idler.md", "home/.gemini/agents/local.md"]);
  tickFromNow(app);
  for (const name of ["idler", "local"]) app.flip(name);
  app.turnOn("idler");
  expect(buildReport(app.workspace).movement).toMatchObject({
    listings: [{ words: { before: 6, after: 3 } }],
    left: [{ name: "local", how: "switch" }],
    joined: [],
  });
});

test("an agent with a warning needs attention", () => {
  const app = appWith({ "project/.cursor/agents/judge.md": agentFile("judge", undefined, undefined, "tools: Read\n") });
  expect(overviewView(app.workspace).attention.warned).toBe(1);
});

test("a host without records or skills is not given another's", async () => {
  const box = sandbox({ "project/sfdx-project.json": "{}", "project/shop.agent": BOT });
  writeLaunch(box, "a", -5);
  const app = await open(box);
  expect(overviewView(app.workspace)).toMatchObject({ isMeasurable: false, coveredDays: 0, sources: [] });
  expect(sessionView(app.workspace).hosts).toMatchObject([{ countsAgentsOnly: true }]);

  const other = await setUpHosts(COPIES.slice(0, 1));
  expect(overviewView(other.workspace).sources.map(({ kind }) => kind)).toEqual(["gemini"]);
  expect(other.view().caveats.join()).not.toContain("hook install");
});
