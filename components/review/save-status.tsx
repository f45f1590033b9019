import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { EMPTY_REVIEW, isSameReview } from "@/lib/model/reviews/review";
import type { ReviewView } from "@/lib/model/reviews/review-view";
import { verdictText } from "@/lib/model/reviews/verdict";
import type { ReviewState } from "./use-review";

interface SaveProps {
  view: ReviewView;
  state: ReviewState;
}

/** Answers are saved as they are given. A verdict counts only from "Save and go on". */
export function describeSaving({ view, state }: SaveProps): string {
  const { review, failure, isSaving, undo } = state;
  if (failure) return "Not saved";
  if (isSaving) return "Saving…";
  if (view.inForce) return isSameReview(review, view.inForce) ? "Verdict saved" : "Changes not in force yet";
  if (review.verdict) return "Answers saved, verdict not yet";
  return undo || !isSameReview(review, EMPTY_REVIEW) ? "Saved" : "";
}

export function SaveFailure({ state }: Pick<SaveProps, "state">): ReactNode {
  const isStale = state.failure?.code === "stale";
  const action = (
    <Button onClick={() => (isStale ? location.reload() : void state.flush())}>
      {isStale ? "Reload" : "Try again"}
    </Button>
  );
  return (
    <Notice tone="red" role="alert" title="Not saved." action={action}>
      {state.failure?.message}
    </Notice>
  );
}

/** Every other verdict takes the edit along. */
export function EditWouldEnd({ view, state }: SaveProps): ReactNode {
  if (!view.hasHandEdit || state.review.verdict?.kind !== "keep") return null;
  return (
    <Notice tone="amber" title="Keep discards your edit.">
      You changed this agent's proposal by hand in Decide. Saving Keep drops that text.
    </Notice>
  );
}

/** Where the verdict on screen is not the one that Decide and the ledger go by. */
export function VerdictNotInForce({ view: { inForce, isDroppedFromLedger }, state }: SaveProps): ReactNode {
  if (isDroppedFromLedger) {
    return (
      <Notice tone="amber" title="The ledger no longer has your verdict.">
        A checkout or an edit of results.json took it out. Your answers are here: save to put it back.
      </Notice>
    );
  }
  if (!inForce?.verdict || isSameReview(state.review, inForce)) return null;
  const discard = <Button onClick={() => state.commit(inForce, null)}>Discard the changes</Button>;
  return (
    <Notice tone="amber" title={`${verdictText(inForce.verdict)} is still in force.`} action={discard}>
      Your changes count once you save them.
    </Notice>
  );
}
