import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { undoChange } from "../decide/recovery";
import { treeOf } from "../decide/testing/app";
import { buildQueue } from "../review/queue";
import { ingestUsage } from "../usage/ingest";
import { writeLaunch } from "../usage/testing/records";
import { historyView } from "../views/history";
import { fileView } from "../views/launches";
import { listSwitchesMade } from "./back";
import { open, SETTINGS, setUp, USER } from "./testing/setup";

const OTHERS = "other/.claude/settings.local.json";

describe("a switch", () => {
  test("writes nothing until it is answered, then the bytes shown, and never the ledger", async () => {
    const app = await setUp();
    const before = treeOf(app.box);
    const preview = app.show(app.row("cloud").id);
    expect(treeOf(app.box)).toEqual(before);

    const id = app.send(preview, { reason: " We left the cloud. " });
    expect(app.box.read(SETTINGS)).toBe(preview.files[0].after);
    expect(app.status("cloud:aws")).toBe("disabled");
    expect(app.box.exists(`${USER}/stocktake`)).toBe(false);
    expect(() => app.send(preview)).toThrow("no longer on offer");
    const made = { reason: "We left the cloud.", use: "No use in the 28 days covered" };
    expect(historyView(app.workspace)).toMatchObject({ switches: [{ made }], otherChanges: [] });

    undoChange(app.workspace, id);
    expect(treeOf(app.box)).toEqual(before);
    expect(listSwitchesMade(app.workspace)).toMatchObject([{ ...made, name: "cloud", isInForce: false }]);
  });

  test("is refused where the file changed since the preview, or does not parse", async () => {
    const app = await setUp();
    const preview = app.show(app.row("idle").id);
    app.box.write(SETTINGS, '{ "model": "opus" }');
    expect(() => app.send(preview)).toThrow("has changed since this diff was shown");
    app.box.write(SETTINGS, '{ "model": ');
    const broken = app.show(app.row("idle").id);
    expect(broken.refusal).toMatch(/settings\.json.*left alone/);
    expect(() => app.send(broken)).toThrow("left alone");
    expect(app.box.read(SETTINGS)).toBe('{ "model": ');
  });

  test("is shown again where it was used since the preview, and not for the use of another", async () => {
    const { workspace, box, ...app } = await setUp();
    const [idle, cloud] = ["idle", "cloud"].map((name) => app.show(app.row(name).id));
    writeLaunch(box, "new", -0.1, { name: "idle", cwd: box.at("project") });
    await ingestUsage(workspace);
    expect(() => app.send(idle)).toThrow("New use is on record");
    expect(app.status("idle")).toBe("active");
    app.send(cloud);

    const again = app.show(idle.id);
    expect(again.warnings.join()).toContain("where it was used: 1 time");
    app.send(again);
    expect(app.view().off[0].use).toContain("1 use on record");
  });

  test("that breaks a launch takes the second confirmation, also for one written since the preview", async () => {
    const app = await setUp();
    const early = app.show(app.row("cloud").id);
    app.box.write(`${USER}/commands/go.md`, 'Call Task(subagent_type="cloud:aws").\nThen run /cloud:up.\n');
    expect(() => app.send(early)).toThrow("has to be accepted first");

    expect(app.groups().launched).toEqual(["cloud", "cloud:aws"]);
    const { hazards } = app.show(early.id);
    expect(hazards).toEqual([
      "~/.claude/commands/go.md:1 (/go) launches cloud:aws, and would stop working.",
      "~/.claude/commands/go.md:2 (/go) names the skill cloud:up, and would stop working.",
    ]);
    app.send(early, { confirmed: hazards });
    expect(app.status("cloud:aws")).toBe("disabled");
  });

  test("counts the launches in other recorded projects, but for those that keep it", async () => {
    const app = await setUp({
      "other/.claude/commands/go.md": 'Task(subagent_type="idle")\nTask(subagent_type="infra:terra")\n',
    });
    expect(app.groups().launched).toEqual(["idle"]);
    const { hazards, impact } = app.show(app.row("idle").id);
    expect(hazards).toEqual([expect.stringMatching(/other.*go\.md:1 \(\/go\) launches idle/)]);
    expect(fileView(app.workspace, impact.references[0].path, 1).totalLines).toBe(2);

    const onlyThere = app.show(app.row("infra").id);
    expect(onlyThere.hazards).toEqual([]);
    expect(app.show(onlyThere.others[0].id).hazards.join()).toContain("go.md:2 (/go) launches infra:terra");
  });

  test("says which projects overrule it, and claims no saving where one does", async () => {
    const on = '{ "enabledPlugins": { "cloud@m": true } }';
    const app = await setUp({ [OTHERS]: on, "project/.claude/settings.json": on });
    const { warnings, effect } = app.show(app.row("cloud").id);
    expect(warnings.toSorted()).toEqual([
      expect.stringMatching(/stays on in .*other: that project's \.claude.settings\.local\.json/),
      expect.stringMatching(/stays on in .*project: that project's \.claude.settings\.json/),
    ]);
    expect(effect).toBe("It saves no tokens here.");

    app.flip("cloud");
    expect(app.status("cloud:aws")).toBe("active");
    app.flip("cloud");
    expect(app.status("cloud:aws")).toBe("disabled");
    expect(app.box.read("project/.claude/settings.json")).toBe(on);
    expect(app.view().off).toHaveLength(2);
  });

  test("denies a project's agent in that project alone", async () => {
    const app = await setUp({ "project/.claude/agents/own.md": agentFile("own") });
    app.flip("own");
    expect(app.json("project/.claude/settings.local.json")).toEqual({ permissions: { deny: ["Agent(own)"] } });
    expect(app.json(SETTINGS).permissions).toBeUndefined();
  });

  test("takes its agents out of the queue and of Decide, and turning it on brings them back", async () => {
    const app = await setUp();
    for (const name of ["cloud:aws", "idle", "local"]) app.judge(name, "retire");
    const queued = () => buildQueue(app.workspace).length;
    expect(queued()).toBe(7);
    for (const name of ["cloud", "idle", "local"]) app.flip(name);
    expect([app.toDecide(), queued()]).toEqual([[], 3]);

    for (const name of ["cloud", "local"]) app.turnOn(name);
    app.judge("idle", "retire");
    expect(app.toDecide()).toEqual(["Retire cloud:aws", "Retire local", "Retire idle"]);
  });
});

describe("keeping to projects", () => {
  test("turns a plugin on where it was used, and warns of a choice that leaves that out", async () => {
    const app = await setUp({ "other/CLAUDE.md": 'Call Task(subagent_type="infra:terra").' });
    const preview = app.show(app.row("infra").id);
    const [other, here] = preview.projects.offered;
    expect([other.isChosen, here.isChosen, preview.warnings]).toEqual([true, false, []]);
    expect(app.show(preview.id, [here.id]).warnings.join()).toMatch(/no longer load where it was used: 1 time in/);
    expect(app.show(preview.id, [app.box.at("bin")]).refusal).toBe("Choose the projects that keep it.");

    app.send(preview);
    expect(app.status("infra:terra")).toBe("disabled");
    const there = await open({ ...app.box, environment: { ...app.box.environment, cwd: app.box.at("other") } });
    expect(there.status("infra:terra")).toBe("active");

    fs.rmSync(app.box.at("other"), { recursive: true });
    app.turnOn("infra");
    expect([app.status("infra:terra"), app.box.exists("other")]).toEqual(["active", false]);
  });

  test("moves an agent's very bytes to its repository's root, and back with later edits", async () => {
    const [from, to] = [`${USER}/agents/local.md`, "other/.claude/agents/local.md"];
    const text = `\uFEFF${agentFile("local").replaceAll("\n", "\r\n")}`;
    const app = await setUp({ [from]: text });
    fs.chmodSync(app.box.at(from), 0o600);
    app.flip("local");
    expect([app.box.read(to), fs.statSync(app.box.at(to)).mode & 0o777]).toEqual([text, 0o600]);
    expect(app.box.exists(from)).toBe(false);

    app.box.write(to, `${text}More.\r\n`);
    app.turnOn("local");
    expect([app.box.read(from), app.box.exists(to)]).toEqual([`${text}More.\r\n`, false]);
  });

  test("moves a link as a link, overwrites nothing, and owns up to a namesake", async () => {
    const app = await setUp({
      "dotfiles/local.md": agentFile("local"),
      "other/.claude/agents/z.md": agentFile("busy"),
    });
    fs.rmSync(app.box.at(USER, "agents/local.md"));
    fs.symlinkSync("../../../dotfiles/local.md", app.box.at(USER, "agents/local.md"));
    app.flip("local");
    expect(fs.realpathSync(app.box.at("other/.claude/agents/local.md"))).toBe(
      fs.realpathSync(app.box.at("dotfiles/local.md")),
    );

    const move = `agent-move-${app.agentNamed("busy").id}`;
    const other = [app.show(move).projects.offered.find(({ path }) => path.endsWith("other")).id];
    expect(app.show(move, other).hazards.join()).toContain("has the same name");
    app.box.write("other/.claude/agents/busy.md", "Theirs.");
    expect(app.show(move, other).refusal).toContain("already exists");
  });
});

describe("turning back on", () => {
  test("works in any order, however the settings were rewritten", async () => {
    const app = await setUp();
    for (const name of ["idle", "cloud", "busy", "daily"]) app.flip(name);
    const deny = ["Bash(rm:*)", "Task(idle)", "Agent(busy)"];
    app.box.write(
      SETTINGS,
      JSON.stringify({ model: "opus", permissions: { deny }, enabledPlugins: { "daily@m": true } }),
    );
    expect(app.view().off.map(({ name }) => name)).toEqual(["busy", "cloud", "idle"]);

    for (const name of ["cloud", "idle", "busy"]) app.turnOn(name);
    expect(app.json(SETTINGS)).toEqual({
      model: "opus",
      permissions: { deny: ["Bash(rm:*)"] },
      enabledPlugins: { "daily@m": true, "cloud@m": true },
    });
    expect(app.view().off).toEqual([]);
  });

  test("leaves nothing off where the rule has been doubled since, and says what else keeps an agent off", async () => {
    const app = await setUp();
    for (const name of ["idle", "infra:helm", "infra"]) app.flip(name);
    const settings = app.json(SETTINGS);
    settings.permissions.deny.push("Task(idle)");
    app.box.write(SETTINGS, JSON.stringify(settings));
    app.turnOn("idle");
    expect(app.status("idle")).toBe("active");
    expect(app.wayBack("infra:helm").warnings.join()).toMatch(/stays off here.*infra@m/);
  });

  test.each([
    [
      "an OpenCode agent",
      { "project/.opencode/agents/scout.md": "---\ndescription: Looks.\nmode: subagent\n---\nLook.\n" },
      "scout",
    ],
    [
      "an agent of OpenCode's config",
      {
        "project/opencode.json":
          '{ "agent": { "scout": { "description": "Looks.", "mode": "subagent", "prompt": "Look." } } }',
      },
      "scout",
    ],
    [
      "one of slim's",
      {
        "project/.opencode/oh-my-opencode-slim.json": '{ "agents": { "oracle": { "model": "a/Look." } } }',
        "project/opencode.json": '{ "plugin": ["oh-my-opencode-slim"] }',
      },
      "oracle",
    ],
    ["a Gemini CLI agent", { "home/.gemini/agents/scout.md": agentFile("scout", "Looks.", "Look.") }, "scout"],
    ["a Copilot agent", { "project/.github/agents/scout.agent.md": agentFile("scout", "Looks.", "Look.") }, "scout"],
  ])("works for %s, after an edit", async (_, files, name) => {
    const app = await open(sandbox({ "project/.git/HEAD": "", ...files }));
    const [file] = Object.keys(files);
    app.flip(name);
    expect(app.status(name)).toBe("disabled");
    app.box.write(file, app.box.read(file).replace("Look.", "See."));
    app.turnOn(name);
    expect([app.status(name), app.box.read(file)]).toEqual(["active", files[file].replace("Look.", "See.")]);
  });
});
