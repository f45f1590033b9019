import fs from "node:fs";
import { expect } from "vitest";
import { flushLedgers } from "@/lib/apply/ledger";
import { pendingChanges } from "@/lib/apply/store";
import { withFaults } from "@/lib/apply/testing/faults";
import { agentFile } from "@/lib/testing/sandbox";
import { interruptedChanges } from "../recovery";
import { AGENTS, deskWith, ROOT, treeOf } from "./desk";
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

function yesTo(desk, kind, details, options) {
  const reviewId = desk.judge("code-checker", kind, details);
  return { kind: "yes", reviewId, digest: desk.preview(reviewId, { options }).digest };
}
const merge = (desk) => yesTo(desk, "merge", { into: "reviewer" }, { references: true });
const demotion = (desk) => yesTo(desk, "demote", {}, {});
const undoOf = (decide) => (desk) => ({ kind: "undo", changeId: makeMove(desk.workspace, decide(desk)).changeId });

const MOVES = { merge, demotion, "undo of a merge": undoOf(merge), "undo of a demotion": undoOf(demotion) };
export const SCENES = Object.keys(MOVES);

/** A desk on the brink of a move. */
export function stage(scene) {
  const desk = deskWith(FILES);
  fs.chmodSync(desk.box.at(AGENTS, "code-checker.md"), 0o600);
  return { desk, move: MOVES[scene](desk) };
}

/** Plays a scene undisturbed, to learn its two end states and how many points it can be cut short at. */
export function rehearse(scene) {
  const { desk, move } = stage(scene);
  const before = stateOf(desk);
  let lastBeforeCommit = 0;
  const watch = (count) => {
    if (pendingChanges(desk.workspace.db).length > 0) lastBeforeCommit = count;
    return false;
  };
  const { points, error } = withFaults(watch, "", () => makeMove(desk.workspace, move));
  const after = stateOf(desk);
  expect(error).toBeUndefined();
  expect([before.action, after.action].sort()).toEqual(["applied", "pending"]);
  return { points, lastBeforeCommit, before, after };
}

function stateOf(desk) {
  return { tree: treeOf(desk.box), action: desk.ledger()["code-checker"].action };
}

/** What must hold at any moment, given the states `before` and `after` an undisturbed move. */
export function expectSound(desk, { before, after }) {
  const { tree, action } = stateOf(desk);
  const entries = Object.keys({ ...before.tree, ...after.tree, ...tree }).filter((entry) => !entry.endsWith(".tmp"));
  for (const entry of entries) expect([before.tree[entry], after.tree[entry]], entry).toContain(tree[entry]);

  const isWritten = (entry) => after.tree[entry] === undefined || tree[entry] === after.tree[entry];
  const isRemoved = (entry) => after.tree[entry] === undefined && before.tree[entry] !== undefined && !tree[entry];
  if (entries.some(isRemoved)) expect(entries.every(isWritten), "nothing goes before its text has arrived").toBe(true);
  if (action !== before.action) expect({ tree, action }, "the ledger reports only what happened").toEqual(after);
}

/** With no change left open and the ledger written, everything is exactly `state`, and no temporary file is left. */
export function expectSettled(desk, state) {
  expect(flushLedgers(desk.workspace.db)).toEqual([]);
  expect(interruptedChanges(desk.workspace)).toEqual([]);
  expect(stateOf(desk)).toEqual(state);
  expect(fs.readdirSync(desk.box.at(ROOT, "stocktake"))).toEqual(["results.json"]);
}
