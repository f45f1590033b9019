import type { Agent } from "@/lib/model/agent";
import { applyReplacements, type Replacement } from "@/lib/model/edit";
import type { DraftedEdit } from "@/lib/model/model-draft";
import { clip, offsetOfLine } from "@/lib/model/text";
import { VERDICTS, type Verdict } from "@/lib/model/verdict";
import type { Workspace } from "../context";
import { startDraftFrom } from "../decide/preview";
import { newestDraft } from "./store";

/** Places each edit in the agent's own span, so that none can reach another agent in the same file. */
export function placeEdits(
  { excerpt: { path, text } }: Agent,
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
  const draft = newestDraft(workspace, agent.id);
  if (VERDICTS[verdict.kind].effect !== "edit" || draft?.sha256 !== agent.sha256) return;
  const { replacements, faults } = placeEdits(agent, draft.content.edits);
  const file = workspace.scanner.context().disk.read(agent.path);
  if (replacements.length === 0 || faults.length > 0 || !file.ok) return;

  const { text, firstLine } = agent.excerpt;
  const start = file.text.indexOf(text, offsetOfLine(file.text, firstLine));
  if (start === -1) return;
  const edited =
    file.text.slice(0, start) + applyReplacements(text, replacements) + file.text.slice(start + text.length);
  startDraftFrom(workspace, reviewId, edited);
}
