import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { ledgerUpdates } from "@/db/schema/ledger";
import { recordChange } from "@/lib/apply/journal";
import { planSteps } from "@/lib/apply/plan";
import { applyStandalone } from "@/lib/apply/standalone";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit } from "../audits";
import { saveProgress } from "../review/save";
import { historyView } from "../views/history";
import { shellView } from "../views/shell";
import { changeDetail, readEarlierFile } from "./history";
import { finishChange, rollBackChange, undoChange } from "./recovery";
import { AGENTS, appAt, appWith, LEDGER, treeOf } from "./testing/app";

const FILES = { [`${AGENTS}/scout.md`]: agentFile("scout"), [`${AGENTS}/guide.md`]: agentFile("guide") };
const CONFLICT = "<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n";

describe("a database that is no longer the one on disk", () => {
  it.each([
    ["its folder is deleted", (folder) => fs.rmSync(folder, { recursive: true })],
    ["its log is deleted", (folder) => fs.rmSync(`${folder}/stocktake.db-wal`)],
    [
      "a backup takes its place",
      (folder) => {
        fs.renameSync(folder, `${folder}-old`);
        fs.cpSync(`${folder}-old`, folder, { recursive: true });
      },
    ],
  ])("stops every writer when %s, and still gives removed files back", (_, lose) => {
    const app = appWith(FILES);
    const { workspace, box } = app;
    const { changeId } = app.yes(app.judge("guide", "retire"));
    const reviewId = app.judge("scout", "retire");
    const { digest } = app.preview(reviewId);
    expect(shellView(workspace).lostDatabase).toBeNull();
    const tree = treeOf(box);
    lose(workspace.dataDir);

    const overlay = new Map([[box.at("home/.claude/settings.json"), "{}"]]);
    for (const write of [
      () => app.answer(reviewId, "yes", digest),
      () => app.answer(reviewId, "no"),
      () => undoChange(workspace, changeId),
      () => applyStandalone(workspace.db, { title: "A hook", overlay, now: 1 }),
      () => saveProgress(workspace, app.updateFor("scout", "keep")),
      () => app.judge("scout", "keep"),
      () => closeAudit(workspace),
    ])
      expect(write).toThrow(/stocktake\.db was deleted, moved or replaced/);
    expect(treeOf(box)).toEqual(tree);
    expect(shellView(workspace).lostDatabase).toContain("start agent-stocktake again");
    expect(atob(readEarlierFile(workspace, { changeId, position: 0 }).base64)).toBe(agentFile("guide"));
  });
});

describe("a colleague's verdict", () => {
  /** Their ledger, with a Keep given `minutes` from now. Ours is left as it was. */
  function judgeElsewhere(app, minutes) {
    const ledger = app.box.at("theirs.json");
    const colleague = appAt(app.box, { dataDir: app.box.at("their-data"), ledger });
    colleague.workspace.now = () => Date.now() + minutes * 60_000;
    colleague.judge("scout", "keep");
    return app.box.read("theirs.json");
  }

  it.each([
    ["newer", 5, "Keep", []],
    ["older", -5, "Retire", ["Retire scout"]],
  ])("that is %s meets ours, which waited behind conflict marks", (_, minutes, verdict, titles) => {
    const app = appWith({ ...FILES, [LEDGER]: CONFLICT });
    app.judge("scout", "retire");
    app.box.write(LEDGER, judgeElsewhere(app, minutes));
    expect([app.toDecide(), app.ledger().scout.verdict]).toEqual([titles, verdict]);
  });

  it("stands against waiting updates in their first format, whichever write lets them through", () => {
    const app = appWith({ ...FILES, [LEDGER]: CONFLICT });
    app.answer(app.judge("scout", "retire"), "no");
    const { db } = app.workspace;
    const rows = db.delete(ledgerUpdates).returning().all();
    db.insert(ledgerUpdates)
      .values(rows.map((row) => ({ ...row, update: { ...row.update, seen: undefined } })))
      .run();
    const theirs = judgeElsewhere(app, 5);
    app.box.write(LEDGER, theirs);
    closeAudit(app.workspace);
    expect(app.ledger().scout).toEqual(JSON.parse(theirs).agents.scout);
  });

  it("gives way to one that was made in view of it, however fast their clock", () => {
    const app = appWith(FILES);
    app.box.write(LEDGER, judgeElsewhere(app, 90));
    app.judge("scout", "retire");
    expect([app.toDecide(), app.ledger().scout.verdict]).toEqual([["Retire scout"], "Retire"]);
  });

  it.each(["yes", "no", "skip"])("that arrives after the preview refuses a %s", (answer) => {
    const app = appWith(FILES);
    const id = app.judge("scout", "retire");
    const { digest } = app.preview(id);
    const theirs = judgeElsewhere(app, 5);
    app.box.write(LEDGER, theirs);
    expect(() => app.answer(id, answer, digest)).toThrow(/a newer verdict replaced it/);
    expect([app.box.exists(`${AGENTS}/scout.md`), app.box.read(LEDGER)]).toEqual([true, theirs]);
  });

  it("stands when our removal is undone", () => {
    const app = appWith(FILES);
    const theirs = judgeElsewhere(app, 5);
    const { changeId } = app.yes(app.judge("scout", "retire"));
    app.box.write(LEDGER, theirs);
    undoChange(app.workspace, changeId);
    expect([app.toDecide(), app.box.read(LEDGER)]).toEqual([[], theirs]);
  });
});

describe("after a folder is renamed", () => {
  it("neither a waiting verdict nor an interrupted change makes the old one again", () => {
    const file = "old/.claude/agents/scout.md";
    const { box } = appWith({ [file]: agentFile("scout"), "old/.claude/stocktake/results.json": CONFLICT });
    const before = appAt(box, { dir: box.at("old") });
    before.judge("scout", "keep");
    const steps = planSteps(new Map([[box.at(file), null]]));
    const id = recordChange(before.workspace.db, { title: "Remove", steps, now: 1 });
    fs.renameSync(box.at("old"), box.at("new"));

    const { workspace } = appAt(box, { dir: box.at("new") });
    expect(() => finishChange(workspace, id)).toThrow(/was moved or removed/);
    expect(rollBackChange(workspace, id).problems).toMatchObject([{ path: box.at(file) }]);
    expect(box.exists("old")).toBe(false);
  });

  it.each([
    ["folder", AGENTS, "agents"],
    ["file", `${AGENTS}/scout.md`, "agents/scout.md"],
  ])("Undo waits until the link to the %s leads somewhere", (kind, link, target) => {
    const app = appWith({ "home/dotfiles/agents/scout.md": agentFile("scout") });
    const { box, workspace } = app;
    fs.mkdirSync(box.at(kind === "file" ? AGENTS : "home/.claude"), { recursive: true });
    fs.symlinkSync(box.at("home/dotfiles", target), box.at(link));
    const { changeId } = app.yes(app.judge("scout", "retire"));
    fs.renameSync(box.at("home/dotfiles"), box.at("home/dots"));
    expect(() => undoChange(workspace, changeId)).toThrow(/leads nowhere|no longer there/);
    expect(box.exists("home/dotfiles")).toBe(false);

    fs.rmSync(box.at(link), { force: true });
    if (kind === "file") fs.symlinkSync("dots", box.at("home/dotfiles"));
    else fs.symlinkSync(box.at("home/dots", target), box.at(link));
    undoChange(workspace, changeId);
    expect(app.agentNamed("scout").status).toBe("active");
  });

  it.each([
    ["a project", "old/.claude/agents/scout.md"],
    ["a plain folder", "old/scout.md"],
  ])("History still has the changes of %s, and the removed bytes", (_, file) => {
    const bytes = Buffer.from(agentFile("scout", "Caf\xe9 work.").replaceAll("\n", "\r\n"), "latin1");
    const { box } = appWith({ [file]: bytes });
    const before = appAt(box, { dir: box.at("old") });
    const { changeId } = before.yes(before.judge("scout", "retire"));
    fs.renameSync(box.at("old"), box.at("new"));

    const { workspace } = appAt(box, { dir: box.at("new") });
    expect(historyView(workspace).changesElsewhere.map(({ id }) => id)).toEqual([changeId]);
    expect(changeDetail(workspace, changeId).undoRefusal).toMatch(/was moved or removed/);
    expect(() => undoChange(workspace, changeId)).toThrow(/was moved or removed/);
    expect(box.exists("old")).toBe(false);
    expect(readEarlierFile(workspace, { changeId, position: 0 })).toEqual({
      name: "scout.md",
      base64: bytes.toString("base64"),
    });
  });
});
