import { decodeText, nameEncoding } from "@/lib/documents/decode";
import type { JsonPath } from "@/lib/documents/json-change";
import { listMadeContainers, planReversal, type SettingsSyntax } from "@/lib/documents/reversal";
import { isStocktakeError, refusal } from "@/lib/model/base/errors";
import { encodeLike } from "./encode";
import { ABSENT, type FileState } from "./file-state";
import type { Step } from "./plan";

/**
 * Today's settings without what `step` did to them. The meaning comes from the journalled bytes alone.
 * `earlier` are the steps that wrote this file before it: a list that one of them made goes with its last entry.
 */
export function undoSettings(
  syntax: SettingsSyntax,
  step: Step,
  today: FileState,
  earlier: readonly Step[],
): FileState {
  const file = step.path;
  if (today.kind === "file" && nameEncoding(today.bytes) === "other")
    throw refusal(`${file} is not UTF-8, so an edit would damage it. Save it as UTF-8 first.`);
  const read = (state: FileState): Record<string, unknown> => syntax.read(file, textIn(state));
  const moves = planReversal({ before: read(step.before), after: read(step.after), today: read(today) });
  if (moves.length === 0) return today;

  let text = textIn(today);
  for (const move of moves) {
    if (move.kind === "conflict") {
      throw refusal(
        `"${move.path.join(".")}" in ${file} has changed since, and undoing would lose that. Undo the later change first, or copy the earlier text from this change's diff.`,
      );
    }
    text = syntax.reverse(file, text, move, textIn(step.before));
  }

  const shrunk = moves.filter(({ kind }) => kind === "remove");
  const made = [step, ...earlier].flatMap((each) => listMadeBy(syntax, each));
  const emptied = made.filter((path) => shrunk.some((move) => path.every((key, index) => move.path[index] === key)));
  for (const path of emptied.sort((a, b) => b.length - a.length)) text = syntax.prune(file, text, path);

  if (text === "" && emptied.some((path) => path.length === 0)) return ABSENT;
  if (today.kind === "file") return { ...today, bytes: encodeLike(today.bytes, text) };
  return { kind: "file", bytes: Buffer.from(text), mode: step.before.kind === "file" ? step.before.mode : null };
}

function listMadeBy(syntax: SettingsSyntax, { path, before, after }: Step): JsonPath[] {
  const read = (state: FileState): unknown => (state.kind === "file" ? syntax.read(path, textIn(state)) : undefined);
  try {
    return listMadeContainers(read(before), read(after));
  } catch (error) {
    // That change repaired the file, or broke it.
    if (isStocktakeError(error)) return [];
    throw error;
  }
}

function textIn(state: FileState): string {
  return state.kind === "file" ? decodeText(state.bytes) : "";
}
