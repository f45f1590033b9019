import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { build } from "esbuild";
import { beforeAll, describe, expect, it } from "vitest";
import { packageRoot } from "@/db/package-root";
import { withFaults } from "@/lib/apply/testing/faults";
import { listPoints } from "@/lib/testing/points";
import { changeHistory } from "./history";
import { interruptedChanges } from "./recovery";
import { makeMove } from "./testing/moves";
import { expectSettled, expectSound, rehearse, SCENES, stage } from "./testing/scenes";

const folder = path.join(process.env.STOCKTAKE_TEST_SCRATCH, "child");
const script = path.join(folder, "child.mjs");

beforeAll(async () => {
  await build({
    entryPoints: [path.join(import.meta.dirname, "testing", "child.ts")],
    outfile: script,
    absWorkingDir: packageRoot(),
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    alias: { "better-sqlite3": "./db/driver.ts" },
    banner: { js: 'import { createRequire as load } from "node:module"; const require = load(import.meta.url);' },
  });
  for (const name of ["node_modules", "drizzle"])
    fs.symlinkSync(path.join(packageRoot(), name), path.join(folder, name), "junction");
});

/** A real process, loaded and waiting. The function that it resolves to gives it a move, and tells how it ended. */
async function startChild(app) {
  const { environment } = app.box;
  const child = spawn(process.execPath, [script], { env: environment.variables, stdio: ["pipe", "pipe", "inherit"] });
  await once(child.stdout, "data");
  return async (move, dieAt) => {
    const ended = Promise.all([text(child.stdout), once(child, "close")]);
    child.stdin.end(JSON.stringify({ environment, move, dieAt }));
    const [output, [, signal]] = await ended;
    return signal === "SIGKILL" ? "killed" : JSON.parse(output);
  };
}

const inChild = async (app, move, dieAt) => (await startChild(app))(move, dieAt);

/** Starting a process takes far longer than the move, so a few run side by side. */
async function atEachPoint(points, trial) {
  const waiting = points.values();
  const work = async () => {
    for (const point of waiting) await trial(point);
  };
  await Promise.all([work(), work(), work()]);
}

/** Stops a move in this process at `point`, leaving what a kill there leaves: nothing is cleaned up. */
function cutShort(scene, point) {
  const { app, move } = stage(scene);
  withFaults(
    (count) => count >= point,
    "EIO",
    () => makeMove(app.workspace, move),
  );
  return { app, changeId: interruptedChanges(app.workspace)[0]?.id };
}

function recover(app, kind, { before, after }) {
  const [change] = interruptedChanges(app.workspace);
  if (change) makeMove(app.workspace, { kind, changeId: change.id });
  // With no change left open, the process died after its commit, while writing the ledger.
  expectSettled(app, change && kind === "roll-back" ? before : after);
}

const eitherWay = (point) => (point % 2 ? "finish" : "roll-back");

describe.each(SCENES)("SIGKILL in the %s", (scene) => {
  it("at each step, and again while finishing, loses nothing", async () => {
    const ends = rehearse(scene);
    await atEachPoint(listPoints(ends.points), async (point) => {
      const { app, move } = stage(scene);
      expect(await inChild(app, move, point)).toBe("killed");
      expectSound(app, ends);

      const [change] = interruptedChanges(app.workspace);
      // Finishing always has the ledger left to write, so there is always a step to die at.
      if (change) expect(await inChild(app, { kind: "finish", changeId: change.id }, 1 + (point % 4))).toBe("killed");
      expectSound(app, ends);
      recover(app, eitherWay(point), ends);
    });
  });

  it("at each step of rolling it back loses nothing", async () => {
    const ends = rehearse(scene);
    const rollingBack = () => {
      const { app, changeId } = cutShort(scene, ends.lastBeforeCommit);
      return { app, move: { kind: "roll-back", changeId } };
    };
    const trial = rollingBack();
    const { points } = withFaults(
      () => false,
      "",
      () => makeMove(trial.app.workspace, trial.move),
    );
    expect(points).toBeGreaterThan(5);

    await atEachPoint(listPoints(points), async (point) => {
      const { app, move } = rollingBack();
      expect(await inChild(app, move, point)).toBe("killed");
      expectSound(app, ends);
      recover(app, eitherWay(point), ends);
    });
  });
});

describe("two processes at once", () => {
  it("make one change out of the same yes", async () => {
    const { after } = rehearse("merge");
    const { app, move } = stage("merge");
    const children = await Promise.all([startChild(app), startChild(app), startChild(app)]);
    const results = await Promise.all(children.map((give) => give(move)));
    expect(results).toEqual(Array(3).fill({ changeId: 1, problems: [] }));
    expect(changeHistory(app.workspace)).toHaveLength(1);
    expectSettled(app, after);
  });

  it("cannot both win with different merges into one agent", async () => {
    const { app, move } = stage("merge");
    app.box.write(
      "home/.claude/agents/second.md",
      "---\nname: second\ndescription: More.\n---\n## Style\n\nMind it.\n",
    );
    const reviewId = app.judge("second", "merge", { into: "reviewer" });
    const moves = [move, { kind: "yes", reviewId, digest: app.preview(reviewId).digest }];
    const children = await Promise.all(moves.map(() => startChild(app)));
    const results = await Promise.all(children.map((give, index) => give(moves[index])));

    const hasWon = results.map((result) => result.changeId !== undefined);
    expect(hasWon.filter(Boolean)).toHaveLength(1);
    expect(results.find((result) => result.error).error).toMatch(/^(stale|refused)$/);
    const target = app.box.read("home/.claude/agents/reviewer.md");
    expect(["## Secrets", "## Style"].map((title) => target.includes(title))).toEqual(hasWon);
    expect(["code-checker", "second"].map((name) => !app.box.exists(`home/.claude/agents/${name}.md`))).toEqual(hasWon);
  });
});
