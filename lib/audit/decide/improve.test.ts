import { expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { gatherClues } from "../review/clues";
import { AGENTS, appWith, ROOT } from "./testing/app";

const SCOUT = `${AGENTS}/scout.md`;
const WORDY = { nos: { residency: "It is wordy." } };
const LONG = "Reviews each database change before it is merged. Knows vacuums, replicas, and locks. Use for schemas.";
const optionOf = (preview, id) => preview.options.find((option) => option.id === id);

it("shortens a description by its ticks, and says what that saves", () => {
  const app = appWith({ [SCOUT]: agentFile("scout", LONG) });
  const id = app.judge("scout", "improve", WORDY);
  const preview = app.preview(id);
  expect(optionOf(preview, "description-parts")).toMatchObject({
    value: ["0", "2"],
    hint: expect.stringMatching(/^From 16 words to 11: about \d+ tokens fewer/),
  });
  expect(preview.outcome.descWords).toEqual({ before: 16, after: 11 });

  const keeping = (...ids) => app.preview(id, { options: { "description-parts": ids } });
  expect(keeping("2").files[0].after).toBe(agentFile("scout", "Use for schemas."));
  expect(keeping("0", "1", "2").refusal).toMatch(/Nothing would change/);
  expect(keeping().refusal).toMatch(/at least one sentence/);
});

it("warns when only dropped terms told the agent from a neighbour", () => {
  const app = appWith({
    [SCOUT]: agentFile("scout", LONG),
    [`${AGENTS}/twin.md`]: agentFile("twin", "Reviews a database schema before merging it. Use for merged locks."),
  });
  const id = app.judge("scout", "improve", WORDY);
  expect(optionOf(app.preview(id), "description-parts").warning).toMatch(/“vacuums”, “replicas”.* from twin\./);
  const other = app.preview(id, { options: { "description-parts": ["0", "1"] } });
  expect(optionOf(other, "description-parts").warning).toBeUndefined();
});

it("offers an agent that is only launched by name its first sentence and its launcher", () => {
  const app = appWith({
    [SCOUT]: agentFile("scout", LONG),
    [`${ROOT}/commands/ship.md`]: 'Call the Task tool with subagent_type: "scout".\n',
  });
  const id = app.judge("scout", "improve", WORDY);
  expect(optionOf(app.preview(id), "description-by-name").value).toBe(false);
  expect(app.preview(id, { options: { "description-by-name": true } }).files[0].after).toContain(
    "description: Reviews each database change before it is merged. Launched by /ship.\n",
  );
});

it("never forks a plugin's agent for an empty change", () => {
  const app = appWith({
    [`${ROOT}/plugins/cache/kit/agents/scout.md`]: agentFile("scout", "Finds code."),
    [`${ROOT}/settings.json`]: '{ "enabledPlugins": { "kit@shop": true } }',
  });
  const plugins = { "kit@shop": [{ scope: "user", installPath: app.box.at(`${ROOT}/plugins/cache/kit`) }] };
  app.box.write(`${ROOT}/plugins/installed_plugins.json`, JSON.stringify({ version: 2, plugins }));
  const id = app.judge("kit:scout", "improve", WORDY);
  expect(app.agentNamed("kit:scout").editable).toBe(false);
  expect(app.preview(id).refusal).toMatch(/Nothing would change/);
  const unchanged = app.typed(id, (text) => text);
  expect(app.preview(id, unchanged).refusal).toMatch(/Nothing would change/);
});

it("leads question 4 with shouted rules about judgment, and folds the mechanical ones", () => {
  const body = "ALWAYS write to out/report.md\nNEVER delete a branch.\nThe reply MUST be JSON.\nNEVER use recursion.";
  const app = appWith({ [SCOUT]: agentFile("scout", "Finds code.", body) });
  const { constraint } = gatherClues(app.workspace, app.agentNamed("scout"));
  expect(constraint.map(({ place, isFolded }) => [place.line, isFolded ?? false])).toEqual([
    [9, false],
    [6, true],
    [7, true],
    [8, true],
  ]);
});
