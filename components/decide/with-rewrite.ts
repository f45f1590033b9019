import type { Draft } from "@/lib/model/changes/decision";
import { nameRewriteOption, type Rewrite } from "@/lib/model/changes/rewrite";

/** The draft with Claude's text ticked, in place of any earlier one for the same place. */
export function withRewrite(draft: Draft, rewrite: Rewrite): Draft {
  const id = nameRewriteOption(rewrite);
  const others = (draft.rewrites ?? []).filter((each) => nameRewriteOption(each) !== id);
  // Typed text overrides every option, so the new lines have to go into it too.
  const edits = Object.entries(draft.edits).map(([file, edit]) => {
    const pieces = edit.text.split(`\n${rewrite.old}\n`);
    const fits = rewrite.kind === "lines" && pieces.length === 2;
    return [file, fits ? { ...edit, text: pieces.join(`\n${rewrite.new}\n`) } : edit];
  });
  return {
    ...draft,
    options: { ...draft.options, [id]: true },
    edits: Object.fromEntries(edits),
    rewrites: [...others, rewrite],
  };
}
