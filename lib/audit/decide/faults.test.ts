import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { withFaults } from "@/lib/apply/testing/faults";
import { agentFile } from "@/lib/testing/sandbox";
import { changeDetail } from "./history";
import { finishChange, interruptedChanges, rollBackChange } from "./recovery";
import { AGENTS, deskWith, treeOf } from "./testing/desk";
import { makeMove } from "./testing/moves";
import { expectSettled, expectSound, rehearse, SCENES, stage } from "./testing/scenes";

describe.each(SCENES)("a failing file operation in the %s", (scene) => {
  it("is taken back at once, or only delays the ledger", () => {
    const { points, before, after } = rehearse(scene);
    for (let point = 1; point <= points; point++) {
      const { desk, move } = stage(scene);
      const { error } = withFaults(
        (count) => count === point,
        "EIO",
        () => makeMove(desk.workspace, move),
      );
      expectSound(desk, { before, after });
      if (error) {
        expect(error).toMatchObject({
          code: "write-failed",
          message: expect.stringMatching(/EIO.*Nothing was changed/),
        });
        expectSettled(desk, before);
        makeMove(desk.workspace, move);
      }
      expectSettled(desk, after);
    }
  });

  it.each(["finish", "roll-back"])("that goes on failing leaves whole files, and %s then works", (kind) => {
    const { points, before, after } = rehearse(scene);
    let interruptions = 0;
    for (let point = 1; point <= points; point++) {
      const { desk, move } = stage(scene);
      const { error } = withFaults(
        (count) => count >= point,
        "EIO",
        () => makeMove(desk.workspace, move),
      );
      expectSound(desk, { before, after });
      const [change] = interruptedChanges(desk.workspace);
      if (change) {
        interruptions++;
        expect(error.message).toMatch(/half done/);
        makeMove(desk.workspace, { kind, changeId: change.id });
      }
      const isDone = change ? kind === "finish" : !error;
      expectSettled(desk, isDone ? after : before);
    }
    expect(interruptions).toBeGreaterThan(0);
  });

  it("on a full disk says so, and changes nothing", () => {
    const { desk, move } = stage(scene);
    const before = treeOf(desk.box);
    const { error } = withFaults(
      (_, name) => name === "half a write",
      "ENOSPC",
      () => makeMove(desk.workspace, move),
    );
    expect(error.message).toMatch(/The disk is full.*Nothing was changed/);
    expect(treeOf(desk.box)).toEqual(before);
  });
});

describe("an interrupted merge", () => {
  const TARGET = `${AGENTS}/reviewer.md`;

  /** The target and CLAUDE.md are written, and the source is still there. */
  function halfMerged() {
    const { desk, move } = stage("merge");
    const before = treeOf(desk.box);
    let isDown = false;
    const fails = (_, name) => {
      isDown ||= name === "remove";
      return isDown;
    };
    withFaults(fails, "EIO", () => makeMove(desk.workspace, move));
    const [change] = interruptedChanges(desk.workspace);
    return { desk, move, change, before };
  }

  it("shows how far it got, and holds back other answers on its files", () => {
    const { desk, move, change } = halfMerged();
    expect(change.files.map(({ kind, state }) => `${kind} ${state}`)).toEqual([
      "edit after",
      "edit after",
      "delete before",
    ]);
    expect(desk.view(move.reviewId).preview.refusal).toMatch(/not complete/);
    expect(() => desk.answer(move.reviewId, "no")).toThrow(/not complete/);
    const id = desk.judge("reviewer", "improve");
    expect(() =>
      desk.yes(
        id,
        desk.typed(id, (text) => `${text}More.\n`),
      ),
    ).toThrow(/not complete/);
  });

  it("cannot be finished over an outside edit, and rolls back around it", () => {
    const { desk, change, before } = halfMerged();
    desk.box.write(TARGET, "Mine.");
    expect(() => finishChange(desk.workspace, change.id)).toThrow(/edited by something else/);
    expect(rollBackChange(desk.workspace, change.id).problems).toMatchObject([{ path: desk.box.at(TARGET) }]);
    expect(treeOf(desk.box)).toEqual({ ...before, [TARGET]: expect.stringMatching(/ Mine\.$/) });
    expect(changeDetail(desk.workspace, change.id).files[0].before).toContain("name: reviewer");
  });

  it("cannot be both finished and rolled back", () => {
    const finished = halfMerged();
    finishChange(finished.desk.workspace, finished.change.id);
    expect(() => rollBackChange(finished.desk.workspace, finished.change.id)).toThrow(/finished meanwhile/);
    const rolledBack = halfMerged();
    rollBackChange(rolledBack.desk.workspace, rolledBack.change.id);
    expect(() => finishChange(rolledBack.desk.workspace, rolledBack.change.id)).toThrow(/was rolled back/);
  });
});

describe("another program writing at the same moment", () => {
  function race(scene, operation, file) {
    const { desk, move } = stage(scene);
    const intrude = (_, name) => {
      if (name === operation) desk.box.write(file, "Mine.");
      return false;
    };
    return { desk, ...withFaults(intrude, "", () => makeMove(desk.workspace, move)) };
  }

  it("keeps a skill that appears just before ours", () => {
    const file = "home/.claude/skills/code-checker/SKILL.md";
    const { desk, error } = race("demotion", "hardLink", file);
    expect(error.message).toMatch(/has just created/);
    expect([desk.box.read(file), desk.box.exists(`${AGENTS}/code-checker.md`)]).toEqual(["Mine.", true]);
  });

  it.each(["code-checker", "reviewer"])("keeps an edit to %s that is saved while the merge is syncing", (name) => {
    const { desk, error } = race("merge", "sync", `${AGENTS}/${name}.md`);
    expect(error.code).toBe("stale");
    expect(desk.box.read(`${AGENTS}/${name}.md`)).toBe("Mine.");
  });
});

it("creates a file where the file system has no hard links", () => {
  const { after } = rehearse("demotion");
  const { desk, move } = stage("demotion");
  withFaults(
    (_, name) => name === "hardLink",
    "ENOTSUP",
    () => makeMove(desk.workspace, move),
  );
  expectSettled(desk, after);
});

it("removes nothing that a full database cannot keep a copy of", () => {
  const file = `${AGENTS}/scout.md`;
  const desk = deskWith({ [file]: agentFile("scout", "Finds.", "Look around.\n".repeat(5_000)) });
  const id = desk.judge("scout", "retire");
  const { digest } = desk.preview(id);
  // SQLite raises this to the pages in use, and then reports a full disk.
  desk.workspace.db.get(sql`pragma max_page_count = 1`);
  expect(() => desk.answer(id, "yes", digest)).toThrow(/nothing was changed\. The disk is full/);
  expect(desk.box.exists(file)).toBe(true);
});
