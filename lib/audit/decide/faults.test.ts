import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { withFaults } from "@/lib/apply/testing/faults";
import { listPoints } from "@/lib/testing/points";
import { agentFile } from "@/lib/testing/sandbox";
import { changeDetail } from "./history";
import { finishChange, interruptedChanges, rollBackChange } from "./recovery";
import { AGENTS, appWith, treeOf } from "./testing/app";
import { makeMove } from "./testing/moves";
import { expectSettled, expectSound, rehearse, SCENES, stage } from "./testing/scenes";

describe.each(SCENES)("a failing file operation in the %s", (scene) => {
  it("is taken back at once, or only delays the ledger", () => {
    const { points, before, after } = rehearse(scene);
    for (const point of listPoints(points)) {
      const { app, move } = stage(scene);
      const { error } = withFaults(
        (count) => count === point,
        "EIO",
        () => makeMove(app.workspace, move),
      );
      expectSound(app, { before, after });
      if (error) {
        expect(error).toMatchObject({
          code: "write-failed",
          message: expect.stringMatching(/EIO.*Nothing was changed/),
        });
        expectSettled(app, before);
        makeMove(app.workspace, move);
      }
      expectSettled(app, after);
    }
  });

  it.each(["finish", "roll-back"])("that goes on failing leaves whole files, and %s then works", (kind) => {
    const { points, before, after } = rehearse(scene);
    let interruptions = 0;
    for (const point of listPoints(points)) {
      const { app, move } = stage(scene);
      const { error } = withFaults(
        (count) => count >= point,
        "EIO",
        () => makeMove(app.workspace, move),
      );
      expectSound(app, { before, after });
      const [change] = interruptedChanges(app.workspace);
      if (change) {
        interruptions++;
        expect(error.message).toMatch(/half done/);
        makeMove(app.workspace, { kind, changeId: change.id });
      }
      const isDone = change ? kind === "finish" : !error;
      expectSettled(app, isDone ? after : before);
    }
    expect(interruptions).toBeGreaterThan(0);
  });

  it("on a full disk says so, and changes nothing", () => {
    const { app, move } = stage(scene);
    const before = treeOf(app.box);
    const { error } = withFaults(
      (_, name) => name === "half a write",
      "ENOSPC",
      () => makeMove(app.workspace, move),
    );
    expect(error.message).toMatch(/The disk is full.*Nothing was changed/);
    expect(treeOf(app.box)).toEqual(before);
  });
});

describe("an interrupted merge", () => {
  const TARGET = `${AGENTS}/reviewer.md`;

  /** The target and CLAUDE.md are written, and the source is still there. */
  function halfMerged() {
    const { app, move } = stage("merge");
    const before = treeOf(app.box);
    let isDown = false;
    const fails = (_, name) => {
      isDown ||= name === "remove";
      return isDown;
    };
    withFaults(fails, "EIO", () => makeMove(app.workspace, move));
    const [change] = interruptedChanges(app.workspace);
    return { app, move, change, before };
  }

  it("shows how far it got, and holds back other answers on its files", () => {
    const { app, move, change } = halfMerged();
    expect(change.files.map(({ kind, state }) => `${kind} ${state}`)).toEqual([
      "edit after",
      "edit after",
      "delete before",
    ]);
    expect(app.view(move.reviewId).preview.refusal).toMatch(/not complete/);
    expect(() => app.answer(move.reviewId, "no")).toThrow(/not complete/);
    const id = app.judge("reviewer", "improve");
    expect(() =>
      app.yes(
        id,
        app.typed(id, (text) => `${text}More.\n`),
      ),
    ).toThrow(/not complete/);
  });

  it("cannot be finished over an outside edit, and rolls back around it", () => {
    const { app, change, before } = halfMerged();
    app.box.write(TARGET, "Mine.");
    expect(() => finishChange(app.workspace, change.id)).toThrow(/edited by something else/);
    expect(rollBackChange(app.workspace, change.id).problems).toMatchObject([{ path: app.box.at(TARGET) }]);
    expect(treeOf(app.box)).toEqual({ ...before, [TARGET]: expect.stringMatching(/ Mine\.$/) });
    expect(changeDetail(app.workspace, change.id).files[0].before).toContain("name: reviewer");
  });

  it("cannot be both finished and rolled back", () => {
    const finished = halfMerged();
    finishChange(finished.app.workspace, finished.change.id);
    expect(() => rollBackChange(finished.app.workspace, finished.change.id)).toThrow(/finished meanwhile/);
    const rolledBack = halfMerged();
    rollBackChange(rolledBack.app.workspace, rolledBack.change.id);
    expect(() => finishChange(rolledBack.app.workspace, rolledBack.change.id)).toThrow(/was rolled back/);
  });
});

describe("another program writing at the same moment", () => {
  function race(scene, operation, file) {
    const { app, move } = stage(scene);
    const intrude = (_, name) => {
      if (name === operation) app.box.write(file, "Mine.");
      return false;
    };
    return { app, ...withFaults(intrude, "", () => makeMove(app.workspace, move)) };
  }

  it("keeps a skill that appears just before ours", () => {
    const file = "home/.claude/skills/code-checker/SKILL.md";
    const { app, error } = race("demotion", "hardLink", file);
    expect(error.message).toMatch(/has just created/);
    expect([app.box.read(file), app.box.exists(`${AGENTS}/code-checker.md`)]).toEqual(["Mine.", true]);
  });

  it.each(["code-checker", "reviewer"])("keeps an edit to %s that is saved while the merge is syncing", (name) => {
    const { app, error } = race("merge", "sync", `${AGENTS}/${name}.md`);
    expect(error.code).toBe("stale");
    expect(app.box.read(`${AGENTS}/${name}.md`)).toBe("Mine.");
  });
});

it("creates a file where the file system has no hard links", () => {
  const { after } = rehearse("demotion");
  const { app, move } = stage("demotion");
  withFaults(
    (_, name) => name === "hardLink",
    "ENOTSUP",
    () => makeMove(app.workspace, move),
  );
  expectSettled(app, after);
});

it("removes nothing that a full database cannot keep a copy of", () => {
  const file = `${AGENTS}/scout.md`;
  const app = appWith({ [file]: agentFile("scout", "Finds.", "Look around.\n".repeat(5_000)) });
  const id = app.judge("scout", "retire");
  const { digest } = app.preview(id);
  // SQLite raises this to the pages in use, and then reports a full disk.
  app.workspace.db.get(sql`pragma max_page_count = 1`);
  expect(() => app.answer(id, "yes", digest)).toThrow(/nothing was changed\. The disk is full/);
  expect(app.box.exists(file)).toBe(true);
});
