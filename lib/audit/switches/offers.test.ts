import { expect, test } from "vitest";
import { sumOf } from "@/lib/model/base/collections";
import { agentFile } from "@/lib/testing/sandbox";
import { prepareIdleDays } from "../usage/idle";
import { invoke, jsonl, LOG, writeLaunch } from "../usage/testing/records";
import { listAgentSwitches } from "../views/savings";
import { measureSavingsOffer } from "./offers";
import { open, SETTINGS, setUp, skillFile, USER } from "./testing/setup";

test("rows are grouped by use, and the offer is what the idle ones really save", async () => {
  const app = await setUp();
  expect(app.groups()).toEqual({
    idle: ["cloud", "idle", "infra:helm"],
    local: ["infra", "local"],
    used: ["busy", "daily"],
  });
  const [idle] = app.view().groups;
  expect(idle.title).toBe("Not used in the 28 days covered");
  expect(idle.rows[0]).toMatchObject({ name: "cloud", facts: "2 agents, 1 skill", caution: null });

  const offer = measureSavingsOffer(app.workspace);
  const before = app.view().sessions[0].tokens;
  for (const { name } of idle.rows) app.flip(name);
  expect(offer).toMatchObject({ switches: 3, byHost: [{ tokens: before - app.view().sessions[0].tokens }] });
  expect(sumOf(app.view().off, ({ tokens }) => tokens)).toBe(offer.byHost[0].tokens);
});

test("without records nothing is idle, and a log of launches says nothing about skills", async () => {
  const app = await setUp({}, { hasRecords: false });
  expect(Object.keys(app.groups())).toEqual(["unmeasured"]);
  expect(app.view().groups[0].rows[0].name).toBe("cloud");
  expect(app.view().caveats.join()).toMatch(/There are no usage records[^`]*hook install usage$/);
  expect(measureSavingsOffer(app.workspace)).toMatchObject({ switches: 0, byHost: [], allSwitches: 6 });

  const log = jsonl([invoke(-20, { agent: "busy" }), invoke(-1, { agent: "busy" })]);
  const logged = await setUp({ [LOG]: log }, { hasRecords: false });
  expect(logged.groups()).toMatchObject({ unmeasured: ["cloud", "daily"], idle: expect.arrayContaining(["infra"]) });
});

test("hooks and servers are named, and their use is not passed off as none", async () => {
  const app = await setUp({
    "plugins/cloud/hooks/hooks.json": '{ "hooks": { "PreToolUse": [] } }',
    "plugins/cloud/.claude-plugin/plugin.json": '{ "hooks": { "Stop": [] }, "mcpServers": { "bill": {} } }',
  });
  expect(app.groups()).toMatchObject({ idle: ["idle", "infra:helm"], unseen: ["cloud"] });
  expect(measureSavingsOffer(app.workspace).switches).toBe(2);
  expect(app.row("cloud").caution).toBe("The use of its hooks and MCP servers is not measured");
  const facts = Object.fromEntries(app.show(app.row("cloud").id).facts.map(({ label, lines }) => [label, lines[0]]));
  expect(facts).toMatchObject({ "2 agents": "aws, gcp", "2 hook events": "PreToolUse, Stop", "1 MCP server": "bill" });
});

test("out of a list that is over its budget, skills save less than their lines", async () => {
  const long = skillFile("Explains the matter at some length. ".repeat(20));
  const skills = (folder) => [1, 2, 3, 4].map((number) => [`${folder}/skills/s${number}/SKILL.md`, long]);
  const files = Object.fromEntries([...skills("plugins/cloud"), ...skills(USER)]);
  const roomy = await setUp(files);
  const { effect } = roomy.show(roomy.row("cloud").id);
  const [large, small] = /about ([\d,]+) tokens.* 200k context window, it saves about (\d+)/
    .exec(effect)
    .slice(1)
    .map(Number);
  expect(large).toBe(roomy.row("cloud").tokens);
  expect(small).toBeLessThan(large / 4);

  const settings = { enabledPlugins: { "cloud@m": true }, skillListingBudgetFraction: 0.0025 };
  const tight = await setUp({ ...files, [SETTINGS]: JSON.stringify(settings) });
  expect(tight.row("cloud").tokens).toBeLessThan(large / 4);
});

test("an agent is not idle while a rule by its name would stop another project's own", async () => {
  const app = await setUp({ "other/.claude/agents/idle.md": agentFile("idle") }, { launches: [["idle", "other"]] });
  expect(app.groups().used).toContain("idle");
  expect(app.show(app.row("idle").id).warnings.join()).toContain("Another project has its own idle, used 1 time");
});

test("an agent has its own switches and its plugin's, and a host or a setting without one says why", async () => {
  const app = await setUp({
    "managed/managed-settings.json": '{ "enabledPlugins": { "infra@m": true } }',
    "project/sfdx-project.json": "{}",
    "project/shop.agent":
      'start_agent router:\n   description: "Routes."\n\nsubagent orders:\n   description: "Orders."\n',
  });
  const list = (name) => listAgentSwitches(app.workspace, app.agentNamed(name));
  const labels = (name) => list(name).links.map(({ label }) => label);
  expect(labels("busy")).toEqual(["Switch the agent off", "Move it into one project"]);
  expect(labels("cloud:aws")[0]).toBe("Switch the plugin off");
  expect(labels("infra:helm")).toEqual(["Switch the agent off"]);
  expect(list("orders")).toEqual({ links: [], whyNone: expect.stringContaining("Agent Script has no setting") });
  app.flip("cloud");
  expect(labels("cloud:aws")).toEqual(["Turn the plugin back on"]);
});

test("a last use over 90 days ago is idle here as on the Overview", async () => {
  const { box } = await setUp();
  writeLaunch(box, "old", -120, { name: "idle", cwd: box.at("other") });
  const app = await open(box);
  expect(prepareIdleDays(app.workspace)(app.agentNamed("idle"))).not.toBeNull();
  expect(app.groups().idle).toContain("idle");
  expect(app.row("idle")).toMatchObject({ label: "Switch off", facts: expect.stringContaining("1 use before them") });
});

test("a plugin's skill that another project names keeps the plugin out of the idle ones", async () => {
  const app = await setUp({ "other/.claude/commands/ship.md": "Test it, then run /cloud:up.\n" });
  expect(app.groups().launched).toContain("cloud");
  expect(app.show(app.row("cloud").id).hazards).toEqual([
    expect.stringMatching(/ship.md:1.* names the skill cloud:up/),
  ]);
});

test("hosts are not added up, and each row names its own", async () => {
  const alone = (await setUp()).view().sessions;
  const { sessions, groups } = (await setUp({ "project/.github/agents/own.agent.md": agentFile("own") })).view();
  expect(sessions).toMatchObject([alone[0], { hostLabel: "Copilot" }]);
  expect(groups.flatMap(({ rows }) => rows).find(({ name }) => name === "own").sort).toBe("Copilot project agent");
});
