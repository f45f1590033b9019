import fs from "node:fs";
import { expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { showReach } from "../references";
import { setUp, skillFile, USER } from "../switches/testing/setup";
import { appAt } from "./testing/app";

const PUBLISH = { "other/.claude/commands/publish.md": 'Call Task(subagent_type="idle").\n' };

test("a removal that breaks another project's launch says so, and needs the second confirmation", async () => {
  const app = await setUp(PUBLISH);
  expect(showReach(app.workspace, app.agentNamed("idle")).launchers).toMatchObject([{ label: "/publish" }]);
  const id = app.judge("idle", "retire");
  const { impact, search, preview } = appAt(app.box).view(id);
  expect(impact).toMatchObject([{ kind: "launch", entries: ["/publish"], isElsewhere: true }]);
  expect(search.folders).toContain(app.box.at("other/.claude"));
  expect(preview.outcome.breaks.join()).toContain("1 line still launches idle");
  expect(() => app.yes(id)).toThrow();
  expect(app.box.exists(`${USER}/agents/idle.md`)).toBe(true);
});

test("that holds for a launch written after the preview, and for an agent that is shadowed here", async () => {
  const app = await setUp({ "project/.claude/agents/mine.md": agentFile("idle"), "other/.claude/settings.json": "{}" });
  const id = app.judge("idle.md", "retire");
  expect(app.preview(id).hazards).toEqual([]);
  for (const [file, text] of Object.entries(PUBLISH)) app.box.write(file, text);
  expect(app.preview(id).hazards).toEqual([expect.stringContaining("It breaks /publish")]);
});

test("a project with its own agent of that name loses nothing", async () => {
  const app = await setUp({ ...PUBLISH, "other/.claude/agents/idle.md": agentFile("idle") });
  expect(app.preview(app.judge("idle", "retire")).hazards).toEqual([]);
});

test("a demoted skill that clashes with another project's is a hazard", async () => {
  const app = await setUp({ "other/.claude/skills/idle/SKILL.md": skillFile("Waits.") });
  expect(app.preview(app.judge("idle", "demote")).hazards).toEqual([expect.stringContaining("its own /idle")]);
});

test("removing a file to which a shadowed agent links is a hazard", () => {
  const box = sandbox({ "project/.claude/agents/critic.md": agentFile("critic"), [`${USER}/agents/.keep`]: "" });
  fs.symlinkSync(box.at("project/.claude/agents/critic.md"), box.at(USER, "agents/critic.md"));
  const app = appAt(box);
  expect(app.preview(app.judge("critic", "retire")).hazards).toEqual([
    "critic, in ~/.claude/agents/critic.md, stops loading.",
  ]);
});

test("a plugin's copy counts its lines against the original, and cures nothing in its new folder", async () => {
  const app = await setUp();
  const id = app.judge("cloud:aws", "improve");
  const draft = app.typed(id, (text) => text.replace("Do the work.", "Do it well."));
  const { files, outcome } = app.preview(id, draft);
  expect(files[0].removed).toBe(1);
  expect(outcome.cures.join()).not.toContain("origin");
});
