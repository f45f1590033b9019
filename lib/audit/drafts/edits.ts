import type { Agent } from "@/lib/model/agents/agent";
import { clip, offsetOfLine, type Passage, spanOf } from "@/lib/model/base/text";
import { applyReplacements, type Replacement } from "@/lib/model/changes/edit";
import type { DraftedEdit } from "@/lib/model/reviews/model-draft";
import { VERDICTS, type Verdict } from "@/lib/model/reviews/verdict";
import type { Workspace } from "../context";
import { startDraftFrom } from "../decide/preview";
import { newestDraft } from "./store";

/** Places each edit in the agent's own span, so that none can reach another agent in the same file. */
export function placeEdits(
  { path, text }: Pick<Passage, "path" | "text">,
  edits: readonly DraftedEdit[],
): { replacements: Replacement[]; faults: string[] } {
  const replacements: Replacement[] = [];
  const faults: string[] = [];
  for (const edit of edits) {
    const old = edit.old.replaceAll("\r\n", "\n");
    const start = text.indexOf(old);
    const end = start + old.length;
    const subject = `The text to replace, “${clip(old, 60)}”,`;
    if (start === -1) faults.push(`${subject} is not in the definition's own file. It has to be copied exactly.`);
    else if (text.includes(old, start + 1)) faults.push(`${subject} occurs more than once. It needs more context.`);
    else if (replacements.some((other) => other.start < end && start < other.end))
      faults.push(`${subject} overlaps another edit. The two have to be one.`);
    else replacements.push({ kind: "replace", path, start, end, text: edit.new.replaceAll("\r\n", "\n") });
  }
  return { replacements, faults };
}

/** Makes a fresh draft's edit the starting diff in Decide, if the person's verdict is one that edits. */
export function adoptDraftEdit(workspace: Workspace, agent: Agent, reviewId: number, verdict: Verdict): void {
  const draft = newestDraft(workspace.db, agent.id);
  if (VERDICTS[verdict.kind].effect !== "edit" || draft?.sha256 !== agent.sha256) return;
  const file = workspace.scanner.context().disk.read(agent.path);
  if (!file.ok) return;

  const { start, end } = locateExcerpt(agent.excerpt, file.text);
  const text = file.text.slice(start, end);
  const { replacements, faults } = placeEdits({ path: agent.path, text }, draft.content.edits);
  if (replacements.length === 0 || faults.length > 0) return;
  startDraftFrom(
    workspace,
    reviewId,
    file.text.slice(0, start) + applyReplacements(text, replacements) + file.text.slice(end),
  );
}

/** An excerpt with a secret masked is not in its file word for word. Its lines stand in for it. */
function locateExcerpt(excerpt: Passage, fileText: string): { start: number; end: number } {
  const lineStart = offsetOfLine(fileText, excerpt.firstLine);
  const start = fileText.indexOf(excerpt.text, lineStart);
  if (start !== -1) return { start, end: start + excerpt.text.length };
  return { start: lineStart, end: offsetOfLine(fileText, spanOf(excerpt).end + 1) };
}
