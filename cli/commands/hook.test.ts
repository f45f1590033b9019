import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { cli } from "../testing/run";

const SETTINGS = "home/.claude/settings.json";
const LOG = "home/.claude/metrics/agent-usage.jsonl";
const SILENT = { status: 0, stdout: "", stderr: "" };
const recorded = JSON.parse(
  fs.readFileSync(new URL("../../fixtures/claude-code/usage/hook-payloads.json", import.meta.url), "utf8"),
);
const START = JSON.stringify(recorded.foreground.find((event) => event.hook_event_name === "SubagentStart"));

describe("hook install", () => {
  test("a dry run shows the diff and writes nothing", () => {
    const box = sandbox({ [SETTINGS]: "{}\n" });
    expect(cli(box, ["hook", "install", "lint", "--dry-run"]).stdout).toMatch(/^\+ +"PostToolUse": \[$/m);
    expect([box.read(SETTINGS), box.exists("data")]).toEqual(["{}\n", false]);
  });

  test("installs a command that logs a launch, can be repeated, and is undone", () => {
    const box = sandbox({ [SETTINGS]: "{}\n" });
    expect(cli(box, ["hook", "install", "usage"]).stdout).toMatch(/^--- .*The usage hook is installed/s);
    expect(cli(box, ["hook", "install", "usage"]).stdout).toContain("already installed");

    const { command, args } = JSON.parse(box.read(SETTINGS)).hooks.SubagentStart[0].hooks[0];
    spawnSync(command, args, { env: box.environment.variables, input: START });
    expect(box.read(LOG)).toContain("demo-reviewer");

    cli(box, ["hook", "uninstall", "usage", "--dry-run"]);
    expect(box.read(SETTINGS)).toContain("SubagentStart");
    cli(box, ["hook", "uninstall", "usage"]);
    expect(box.read(SETTINGS)).toBe("{}\n");
  });

  test("refuses settings that do not parse", () => {
    const result = cli(sandbox({ [SETTINGS]: "{,}" }), ["hook", "install", "lint"]);
    expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("settings.json:1") });
  });
});

describe("hook run usage", () => {
  const log = (box, input, variables) => cli(box, ["hook", "run", "usage"], { input, variables });

  test("logs the start of a subagent, and none of the other events of its run", () => {
    const box = sandbox();
    for (const event of recorded.foreground) expect(log(box, JSON.stringify(event))).toEqual(SILENT);
    expect(JSON.parse(box.read(LOG))).toEqual({
      ts: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
      event: "invoke",
      agent: "demo-reviewer",
      agent_id: "ab18cbe56293475d2",
      project: "/home/dummy/repo",
      session: "00000000-0000-4000-8000-000000000001",
    });
    expect(box.exists("data")).toBe(false);
  });

  test.each([
    ["utf8", ""],
    ["utf16le", "\uFEFF"],
  ])("starts a fresh line after a torn one, in %s", (encoding, mark) => {
    const box = sandbox({ "config/metrics/agent-usage.jsonl": Buffer.from(`${mark}{"ts":`, encoding) });
    for (const _ of [1, 2]) log(box, START, { CLAUDE_CONFIG_DIR: box.at("config") });
    const [torn, ...lines] = fs.readFileSync(box.at("config/metrics/agent-usage.jsonl"), encoding).split("\n");
    expect(torn).toBe(`${mark}{"ts":`);
    expect(lines.map((line) => line && JSON.parse(line).agent)).toEqual(["demo-reviewer", "demo-reviewer", ""]);
  });

  test.each(["", "not JSON", "null", '{"hook_event_name":"SubagentStart","agent_type":""}'])("ignores %j", (input) => {
    const box = sandbox();
    expect([log(box, input), box.exists(LOG)]).toEqual([SILENT, false]);
  });

  test("stays silent where the log cannot be written", () => {
    expect(log(sandbox({ "home/.claude/metrics": "a file" }), START)).toEqual(SILENT);
  });
});

describe("hook run lint", () => {
  const BROKEN = agentFile("scout", "Finds things.", "Search.", "allowed-tools: Read\n");

  function afterWriting(file, text) {
    const box = sandbox({ [file]: text, "project/.claude/agents/untouched.md": "---\nname: untouched\n---\n" });
    const event = { hook_event_name: "PostToolUse", cwd: box.at("project"), tool_input: { file_path: box.at(file) } };
    return cli(box, ["hook", "run", "lint"], { input: JSON.stringify(event) });
  }

  test.each([
    ["project/.claude/agents/scout.md", BROKEN, "allowed-tools"],
    ["home/.claude/agents/team/scout.md", "---\ndescription: No name.\n---\n", "name"],
    ["dotfiles/claude/agents/scout.md", BROKEN, "allowed-tools"],
    ["project/bot.agent", 'config:\n  developer_name: "Bot"\n', "[ASV-"],
  ])("hands back what blocks in %s", (file, text, mention) => {
    const result = afterWriting(file, text);
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(mention) });
    expect(result.stderr).not.toContain("untouched");
  });

  test.each([
    ["project/.claude/agents/scout.md", agentFile("scout", "Finds things.", "Search.", "colour: red\n")],
    ["project/src/index.ts", BROKEN],
    ["project/notes/scout.md", BROKEN],
    ["project/.claude/commands/ship.md", BROKEN],
    ["project/.claude/output-styles/terse.md", BROKEN],
    ["project/.claude/skills/ship/SKILL.md", BROKEN],
    ["project/docs/agents/intro.md", "---\ntitle: Intro\ndescription: A page.\n---\n"],
  ])("is silent on %s", (file, text) => {
    expect(afterWriting(file, text)).toEqual(SILENT);
  });
});
