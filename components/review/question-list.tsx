import type { ReactNode } from "react";
import { QUESTION_IDS, QUESTIONS, type QuestionId } from "@/lib/model/reviews/questions";
import type { Answer } from "@/lib/model/reviews/review";
import { isOpenFlag, type ReviewView } from "@/lib/model/reviews/review-view";
import { AnswerBadge } from "./answer-buttons";
import { OpenQuestion } from "./open-question";
import type { ClueCursor } from "./use-clues";
import type { ReviewState } from "./use-review";

export function QuestionList({
  view,
  state,
  cursor,
}: {
  view: ReviewView;
  state: ReviewState;
  cursor: ClueCursor;
}): ReactNode {
  return (
    <ol aria-label="Questions">
      {QUESTION_IDS.map((id) => (
        <li key={id} aria-current={id === state.question ? "step" : undefined}>
          {id === state.question ? (
            <OpenQuestion id={id} view={view} state={state} cursor={cursor} />
          ) : (
            <QuestionRow
              id={id}
              answer={state.review.answers[id]}
              flags={view.clues[id].filter(isOpenFlag).length}
              onOpen={() => state.goTo(id)}
            />
          )}
        </li>
      ))}
    </ol>
  );
}

interface QuestionRowProps {
  id: QuestionId;
  answer: Answer | undefined;
  flags?: number;
  onOpen(): void;
}

export function QuestionRow({ id, answer, flags = 0, onOpen }: QuestionRowProps): ReactNode {
  return (
    <button
      type="button"
      onClick={onOpen}
      className="flex w-full items-baseline gap-2 rounded-md px-[17px] py-1.5 text-left hover:bg-sunken"
    >
      <span className="w-2.5 shrink-0 text-muted tabular-nums">{QUESTION_IDS.indexOf(id) + 1}</span>
      <span className="shrink-0">{QUESTIONS[id].title}</span>
      <span className="min-w-0 flex-1 truncate text-[13px] text-muted">{answer?.evidence}</span>
      {answer ? (
        <AnswerBadge value={answer.value} />
      ) : (
        flags > 0 && <span className="text-xs text-amber">{flags} to look at</span>
      )}
    </button>
  );
}
