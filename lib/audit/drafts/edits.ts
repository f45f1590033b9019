import type { Agent } from "@/lib/model/agents/agent";
import { clip, offsetOfLine, type Passage, spanOf } from "@/lib/model/base/text";
import type { Replacement } from "@/lib/model/changes/edit";
import type { CheckedDraft, DraftedEdit } from "@/lib/model/reviews/model-draft";
import { QUESTION_IDS } from "@/lib/model/reviews/questions";
import type { Review } from "@/lib/model/reviews/review";
import type { ModelEdit } from "@/lib/proposals/proposal";
import type { Workspace } from "../context";
import type { StoredReview } from "../review/stored";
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

/** The edit of the draft that stood beside the questions when the review was saved. */
export function findModelEdit(workspace: Workspace, agent: Agent, review: StoredReview): ModelEdit | null {
  const draft = newestDraft(workspace.db, agent.id, review.savedAt ?? undefined);
  const file = workspace.scanner.context().disk.read(agent.path);
  if (!draft || draft.content.edits.length === 0 || !file.ok) return null;

  const { start, end } = locateExcerpt(agent.excerpt, file.text);
  const { replacements, faults } = placeEdits(
    { path: agent.path, text: file.text.slice(start, end) },
    draft.content.edits,
  );
  const edits = replacements.map((each) => ({ ...each, start: start + each.start, end: start + each.end }));
  const isFresh = draft.sha256 === agent.sha256 && faults.length === 0;
  return { edits: isFresh ? edits : null, isTaken: isTaken(draft.content, review.content) };
}

/** Taking a draft's verdict brings its pressure test along, which tells that from choosing the same verdict oneself. */
function isTaken(draft: CheckedDraft, review: Review): boolean {
  const hasItsTest = draft.challenges.some(({ question }) =>
    review.challenges.some((own) => own.question === question),
  );
  const isOverruled = QUESTION_IDS.some(
    (id) => draft.answers[id]?.value === "no" && review.answers[id]?.value !== "no",
  );
  return draft.verdict?.kind === review.verdict?.kind && hasItsTest && !isOverruled;
}

/** An excerpt with a secret masked is not in its file word for word. Its lines stand in for it. */
function locateExcerpt(excerpt: Passage, fileText: string): { start: number; end: number } {
  const lineStart = offsetOfLine(fileText, excerpt.firstLine);
  const start = fileText.indexOf(excerpt.text, lineStart);
  if (start !== -1) return { start, end: start + excerpt.text.length };
  return { start: lineStart, end: offsetOfLine(fileText, spanOf(excerpt).end + 1) };
}
