import { useMemo, useState } from "react";
import { reach } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import type { QuestionId } from "@/lib/model/reviews/questions";
import type { Place } from "@/lib/model/reviews/review";
import { listNoAnswers } from "@/lib/model/reviews/review-rules";
import { type Clue, type Dismissal, isOpenFlag, type ReviewView } from "@/lib/model/reviews/review-view";
import type { ReviewState } from "./use-review";

export interface ClueCursor {
  clues: Clue[];
  /** The one that the source shows, and that a No cites. */
  current: Clue | undefined;
  marked: Place[];
  next: (() => void) | undefined;
  pick(clue: Clue): void;
  toggleDismissed(clue: Clue): void;
  error: string | null;
}

/** The open question's evidence, and which piece of it the reviewer is at. */
export function useClues(
  view: ReviewView,
  { question, review }: ReviewState,
  dismiss: ServerAction<Dismissal, void>,
): ClueCursor {
  const [picked, setPicked] = useState<{ question: QuestionId | null; index: number } | null>(null);
  const [dismissed, setDismissed] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [error, setError] = useState<string | null>(null);

  const clues = useMemo(
    () =>
      (question ? view.clues[question] : []).map((clue) => {
        const override = clue.candidate && dismissed.get(clue.candidate.kind + clue.candidate.text);
        return clue.candidate && override !== undefined
          ? { ...clue, candidate: { ...clue.candidate, dismissed: override } }
          : clue;
      }),
    [view.clues, question, dismissed],
  );
  // At the verdict, the lines behind the Nos stay marked.
  const behindNoAnswers = listNoAnswers(review).flatMap(({ id }) => view.clues[id]);
  const marked = (question ? clues : behindNoAnswers).filter(isOpenFlag).flatMap(({ place }) => place ?? []);
  const stops = clues.filter(({ place, weight }) => place || weight === "flag");
  const current = picked?.question === question ? clues[picked.index] : stops.find(isOpenFlag);
  const pick = (clue: Clue | undefined): void => clue && setPicked({ question, index: clues.indexOf(clue) });
  const following = stops[((current ? stops.indexOf(current) : -1) + 1) % stops.length];

  function toggleDismissed(clue: Clue): void {
    if (!clue.candidate) return;
    const { kind, text } = clue.candidate;
    const isDismissed = !clue.candidate.dismissed;
    setDismissed(new Map(dismissed).set(kind + text, isDismissed));
    pick((isDismissed && clues.slice(clues.indexOf(clue) + 1).find(isOpenFlag)) || clue);
    void reach(() => dismiss({ agentId: view.agent.id, kind, text, dismissed: isDismissed })).then((result) =>
      setError(result.ok ? null : result.message),
    );
  }

  return {
    clues,
    current,
    marked,
    next: following && following !== current ? () => pick(following) : undefined,
    pick,
    toggleDismissed,
    error,
  };
}
