import fs from "node:fs";
import { expect } from "vitest";
import { flushLedgers } from "@/lib/apply/ledger";
import { pendingChanges } from "@/lib/apply/store";
import { withFaults } from "@/lib/apply/testing/faults";
import { agentFile } from "@/lib/testing/sandbox";
import { interruptedChanges } from "../recovery";
import { AGENTS, appWith, ROOT, treeOf } from "./app";
import { makeMove } from "./moves";

const FILES = {
  [`${AGENTS}/code-checker.md`]: agentFile(
    "code-checker",
    "Checks.",
    "## Secrets\n\nFind keys.",
    "tools: Read, Grep\n",
  ),
  [`${AGENTS}/reviewer.md`]: `\uFEFF${agentFile("reviewer", "Reviews.", "Read it.", "tools: Read\n").replaceAll("\n", "\r\n")}`,
  [`${ROOT}/CLAUDE.md`]: "Ask code-checker first.\n",
};

function yesTo(app, kind, details, options) {
  const reviewId = app.judge("code-checker", kind, details);
  const { digest, hazards } = app.preview(reviewId, { options });
  return { kind: "yes", reviewId, digest, confirmed: hazards };
}
const merge = (app) => yesTo(app, "merge", { into: "reviewer" }, { references: true });
const demotion = (app) => yesTo(app, "demote", {}, {});
const undoOf = (decide) => (app) => ({ kind: "undo", changeId: makeMove(app.workspace, decide(app)).changeId });

const MOVES = { merge, demotion, "undo of a merge": undoOf(merge), "undo of a demotion": undoOf(demotion) };
export const SCENES = Object.keys(MOVES);

/** A app on the brink of a move. */
export function stage(scene) {
  const app = appWith(FILES);
  fs.chmodSync(app.box.at(AGENTS, "code-checker.md"), 0o600);
  return { app, move: MOVES[scene](app) };
}

/** Plays a scene undisturbed, to learn its two end states and how many points it can be cut short at. */
export function rehearse(scene) {
  const { app, move } = stage(scene);
  const before = stateOf(app);
  let lastBeforeCommit = 0;
  const watch = (count) => {
    if (pendingChanges(app.workspace.db).length > 0) lastBeforeCommit = count;
    return false;
  };
  const { points, error } = withFaults(watch, "", () => makeMove(app.workspace, move));
  const after = stateOf(app);
  expect(error).toBeUndefined();
  expect([before.action, after.action].sort()).toEqual(["applied", "pending"]);
  return { points, lastBeforeCommit, before, after };
}

function stateOf(app) {
  return { tree: treeOf(app.box), action: app.ledger()["code-checker"].action };
}

/** What must hold at any moment, given the states `before` and `after` an undisturbed move. */
export function expectSound(app, { before, after }) {
  const { tree, action } = stateOf(app);
  const entries = Object.keys({ ...before.tree, ...after.tree, ...tree }).filter((entry) => !entry.endsWith(".tmp"));
  for (const entry of entries) expect([before.tree[entry], after.tree[entry]], entry).toContain(tree[entry]);

  const isWritten = (entry) => after.tree[entry] === undefined || tree[entry] === after.tree[entry];
  const isRemoved = (entry) => after.tree[entry] === undefined && before.tree[entry] !== undefined && !tree[entry];
  if (entries.some(isRemoved)) expect(entries.every(isWritten), "nothing goes before its text has arrived").toBe(true);
  if (action !== before.action) expect({ tree, action }, "the ledger reports only what happened").toEqual(after);
}

/** With no change left open and the ledger written, everything is exactly `state`, and no temporary file is left. */
export function expectSettled(app, state) {
  expect(flushLedgers(app.workspace.db)).toEqual([]);
  expect(interruptedChanges(app.workspace)).toEqual([]);
  expect(stateOf(app)).toEqual(state);
  expect(fs.readdirSync(app.box.at(ROOT, "stocktake"))).toEqual(["results.json"]);
}
