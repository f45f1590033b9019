import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { ledgerTime } from "@/lib/model/ledger/ledger";
import { agentFile } from "@/lib/testing/sandbox";
import { startAudit } from "../audits";
import { reopenDecision } from "../decide/answer";
import { openDecisions } from "../decide/queue";
import { undoChange } from "../decide/recovery";
import { AGENTS, appAt, appWith, LEDGER } from "../decide/testing/app";
import { saveProgress, saveVerdict } from "./save";

const FILES = { [`${AGENTS}/scout.md`]: agentFile("scout"), [`${AGENTS}/guide.md`]: agentFile("guide") };
const HOUR_MS = 3_600_000;
const inHours = (hours) => ledgerTime(Date.now() + hours * HOUR_MS);

/** The same files and ledger, with a database of their own. */
const teammateOf = (app) => appAt(app.box, { dataDir: app.box.at("their-data") });
const firstOpen = (app) => app.toDecide() && openDecisions(app.workspace)[0].reviewId;

function rewrite(app, fields) {
  const ledger = JSON.parse(app.box.read(LEDGER));
  Object.assign(ledger.agents.scout, fields);
  app.box.write(LEDGER, JSON.stringify(ledger));
}

describe("a ledger and an empty database", () => {
  it.each([
    [{ verdict: "Retire", action: "pending" }, ["Retire scout"]],
    [{ verdict: "Retire", action: "skipped" }, ["Retire scout"]],
    [{ verdict: "Retire", action: "skipped", evaluated_at: inHours(72) }, ["Retire scout"]],
    [{ verdict: "Merge into `guide`", action: "pending" }, ["Merge scout into guide"]],
    [{ verdict: "Retire", action: "declined" }, []],
    [{ verdict: "Improve", action: "applied" }, []],
    [{ verdict: "Retire" }, []],
    [{ verdict: "Keep", action: "pending" }, []],
    [{ verdict: "Ponder", action: "pending" }, []],
    [{ verdict: "Retire", action: "pending", sha256: "of another text" }, []],
  ])("%j brings %j to Decide, once, and is not written", (fields, titles) => {
    const text = JSON.stringify({ agents: { scout: { reason: "Theirs.", mtime: inHours(1), ...fields } } });
    const app = appWith({ ...FILES, [LEDGER]: text });
    app.toDecide();
    startAudit(app.workspace, { mode: "changed" });
    const open = openDecisions(app.workspace);
    expect(app.toDecide()).toEqual(titles);
    expect(openDecisions(app.workspace)).toEqual(open);
    expect(app.box.read(LEDGER)).toBe(text);
  });

  it("keeps unknown keys through an answer, and the decision when the ledger's own time moves", () => {
    const scout = { verdict: "Retire", reason: "Theirs.", action: "pending", mtime: inHours(1), ticket: 7 };
    const ledgerAt = (evaluated_at) => JSON.stringify({ evaluated_at, team: "core", agents: { scout } });
    const app = appWith({ ...FILES, [LEDGER]: ledgerAt(inHours(-2)) });
    const id = firstOpen(app);
    app.box.write(LEDGER, ledgerAt(inHours(0)));
    expect(firstOpen(app)).toBe(id);
    app.yes(id);
    expect(JSON.parse(app.box.read(LEDGER))).toMatchObject({
      team: "core",
      agents: { scout: { ...scout, action: "applied" } },
    });
  });
});

describe("a teammate's answer to our verdict", () => {
  it.each(["yes", "no"])("closes our decision when it is %s, and taking it back opens ours again", (answer) => {
    const app = appWith(FILES);
    const ours = app.judge("scout", "retire");
    const teammate = teammateOf(app);
    const theirs = firstOpen(teammate);
    const { changeId } = answer === "yes" ? teammate.yes(theirs) : teammate.answer(theirs, "no");
    expect(app.toDecide()).toEqual([]);
    expect(app.view(ours).action).toBe(app.ledger().scout.action);

    if (changeId) undoChange(teammate.workspace, changeId);
    else reopenDecision(teammate.workspace, theirs);
    expect(firstOpen(app)).toBe(ours);
  });
});

describe("another writer's verdict", () => {
  it.each([
    ["is newer", { verdict: "Improve", evaluated_at: inHours(1) }, ["Improve scout"]],
    ["comes from a slow clock", { verdict: "Improve", evaluated_at: inHours(-3) }, ["Improve scout"]],
    ["keeps our keys, as the skill may", { verdict: "Keep" }, []],
    ["drops our keys", { reason: "Theirs.", action: undefined, evaluated_at: undefined, sha256: undefined }, []],
    ["only rewords our reason", { reason: "Reworded." }, ["Retire scout"]],
    ["is from an old checkout", { verdict: "Keep", evaluated_at: inHours(-48) }, ["Retire scout"]],
  ])("that %s", (_, fields, titles) => {
    const app = appWith(FILES);
    app.judge("scout", "retire");
    rewrite(app, fields);
    expect(app.toDecide()).toEqual(titles);
  });

  it("does not bring back our own earlier one, and our answer restores the entry", () => {
    const app = appWith(FILES);
    app.judge("scout", "merge", { into: "guide" });
    const earlier = app.box.read(LEDGER);
    const id = app.judge("scout", "retire");
    const entry = app.ledger().scout;
    app.box.write(LEDGER, earlier);
    expect(app.toDecide()).toEqual(["Retire scout"]);
    app.answer(id, "no");
    expect(app.ledger().scout).toEqual({ ...entry, action: "declined" });
  });

  it("gives way to ours, with its answers, when our branch is checked out again", () => {
    const app = appWith(FILES);
    app.judge("scout", "retire", { nos: { truthful: "It promises tests" } });
    const ours = app.box.read(LEDGER);
    teammateOf(app).judge("scout", "keep");
    expect(app.toDecide()).toEqual([]);
    app.box.write(LEDGER, ours);
    expect(app.view(firstOpen(app)).nos).toEqual([{ question: "truthful", evidence: "It promises tests" }]);
  });

  it("stands when our earlier change is undone", () => {
    const app = appWith(FILES);
    const id = app.judge("scout", "improve");
    const { changeId } = app.yes(
      id,
      app.typed(id, (text) => `${text}More.\n`),
    );
    teammateOf(app).judge("scout", "keep");
    app.toDecide();
    undoChange(app.workspace, changeId);
    expect([app.ledger().scout.verdict, app.toDecide()]).toEqual(["Keep", []]);
  });

  it("closes our decision on an agent that it has removed", () => {
    const app = appWith(FILES);
    app.judge("scout", "improve");
    rewrite(app, { verdict: "Retire", action: "applied" });
    fs.rmSync(app.box.at(AGENTS, "scout.md"));
    expect(app.toDecide()).toEqual([]);
  });

  it("leaves a review in progress alone, and keeps its merge's target from leaving", () => {
    const app = appWith(FILES);
    const update = app.updateFor("scout", "keep");
    const revision = saveProgress(app.workspace, update);
    teammateOf(app).judge("scout", "merge", { into: "guide" });
    expect(() => app.judge("guide", "retire")).toThrow("scout is to be merged");
    saveVerdict(app.workspace, { ...update, revision });
    expect(app.toDecide()).toEqual([]);
  });
});

it("answers in the ledger that the skill's folder now holds", () => {
  const app = appWith(FILES);
  const id = app.judge("scout", "retire");
  const moved = "home/.claude/skills/agent-stocktake/results.json";
  app.box.write(moved, app.box.read(LEDGER));
  app.toDecide();
  app.answer(id, "no");
  expect([app.ledger(moved).scout.action, app.toDecide()]).toEqual(["declined", []]);
});
