import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { ledgerTime } from "@/lib/model/ledger/ledger";
import { agentFile } from "@/lib/testing/sandbox";
import { startAudit } from "../audits";
import { reopenDecision } from "../decide/answer";
import { openDecisions } from "../decide/queue";
import { undoChange } from "../decide/recovery";
import { AGENTS, deskAt, deskWith, LEDGER } from "../decide/testing/desk";
import { saveProgress, saveVerdict } from "./save";

const FILES = { [`${AGENTS}/scout.md`]: agentFile("scout"), [`${AGENTS}/guide.md`]: agentFile("guide") };
const HOUR_MS = 3_600_000;
const inHours = (hours) => ledgerTime(Date.now() + hours * HOUR_MS);

/** The same files and ledger, with a database of their own. */
const teammateOf = (desk) => deskAt(desk.box, { dataDir: desk.box.at("their-data") });
const firstOpen = (desk) => desk.toDecide() && openDecisions(desk.workspace)[0].reviewId;

function rewrite(desk, fields) {
  const ledger = JSON.parse(desk.box.read(LEDGER));
  Object.assign(ledger.agents.scout, fields);
  desk.box.write(LEDGER, JSON.stringify(ledger));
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
    const desk = deskWith({ ...FILES, [LEDGER]: text });
    desk.toDecide();
    startAudit(desk.workspace, { mode: "changed" });
    const open = openDecisions(desk.workspace);
    expect(desk.toDecide()).toEqual(titles);
    expect(openDecisions(desk.workspace)).toEqual(open);
    expect(desk.box.read(LEDGER)).toBe(text);
  });

  it("keeps unknown keys through an answer, and the decision when the ledger's own time moves", () => {
    const scout = { verdict: "Retire", reason: "Theirs.", action: "pending", mtime: inHours(1), ticket: 7 };
    const ledgerAt = (evaluated_at) => JSON.stringify({ evaluated_at, team: "core", agents: { scout } });
    const desk = deskWith({ ...FILES, [LEDGER]: ledgerAt(inHours(-2)) });
    const id = firstOpen(desk);
    desk.box.write(LEDGER, ledgerAt(inHours(0)));
    expect(firstOpen(desk)).toBe(id);
    desk.yes(id);
    expect(JSON.parse(desk.box.read(LEDGER))).toMatchObject({
      team: "core",
      agents: { scout: { ...scout, action: "applied" } },
    });
  });
});

describe("a teammate's answer to our verdict", () => {
  it.each(["yes", "no"])("closes our decision when it is %s, and taking it back opens ours again", (answer) => {
    const desk = deskWith(FILES);
    const ours = desk.judge("scout", "retire");
    const teammate = teammateOf(desk);
    const theirs = firstOpen(teammate);
    const { changeId } = answer === "yes" ? teammate.yes(theirs) : teammate.answer(theirs, "no");
    expect(desk.toDecide()).toEqual([]);
    expect(desk.view(ours).action).toBe(desk.ledger().scout.action);

    if (changeId) undoChange(teammate.workspace, changeId);
    else reopenDecision(teammate.workspace, theirs);
    expect(firstOpen(desk)).toBe(ours);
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
    const desk = deskWith(FILES);
    desk.judge("scout", "retire");
    rewrite(desk, fields);
    expect(desk.toDecide()).toEqual(titles);
  });

  it("does not bring back our own earlier one, and our answer restores the entry", () => {
    const desk = deskWith(FILES);
    desk.judge("scout", "merge", { into: "guide" });
    const earlier = desk.box.read(LEDGER);
    const id = desk.judge("scout", "retire");
    const entry = desk.ledger().scout;
    desk.box.write(LEDGER, earlier);
    expect(desk.toDecide()).toEqual(["Retire scout"]);
    desk.answer(id, "no");
    expect(desk.ledger().scout).toEqual({ ...entry, action: "declined" });
  });

  it("gives way to ours, with its answers, when our branch is checked out again", () => {
    const desk = deskWith(FILES);
    desk.judge("scout", "retire", { nos: { truthful: "It promises tests" } });
    const ours = desk.box.read(LEDGER);
    teammateOf(desk).judge("scout", "keep");
    expect(desk.toDecide()).toEqual([]);
    desk.box.write(LEDGER, ours);
    expect(desk.view(firstOpen(desk)).nos).toEqual([{ question: "truthful", evidence: "It promises tests" }]);
  });

  it("stands when our earlier change is undone", () => {
    const desk = deskWith(FILES);
    const id = desk.judge("scout", "improve");
    const { changeId } = desk.yes(
      id,
      desk.typed(id, (text) => `${text}More.\n`),
    );
    teammateOf(desk).judge("scout", "keep");
    desk.toDecide();
    undoChange(desk.workspace, changeId);
    expect([desk.ledger().scout.verdict, desk.toDecide()]).toEqual(["Keep", []]);
  });

  it("closes our decision on an agent that it has removed", () => {
    const desk = deskWith(FILES);
    desk.judge("scout", "improve");
    rewrite(desk, { verdict: "Retire", action: "applied" });
    fs.rmSync(desk.box.at(AGENTS, "scout.md"));
    expect(desk.toDecide()).toEqual([]);
  });

  it("leaves a review in progress alone, and keeps its merge's target from leaving", () => {
    const desk = deskWith(FILES);
    const update = desk.updateFor("scout", "keep");
    const revision = saveProgress(desk.workspace, update);
    teammateOf(desk).judge("scout", "merge", { into: "guide" });
    expect(() => desk.judge("guide", "retire")).toThrow("scout is to be merged");
    saveVerdict(desk.workspace, { ...update, revision });
    expect(desk.toDecide()).toEqual([]);
  });
});

it("answers in the ledger that the skill's folder now holds", () => {
  const desk = deskWith(FILES);
  const id = desk.judge("scout", "retire");
  const moved = "home/.claude/skills/agent-stocktake/results.json";
  desk.box.write(moved, desk.box.read(LEDGER));
  desk.toDecide();
  desk.answer(id, "no");
  expect([desk.ledger(moved).scout.action, desk.toDecide()]).toEqual(["declined", []]);
});
