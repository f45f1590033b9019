import { answerDecision } from "../answer";
import { finishChange, rollBackChange, undoChange } from "../recovery";

/** A request as plain data, so that a test can make it here or hand it to a child process. */
export function makeMove(workspace, move) {
  if (move.kind === "yes") return answerDecision(workspace, { ...move, answer: "yes" });
  const run = { undo: undoChange, finish: finishChange, "roll-back": rollBackChange }[move.kind];
  return run(workspace, move.changeId);
}
