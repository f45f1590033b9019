import { expect, test } from "vitest";
import { appAt } from "@/lib/audit/decide/testing/app";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { open } from "./testing/setup";

const MANIFEST = '{ "name": "kit" }';
const LOCAL = "x/.claude/settings.local.json";

/** As in the dashboard, whose bundle has other objects for the hosts than the command that made the scanner. */
async function openFolder(file, dir, more = {}) {
  const mode = file.includes("opencode") ? "mode: subagent\n" : "";
  const box = sandbox({ [file]: agentFile("aa", undefined, undefined, mode), ...more });
  const app = await open(box, { dir: box.at(dir) });
  const { scanner } = app.workspace;
  const { context } = scanner;
  scanner.context = () => ({ ...context(), places: context().places.map((each) => ({ ...each })) });
  return app;
}

test.each([
  ["x/.claude/agents/aa.md", "x", LOCAL],
  ["x/.claude/agents/aa.md", "x/.claude", LOCAL],
  ["x/.claude/agents/aa.md", "x", LOCAL, { "x/.claude-plugin/plugin.json": MANIFEST }],
  ["x/.claude/skills/kit/agents/aa.md", "x", LOCAL, { "x/.claude/skills/kit/.claude-plugin/plugin.json": MANIFEST }],
  ["x/web/.claude/agents/aa.md", "x", "x/web/.claude/settings.local.json"],
  ["x/agents/aa.md", "x", "x/settings.json"],
  ["home/.claude/agents/aa.md", "home/.claude", "home/.claude/settings.json"],
  ["home/.gemini/agents/aa.md", "home/.gemini", "home/.gemini/settings.json"],
  ["home/.copilot/agents/aa.md", "home/.copilot", "home/.copilot/settings.json"],
  ["x/.opencode/agents/aa.md", "x", "x/.opencode/agents/aa.md"],
  ["x/web/.opencode/agents/aa.md", "x", "x/web/.opencode/agents/aa.md"],
])("%s, read through %s, is switched in %s", async (file, dir, written, more = {}) => {
  const app = await openFolder(file, dir, more);
  const [row] = app.view().groups[0].rows;
  const preview = app.show(row.id);
  expect(preview.files.map(({ path }) => path.replace("~", app.box.at("home")))).toEqual([app.box.at(written)]);
  expect(preview).toMatchObject({ warnings: [], effect: `Saves about ${row.tokens} tokens in every session.` });
  expect(preview.notes.join().includes("any of your projects")).toBe(written.startsWith("home"));

  app.send(preview);
  expect(app.view()).toMatchObject({ groups: [], off: [{ tokens: row.tokens }] });
  app.turnOn(row.name);
  expect(appAt(app.box, { dir: app.box.at(dir) }).agentNamed(row.name).status).toBe("active");
});

test.each([
  ["x/aa.md", "x", "read as a folder"],
  ["x/agents/aa.md", "x", "read as a folder", { "x/.claude-plugin/plugin.json": MANIFEST }],
  [
    "x/kit/agents/aa.md",
    "x",
    "read as a folder",
    { "x/kit/.claude-plugin/plugin.json": MANIFEST, "x/.claude/settings.json": "{}" },
  ],
  ["x/.gemini/agents/aa.md", "x", "Start without a folder"],
  ["x/.gemini/agents/aa.md", "x/.gemini", "Start without a folder"],
  ["x/agents/aa.md", "x", "Start without a folder", { "x/gemini-extension.json": MANIFEST }],
  ["x/.github/agents/aa.md", "x", "Start without a folder"],
  ["x/web/.github/agents/aa.md", "x", "Start without a folder"],
  ["x/.copilot/agents/aa.md", "x/.copilot", "Start without a folder"],
  ["x/agents/aa.md", "x", "Start without a folder", { "x/plugin.json": MANIFEST }],
])("%s, read through %s, has no switch: %s", async (file, dir, why, more = {}) => {
  const { groups, caveats } = (await openFolder(file, dir, more)).view();
  expect(groups).toEqual([]);
  expect(caveats.join()).toContain(why);
});

test("namesakes in a monorepo are told apart by their package, and each one's saving counts", async () => {
  const app = await openFolder("x/.claude/agents/aa.md", "x", { "x/web/.claude/agents/aa.md": agentFile("aa") });
  const { rows } = app.view().groups[0];
  expect(rows.map(({ sort }) => sort).sort()).toEqual(["project agent", "project agent in web"]);
  app.send(app.show(rows.find(({ sort }) => sort.endsWith("web")).id));
  expect(app.view().off).toMatchObject([{ place: "Off in web", tokens: rows[0].tokens }]);
  app.send(app.show(app.view().groups[0].rows[0].id));
  expect(app.view().off.map(({ tokens }) => tokens)).toEqual(rows.map(({ tokens }) => tokens));
});
