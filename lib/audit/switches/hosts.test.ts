import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { formatSummary } from "@/lib/model/ledger/summary";
import { agentFile } from "@/lib/testing/sandbox";
import { isQueued } from "../review/queue";
import { summarize } from "../summary";
import { listAgentSwitches } from "../views/savings";
import { measureSavingsOffer } from "./offers";
import { setUpHosts } from "./testing/other-hosts";
import { setUp } from "./testing/setup";

const KEEPS_ON = '{ "agents": { "overrides": { "judge": { "enabled": true } } } }';

function acknowledge({ box }, name) {
  const hashes = { [box.at("project")]: { [name]: hash("sha256", agentFile(name)) } };
  box.write("home/.gemini/acknowledgments/agents.json", JSON.stringify(hashes));
}

test("a project's agent is not idle while its switch would stop a namesake elsewhere, in its own host alone", async () => {
  const app = await setUpHosts(
    ["project/.github/agents/judge.agent.md", "other/.github/agents/judge.agent.md", "home/.gemini/agents/judge.md"],
    [
      ["copilot", "judge", "other"],
      ["gemini", "gone", "other"],
    ],
  );
  const row = app.rowOf("Copilot", "judge");
  expect(row).toMatchObject({ group: "used", caution: "Another project uses its own agent of this name" });
  expect(app.show(row.id).warnings).toEqual(["Another project has its own judge, used 1 time. It goes off too."]);
  expect(app.rowOf("Gemini CLI", "judge")).toMatchObject({ group: "idle", caution: null });
});

test("nor while it would stop the user's own, which it shadows here", async () => {
  const app = await setUpHosts(
    ["project/.gemini/agents/judge.md", "home/.gemini/agents/judge.md"],
    [["gemini", "judge", "other"]],
  );
  acknowledge(app, "judge");
  expect(app.groups()).toEqual({ used: ["judge"] });
  expect(app.show(app.row("judge").id).warnings).toEqual(["Another file defines judge, used 1 time. It goes off too."]);
});

test("a switch in the project's own settings leaves a namesake elsewhere alone", async () => {
  const own = agentFile("own");
  const files = { "project/.claude/agents/own.md": own, "other/.claude/agents/own.md": own };
  expect((await setUp(files, { launches: [["own", "other"]] })).groups().idle).toContain("own");
});

test("where a project keeps an agent on, the row, the preview and the list all say so", async () => {
  const app = await setUpHosts(["home/.gemini/agents/judge.md"], [["gemini", "judge", "project"]], {
    "project/.gemini/settings.json": KEEPS_ON,
  });
  expect(app.row("judge")).toMatchObject({ tokens: 0, caution: expect.stringContaining("keep it on here") });
  expect(measureSavingsOffer(app.workspace).byHost).toEqual([]);
  expect(app.show(app.row("judge").id)).toMatchObject({
    notes: [expect.stringContaining("except where a project turns it on")],
    warnings: [expect.stringMatching(/^It stays on in .*project: /)],
    hazards: [],
    effect: "It saves no tokens here.",
  });

  app.flip("judge");
  expect(app.view()).toMatchObject({ groups: [], off: [{ staysOnHere: true, tokens: 0 }] });
  expect(app.view().caveats.join()).toContain("beats your own settings");
});

test("another recorded project that keeps it on is named, unless it is not trusted", async () => {
  const app = await setUpHosts(["home/.gemini/agents/judge.md"], [["gemini", "judge", "other"]], {
    "other/.gemini/settings.json": KEEPS_ON,
  });
  const warn = () => app.show(app.row("judge").id).warnings;
  expect(warn()).toEqual([expect.stringMatching(/^It stays on in .*other: /)]);
  app.box.write("home/.gemini/trustedFolders.json", "{}");
  expect(warn()).toEqual([expect.stringContaining("no longer load where it was used")]);
});

test("a plugin is not said to stop in a project that keeps it on", async () => {
  const app = await setUp({ "other/.claude/settings.json": '{ "enabledPlugins": { "daily@m": true } }' });
  expect(app.show(app.row("daily").id).warnings).toEqual([
    expect.stringMatching(/^It stays on in .*other: /),
    expect.stringMatching(/where it was used: 1 time in [^,]*project\.$/),
  ]);
});

test("a file that two hosts list has a switch for each, and the table says where it is still on", async () => {
  const app = await setUpHosts(["project/.claude/agents/shared.md"], [["copilot", "gone", "project"]], {
    "project/.claude/commands/go.md": 'Agent(subagent_type="shared")\n',
  });
  const { tokens, group } = app.rowOf("Copilot", "shared");
  expect([group, app.rowOf("Claude Code", "shared").group]).toEqual(["idle", "unmeasured"]);
  const first = app.show(app.rowOf("Claude Code", "shared").id);
  app.send(first, { confirmed: first.hazards });
  expect(summarize(app.workspace).rows).toMatchObject([
    { status: "disabled", stillListedBy: [{ label: "Copilot", tokens }] },
  ]);
  expect(formatSummary(summarize(app.workspace), "md")).toContain("(disabled; still listed by Copilot)");
  expect(listAgentSwitches(app.workspace, app.agentNamed("shared")).links.map(({ label }) => label)).toEqual([
    "Turn it back on (Claude Code)",
    "Switch the agent off (Copilot)",
  ]);
  expect(isQueued(app.agentNamed("shared"))).toBe(true);

  const second = app.show(app.row("shared").id);
  expect(second).toMatchObject({ files: [{ path: "~/.copilot/settings.json" }], warnings: [] });
  app.send(second, { confirmed: second.hazards });
  expect(app.view()).toMatchObject({ groups: [], off: [{ tokens }, {}] });
  expect(isQueued(app.agentNamed("shared"))).toBe(false);
  app.send(app.show(app.view().off[0].id));
  expect(app.view()).toMatchObject({ groups: [{ rows: [{ tokens }] }], off: [{}] });
  expect(app.status("shared")).toBe("disabled");
});
