import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { applyRecorded, recordUndo } from "@/lib/apply/journal";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { createAgent } from "./create";
import { previewNewAgent } from "./preview";

const REQUEST = { name: "scout", description: "Finds where a symbol is used." };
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
    expect(previewNewAgent(workspaceOf(box), REQUEST).refusal).toContain("search.md already has this name");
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
