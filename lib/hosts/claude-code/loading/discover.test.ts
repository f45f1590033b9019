import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createScanner } from "@/lib/scan/scanner";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { install, USER } from "../testing/plugins";

const recorded = JSON.parse(
  fs.readFileSync(path.join(import.meta.dirname, "../../../../fixtures/claude-code/discovery/expected.json"), "utf8"),
);
const json = JSON.stringify;
const statuses = (scan) => scan.agents.map(({ name, scope, status }) => `${name} ${scope} ${status}`).sort();

test.each(Object.entries(recorded.scenarios))(
  "lists what Claude Code listed: %s",
  (_, { cwd, configDir, write = {}, listing }) => {
    const box = sandbox({ "repo/.git/HEAD": "ref: refs/heads/main\n" });
    box.layOut("claude-code/discovery/tree");
    for (const [link, target] of Object.entries(recorded.symlinksInUserAgents))
      fs.symlinkSync(target, box.at(USER, "agents", link));
    for (const [file, text] of Object.entries(write)) box.write(file, text);
    box.environment.cwd = box.at(cwd);
    if (configDir) box.environment.variables.CLAUDE_CONFIG_DIR = box.at(configDir);

    const active = scanOf(box).agents.filter((agent) => agent.status === "active");
    const lines = active.map(({ name, listingLine }) => [name, listing[name] === null ? null : listingLine]);
    expect(Object.fromEntries(lines)).toEqual(listing);
  },
);

describe("scopes", () => {
  test("managed beats project beats user, and each loser names the winner", () => {
    const box = sandbox(
      Object.fromEntries(
        ["managed/.claude", "project/.claude", USER].map((folder) => [`${folder}/agents/a.md`, agentFile("a")]),
      ),
    );
    const scan = scanOf(box);
    const [managed, project, user] = ["managed", "project", "user"].map((scope) =>
      scan.agents.find((agent) => agent.scope === scope),
    );
    expect(managed).toMatchObject({ status: "active", editable: false, root: box.at(USER) });
    expect(project).toMatchObject({
      status: "shadowed",
      shadowedBy: managed.id,
      listingLine: null,
      root: box.at("project/.claude"),
    });
    expect(user.statusReason).toContain(managed.path);
    expect(scan.roots).toContainEqual({ path: box.at("project/.claude"), base: box.at("project") });
  });

  test("starting in the home counts the user's agents once, with the ids that they have anywhere", () => {
    const box = sandbox({ [`${USER}/agents/a.md`]: agentFile("a") });
    const [{ id }] = scanOf(box, { dir: box.at(USER) }).agents;
    box.environment.cwd = box.at("home");
    expect(scanOf(box).agents).toMatchObject([{ id, scope: "user", status: "active" }]);
  });

  test("a project's .claude that is the user root is read once", () => {
    const box = sandbox({ "project/.claude/agents/a.md": agentFile("a") });
    box.environment.variables.CLAUDE_CONFIG_DIR = box.at("project/.claude");
    expect(statuses(scanOf(box))).toEqual(["a user active"]);
  });

  test("a .git file ends the climb", () => {
    const box = sandbox({ ".claude/agents/above.md": agentFile("above") });
    expect(statuses(scanOf(box))).toEqual(["above project active"]);
    box.write("project/.git", "gitdir: elsewhere\n");
    expect(statuses(scanOf(box))).toEqual([]);
  });

  test("a link to a sibling is not a duplicate", () => {
    const box = sandbox({ [`${USER}/agents/a.md`]: agentFile("a") });
    fs.symlinkSync("a.md", box.at(USER, "agents/b.md"));
    expect(scanOf(box).findings.filter(({ severity }) => severity === "blocking")).toEqual([]);
  });

  test("managed settings deny an agent and set the retention", () => {
    const box = sandbox({
      [`${USER}/agents/a.md`]: agentFile("a"),
      [`${USER}/settings.json`]: json({ cleanupPeriodDays: 90 }),
      "managed/managed-settings.d/10.json": json({ cleanupPeriodDays: 7, permissions: { deny: ["Agent(a)"] } }),
    });
    expect(scanOf(box)).toMatchObject({
      facts: { "claude-code": { cleanupPeriodDays: 7 } },
      agents: [{ status: "disabled", statusReason: expect.stringContaining("10.json") }],
    });
  });

  test.each([
    [`${USER}/settings.json`, "user"],
    ["project/.claude/settings.local.json", "project"],
    [`${USER}/plugins/installed_plugins.json`, "plugin"],
  ])("%s that does not parse is named, and the scan goes on", (file, unknownScope) => {
    const box = sandbox({ [`${USER}/agents/a.md`]: agentFile("a"), [file]: "{\n  oops\n}" });
    expect(scanOf(box)).toMatchObject({
      problems: [{ path: box.at(file), line: 2, unknownScope }],
      agents: [{ status: "active" }],
    });
  });
});

describe("plugins", () => {
  test("a hosted plugin is read from its installed version, whose number is no part of an id", () => {
    const box = sandbox();
    install(box, { "agents/a.md": agentFile("a", "Old.") }, { version: "1" });
    const [{ id }] = scanOf(box).agents;
    install(box, { "agents/a.md": agentFile("a", "New.") }, { version: "2" });
    expect(scanOf(box).agents).toMatchObject([
      { id, name: "kit:a", description: "New.", editable: false, root: box.at(USER) },
    ]);
  });

  test("the plugins root can be moved", () => {
    const box = sandbox();
    install(box, { "agents/a.md": agentFile("a") }, { root: "moved" });
    box.environment.variables.CLAUDE_CODE_PLUGIN_CACHE_DIR = box.at("moved");
    expect(statuses(scanOf(box))).toEqual(["kit:a plugin active"]);
  });

  test("a disabled plugin names its setting, and brings no skills and no findings", () => {
    const box = sandbox();
    install(
      box,
      { "agents/a.md": agentFile("a", "A.", "Go.", "disabled: true\n"), "skills/s/SKILL.md": agentFile("s") },
      { enabled: false },
    );
    const scan = scanOf(box);
    expect(scan.agents[0].statusReason).toBe('enabledPlugins["kit@market"] is false in ~/.claude/settings.json.');
    expect(scan.companions.map(({ kind }) => kind)).toEqual(["settings"]);
    expect(scan.findings).toEqual([]);
  });

  test("an install for another project is left out, and one whose folder is gone is named", () => {
    const box = sandbox();
    install(box, { "agents/a.md": agentFile("a") }, { projectPath: box.at("other") });
    expect(scanOf(box)).toMatchObject({ agents: [], problems: [] });
    install(box, {}, { version: "gone" });
    expect(scanOf(box).problems).toMatchObject([
      { unknownScope: "plugin", message: expect.stringContaining("Install it again") },
    ]);
  });

  test("a marketplace checkout is editable, and follows each manifest", () => {
    const box = sandbox({
      "market/.claude-plugin/marketplace.json": json({
        plugins: [
          { name: "one", source: "./one" },
          { name: "far", source: { source: "github" } },
          { name: "out", source: "../out" },
        ],
      }),
      "market/one/.claude-plugin/plugin.json": json({ name: "uno", agents: "./custom/b.md" }),
      "market/one/custom/b.md": agentFile("b"),
      "market/one/agents/a.md": agentFile("a"),
      "out/agents/c.md": agentFile("c"),
    });
    const scan = scanOf(box, { dir: box.at("market") });
    expect(statuses(scan)).toEqual(["uno:a plugin disabled", "uno:b plugin active"]);
    expect(scan.agents.every((agent) => agent.editable)).toBe(true);
    expect(scan.roots).toEqual([{ path: box.at("market"), base: box.at("market") }]);
  });
});

describe("a plain folder", () => {
  test("tells notes and skills from agents", () => {
    const box = sandbox({
      "set/a.md": agentFile("a"),
      "set/guide.md": "# Guide\n",
      "set/b.md": "You are a tester.\n",
      "set/s/SKILL.md": agentFile("s"),
    });
    const scan = scanOf(box, { dir: box.at("set") });
    expect(scan.agents.map(({ file, isNote }) => [file, isNote])).toEqual([
      ["a.md", false],
      ["b.md", false],
      ["guide.md", true],
    ]);
    expect(scan.companions).toMatchObject([{ kind: "skill", name: "s", description: "Does s work." }]);
  });

  test("with nothing but notes is not claimed, and still has a registry", () => {
    const box = sandbox({ "set/README.md": "# Hello\n" });
    expect(scanOf(box, { dir: box.at("set") })).toMatchObject({
      agents: [],
      facts: { "claude-code": { cleanupPeriodDays: 30, registry: { knownTools: { source: "embedded" } } } },
    });
  });
});

describe("MCP servers", () => {
  const serversOf = (scan) => scan.agents[0].tools.items.map((tool) => tool.serverInConfig);
  const agent = agentFile(
    "a",
    "A.",
    "Go.",
    "tools: mcp__u, mcp__p__x, mcp__f__x, mcp__plugin_kit_k__x, mcp__own, mcp__gone\nmcpServers:\n  - own: { command: x }\n",
  );

  test("come from the user, the project, plugins and the agent itself", () => {
    const box = sandbox({
      [`${USER}/agents/a.md`]: agent,
      "home/.claude.json": json({ mcpServers: { u: {} }, projects: { "/p": { mcpServers: { p: {} } } } }),
      "project/.mcp.json": json({ mcpServers: { f: {} } }),
    });
    install(box, { ".mcp.json": json({ k: {} }) });
    expect(serversOf(scanOf(box))).toEqual([true, true, true, true, true, false]);
  });

  test("are unknown when no file parses", () => {
    const box = sandbox({ [`${USER}/agents/a.md`]: agent, "home/.claude.json": "{" });
    const scan = scanOf(box);
    expect(serversOf(scan)).toEqual([null, null, null, null, true, null]);
    expect(scan.facts["claude-code"].registry.mcpConfigFiles).toMatchObject([{ status: "unparsable" }]);
  });
});

test("companions of every kind are found", () => {
  const files = ["skills/s/SKILL.md", "commands/git/ship.md", "rules/r.md", "hooks/h.sh", "../CLAUDE.md"];
  const box = sandbox({
    ...Object.fromEntries(files.map((file) => [`project/.claude/${file}`, "Text.\n"])),
    "project/.claude/settings.json": "{}",
  });
  expect(scanOf(box).companions.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    "skill s",
    "command git:ship",
    "rule r.md",
    "hook h.sh",
    "memory CLAUDE.md",
    "settings settings.json",
  ]);
});

test("an unchanged file hands out the same passages", () => {
  const box = sandbox({ [`${USER}/agents/a.md`]: agentFile("a") });
  const scanner = createScanner({ dir: null }, box.environment);
  expect(scanner.scan().agents[0].body[0]).toBe(scanner.scan().agents[0].body[0]);
});

describe("OpenCode's agents in a place of Claude Code's", () => {
  const HELPER = "---\ndescription: Helps.\nmode: subagent\n---\nHelp.\n";

  test.each(["team", "team/helper.md"])("a scan of %s alone says which folder to name", (part) => {
    const box = sandbox({ "p/.opencode/agents/team/helper.md": HELPER });
    const scan = scanOf(box, { dir: box.at("p/.opencode/agents", part) });
    expect(scan.agents).toEqual([]);
    expect(scan.problems).toMatchObject([
      { path: box.at("p/.opencode"), message: expect.stringMatching(/Name this folder/) },
    ]);
  });

  test("one in a plain folder says where it would load", () => {
    const box = sandbox({ "loose/helper.md": HELPER });
    expect(scanOf(box, { dir: box.at("loose") }).agents[0].statusReason).toMatch(/only in \.opencode\/agents/);
  });
});

test("a manifest that lists its agents as objects is told which entry is wrong", () => {
  const box = sandbox({ "kit/.claude-plugin/plugin.json": json({ name: "kit", agents: [{ name: "scout" }] }) });
  expect(scanOf(box, { dir: box.at("kit") }).problems[0].message).toMatch(/"agents\.0".*expected string/);
});
