import { createHash } from "node:crypto";
import { decodeText, nameEncoding } from "@/lib/documents/decode";
import { refusal } from "@/lib/model/base/errors";
import type { FileDiff } from "@/lib/model/changes/change";
import type { Overlay } from "@/lib/model/changes/edit";
import { countChangedLines } from "@/lib/model/changes/line-diff";
import { encodeLike } from "./encode";
import {
  ABSENT,
  assertWritable,
  entryAt,
  type FileState,
  followLinks,
  resolveFolders,
  sameContent,
  stateAt,
} from "./file-state";

/** One file's part in a change. */
export interface Step {
  path: string;
  /** What is really written or removed: an edit goes through a link, and a removal takes the link alone. */
  realPath: string;
  before: FileState;
  after: FileState;
}

/** The step that would give `path` this text, or remove it, from the bytes now on disk. */
export function planStep(path: string, text: string | null): Step {
  const realPath = text === null ? resolveFolders(path) : followLinks(path);
  const before = stateAt(realPath);
  if (text === null) return { path, realPath, before, after: ABSENT };
  if (before.kind !== "file")
    return { path, realPath, before, after: { kind: "file", bytes: Buffer.from(text), mode: null } };
  const isUntouched = nameEncoding(before.bytes) === "other" && decodeText(before.bytes) === text;
  return { path, realPath, before, after: isUntouched ? before : { ...before, bytes: encodeLike(before.bytes, text) } };
}

export function planSteps(overlay: Overlay): Step[] {
  return effectiveSteps([...overlay].map(([path, text]) => planStep(path, text)));
}

/** Without those that change nothing, or that repeat another by way of a link. */
export function effectiveSteps(steps: readonly Step[]): Step[] {
  const changing = steps.filter((step) => !sameContent(step.before, step.after));
  return changing.filter(
    (step) =>
      changing.find((other) => other.realPath === step.realPath && sameContent(other.after, step.after)) === step,
  );
}

/** Throws the first reason why these steps cannot be taken. */
export function assertPossible(steps: readonly Step[]): void {
  for (const step of steps) {
    const twin = steps.find((other) => other !== step && other.realPath === step.realPath);
    if (twin) throw refusal(`${step.path} and ${twin.path} are one file, through a link. Change it by hand.`);
    if (step.before.kind === "file" && step.after.kind === "file" && !isDecodedWhole(step.before.bytes))
      throw refusal(`${step.path} is not UTF-8, so an edit would damage it. Save it as UTF-8 first.`);
    assertWritable(step.realPath);
  }
}

/** UTF-16 without a byte-order mark passes for UTF-8 with a NUL beside each letter. */
function isDecodedWhole(bytes: Buffer): boolean {
  return nameEncoding(bytes) !== "other" && !decodeText(bytes).includes("\0");
}

export function assertNew(path: string): void {
  if (entryAt(path))
    throw refusal(`${path} already exists, and is never overwritten. Move it, or choose another name.`);
}

/** Stands for the exact bytes on both sides of every step. */
export function digestSteps(steps: readonly Step[]): string {
  const parts = steps.map(({ path, realPath, before, after }) => [path, realPath, hashState(before), hashState(after)]);
  return sha256(JSON.stringify(parts));
}

export function hashState(state: FileState): string {
  if (state.kind === "absent") return "absent";
  return state.kind === "file" ? sha256(state.bytes) : sha256(`link:${state.target}`);
}

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

/** With whole paths. */
export function diffStep(step: Step): FileDiff {
  const textIn = (state: FileState): string => (state.kind === "file" ? decodeText(state.bytes) : "");
  const [before, after] = [textIn(step.before), textIn(step.after)];
  return {
    path: step.path,
    realPath: step.realPath === step.path ? null : step.realPath,
    kind: kindOf(step),
    before,
    after,
    ...countChangedLines(before, after),
    notes: notesOn(step),
  };
}

function kindOf({ before, after }: Step): FileDiff["kind"] {
  if (after.kind === "absent") return "delete";
  return before.kind === "absent" ? "create" : "edit";
}

function notesOn({ before, after }: Step): string[] {
  if (before.kind === "link") return [`Only the link is removed. Its target, ${before.target}, stays.`];
  if (after.kind === "link") return [`The link to ${after.target} is put back.`];
  if (before.kind !== "file" || after.kind !== "file") return [];
  const [from, to] = [nameEncoding(before.bytes), nameEncoding(after.bytes)];
  if (from.startsWith("utf-16") && to === "utf-8") return ["The file is UTF-16, and is saved as UTF-8."];
  return to.startsWith("utf-16") ? ["The file goes back to UTF-16."] : [];
}
