import { useEffect, useRef, useState } from "react";
import { reach } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import type { Draft, Preview } from "@/lib/model/changes/decision";

const TYPING_PAUSE_MS = 200;

export type PreviewAction = ServerAction<{ reviewId: number; draft: Draft }, Preview>;

export interface DraftState {
  draft: Draft;
  preview: Preview;
  /** False from a change to the draft until its preview is on screen. Nothing can be applied in between. */
  isCurrent: boolean;
  error: string | null;
  change(draft: Draft): void;
}

/** The reviewer's changes to a proposal. The server stores each one, and answers with what it would write. */
export function useDraft(reviewId: number, stored: Draft, served: Preview, previewOf: PreviewAction): DraftState {
  const [draft, setDraft] = useState(stored);
  const [shown, setShown] = useState({ draft: stored, preview: served, served });
  const [error, setError] = useState<string | null>(null);
  const latest = useRef(stored);

  // The page was drawn afresh: after a rescan, or a refusal because the file had moved on.
  if (shown.served !== served) setShown({ ...shown, served, preview: shown.draft === draft ? served : shown.preview });

  useEffect(() => {
    latest.current = draft;
    if (draft === shown.draft) return;
    const timer = setTimeout(async () => {
      const result = await reach(() => previewOf({ reviewId, draft }));
      if (latest.current !== draft) return;
      setError(result.ok ? null : result.message);
      if (result.ok) setShown((before) => ({ ...before, draft, preview: result.value }));
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, shown.draft, reviewId, previewOf]);

  return { draft, preview: shown.preview, isCurrent: shown.draft === draft, error, change: setDraft };
}
