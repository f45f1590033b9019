import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { applyRecorded, recordUndo } from "@/lib/apply/journal";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { createAgent } from "./create";
import { listLocations } from "./destination";
import { previewNewAgent } from "./preview";

const REQUEST = { name: "scout", description: "Finds where a symbol is used." };
const TWIN = agentFile("twin", REQUEST.description);
const SCOUT = "home/.claude/agents/scout.md";

describe("a preview", () => {
  test("gives the residency that it adds, and writes nothing", () => {
    const box = sandbox({ "home/.claude/agents/other.md": agentFile("other", "Bakes bread.") });
    const preview = previewNewAgent(workspaceOf(box), REQUEST);
    expect(preview).toMatchObject({ path: box.at(SCOUT), refusal: null, warnings: [], overlaps: [] });
    expect(preview.residency).toMatchObject({ wordsAdded: 6, totalWords: 8 });
    expect(preview.residency.tokensAdded).toBeGreaterThan(6);
    expect(box.exists(SCOUT)).toBe(false);
  });

  test("names the agents that it would overlap", () => {
    const box = sandbox({ "home/.claude/agents/finder.md": agentFile("finder", REQUEST.description) });
    expect(previewNewAgent(workspaceOf(box), REQUEST).overlaps).toMatchObject([{ name: "finder" }]);
  });

  test("is measured in its own scope when another folder is being audited", () => {
    const box = sandbox({ "elsewhere/agents/a.md": agentFile("a") });
    const preview = previewNewAgent(workspaceOf(box, { dir: box.at("elsewhere") }), REQUEST);
    expect(preview).toMatchObject({ path: box.at(SCOUT), residency: { totalWords: 6 } });
  });

  test("says when a project's agent would shadow it, and when it would shadow the user's", () => {
    const shadowed = sandbox({ "project/.claude/agents/scout.md": agentFile("scout") });
    expect(previewNewAgent(workspaceOf(shadowed), REQUEST)).toMatchObject({
      warnings: [expect.stringContaining("would not be listed here")],
      residency: { wordsAdded: 0 },
    });
    const shadowing = sandbox({ [SCOUT]: agentFile("scout") });
    expect(previewNewAgent(workspaceOf(shadowing), { ...REQUEST, location: "local" }).warnings).toEqual([
      expect.stringContaining(`take the place of ${shadowing.at(SCOUT)}`),
    ]);
  });

  test("passes on what lint would say", () => {
    const { warnings } = previewNewAgent(workspaceOf(sandbox()), { ...REQUEST, model: "gpt-4o" });
    expect(warnings).toEqual([expect.stringContaining("gpt-4o")]);
  });

  test("refuses a name that another file of the scope has", () => {
    const box = sandbox({ "home/.claude/agents/old/search.md": agentFile("scout") });
    expect(previewNewAgent(workspaceOf(box), REQUEST).refusal).toMatch(/^~.*search\.md already has this name/);
  });
});

describe("where it goes", () => {
  test.each([
    [{ CLAUDE_CONFIG_DIR: "../config", CLAUDE_HOME: "../old" }, "config", []],
    [{ CLAUDE_HOME: "../old" }, "old", [expect.stringContaining("does not read CLAUDE_HOME")]],
    [{ CLAUDE_HOME: "../home/.claude" }, "home/.claude", []],
  ])("with %j", (variables, root, warnings) => {
    const box = sandbox();
    Object.assign(box.environment.variables, variables);
    expect(previewNewAgent(workspaceOf(box), REQUEST)).toMatchObject({
      path: box.at(root, "agents/scout.md"),
      warnings,
      residency: { wordsAdded: 6 },
    });
  });

  test("without a home, into the working directory", () => {
    const box = sandbox();
    box.environment.home = null;
    expect(previewNewAgent(workspaceOf(box), REQUEST).path).toBe(box.at("project/.claude/agents/scout.md"));
  });

  test.each([
    ["a project", { "x/.claude/agents/twin.md": TWIN }, "x/.claude/agents"],
    ["a config root", { "x/agents/twin.md": TWIN }, "x/agents"],
    ["a plugin", { "x/.claude-plugin/plugin.json": '{"name":"x"}', "x/agents/twin.md": TWIN }, "x/agents"],
    ["a plain folder", { "x/twin.md": TWIN }, "x"],
    ["a folder without agents", { "x/main.ts": "", "home/.claude/agents/twin.md": TWIN }, "x/.claude/agents"],
  ])("when %s is audited, into that by default, and never into the working directory", (_, files, folder) => {
    const box = sandbox(files);
    const workspace = workspaceOf(box, { dir: box.at("x") });
    const locations = listLocations(workspace).map(({ location }) => location);
    expect(locations).toEqual(["audited", "user"]);
    expect(createAgent(workspace, { ...REQUEST, location: locations[0] })).toMatchObject({
      path: box.at(folder, "scout.md"),
      overlaps: [{ name: expect.stringContaining("twin"), isInView: !("x/main.ts" in files) }],
    });
    expect(listLocations(workspace)[0].folder).toBe(box.at(folder));
  });

  test("for every project, it is tried beside the audited project's agents and not the working directory's", () => {
    const box = sandbox({ "x/.claude/agents/twin.md": TWIN, "project/.claude/agents/ours.md": agentFile("ours") });
    expect(previewNewAgent(workspaceOf(box, { dir: box.at("x") }), REQUEST)).toMatchObject({
      overlaps: [{ name: "twin" }],
      residency: { totalWords: 12 },
    });
  });

  test("another host's folder is not offered", () => {
    const box = sandbox({ "home/.gemini/agents/twin.md": TWIN });
    const workspace = workspaceOf(box, { dir: box.at("home/.gemini") });
    expect(listLocations(workspace)).toMatchObject([{ location: "user", folder: "~/.claude/agents" }]);
    expect(() => createAgent(workspace, { ...REQUEST, location: "audited" })).toThrow("loads no agents from");
  });

  test("in the demo, into its copy", () => {
    const box = sandbox({ "demo/agents/a.md": agentFile("a") });
    const workspace = workspaceOf(box, { dir: box.at("demo"), isDemo: true });
    expect(previewNewAgent(workspace, REQUEST).path).toBe(box.at("demo/agents/scout.md"));
  });
});

describe("creating", () => {
  test("writes the previewed bytes, and the workspace sees the agent", () => {
    const box = sandbox();
    const workspace = workspaceOf(box);
    const { text } = previewNewAgent(workspace, REQUEST);
    createAgent(workspace, REQUEST);
    expect(box.read(SCOUT)).toBe(text);
    expect(workspace.scan.agents).toMatchObject([{ name: "scout", status: "active" }]);
  });

  test("refuses a file that is there, even a link that leads nowhere", () => {
    const box = sandbox({ [SCOUT]: "mine" });
    const workspace = workspaceOf(box);
    fs.symlinkSync(box.at("nowhere.md"), box.at("home/.claude/agents/link.md"));
    for (const name of ["scout", "link"])
      expect(() => createAgent(workspace, { ...REQUEST, name })).toThrow("already exists");
    expect([box.read(SCOUT), box.exists("nowhere.md")]).toEqual(["mine", false]);
  });

  test("what force replaces can be restored", () => {
    const box = sandbox({ [SCOUT]: "mine" });
    const workspace = workspaceOf(box);
    const { changeId, replaced } = createAgent(workspace, REQUEST, { force: true });
    expect(replaced).toBe(true);
    expect(createAgent(workspace, REQUEST, { force: true }).changeId).toBeNull();
    applyRecorded(workspace.db, recordUndo(workspace.db, changeId, 0));
    expect(box.read(SCOUT)).toBe("mine");
  });
});
