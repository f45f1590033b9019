import { eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import type { Draft } from "@/lib/model/changes/decision";
import type { Review } from "@/lib/model/reviews/review";
import { listNoAnswers } from "@/lib/model/reviews/review-rules";
import { verdictText } from "@/lib/model/reviews/verdict";
import { markRevised } from "../decide/freshness";
import { type StoredReview, savedReviews } from "./stored";

export interface HeldDraft {
  review: StoredReview;
  draft: Draft;
}

export function findDraftOf(db: Db, review: StoredReview): HeldDraft | null {
  const draft = db.select().from(decisions).where(eq(decisions.reviewId, review.id)).get()?.draft;
  return draft ? { review, draft } : null;
}

/** Read it before a newer verdict takes the open decision away. */
export function findOpenDraft(db: Db, agentId: string): HeldDraft | null {
  const open = savedReviews(db, { agentId }).find(({ action }) => action === "pending" || action === "skipped");
  return open ? findDraftOf(db, open) : null;
}

/** Gives a draft to the decision that follows its own. What the new review no longer bears out goes stale. */
export function carryDraft(db: Db, held: HeldDraft | null, to: Pick<StoredReview, "id" | "content">): void {
  if (!held) return;
  const draft = refit(held, to.content);
  db.update(decisions).set({ draft }).where(eq(decisions.reviewId, to.id)).run();
}

function refit({ review: { content: before, sha256 }, draft }: HeldDraft, after: Review): Draft {
  const differs = (read: (review: Review) => unknown): boolean =>
    JSON.stringify(read(before)) !== JSON.stringify(read(after));
  const staleEdits = Object.fromEntries(
    Object.entries(draft.edits).map(([id, edit]) => [id, { ...edit, basis: markRevised(edit.basis) }]),
  );
  // Options belong to their verdict, but typed text is only ever dropped by whoever typed it.
  if (differs(({ verdict }) => verdict && verdictText(verdict))) return { options: {}, edits: staleEdits };

  // Left out, it would come to mean the text that the new review judged.
  const ticksBasis = draft.ticksBasis ?? sha256;
  return {
    ...draft,
    edits: differs(readRequest) || differs(readGrounds) ? staleEdits : draft.edits,
    ticksBasis: differs(readRequest) ? markRevised(ticksBasis) : ticksBasis,
  };
}

/** What the usual ticks follow. */
function readRequest({ verdict }: Review): string | null {
  return verdict?.kind === "merge" ? verdict.carryOver.trim() : null;
}

/** Whatever else of a review a proposed text is made from. */
function readGrounds(review: Review): unknown {
  const { verdict, reason } = review;
  const nos = listNoAnswers(review);
  switch (verdict?.kind) {
    case "improve":
      return nos;
    case "update":
      return [nos, verdict.evidence];
    case "dissolve":
      return [verdict.absorber, reason.trim()];
    default:
      return null;
  }
}
