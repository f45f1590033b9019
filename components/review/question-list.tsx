import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { QUESTION_IDS, type QuestionId } from "@/lib/model/reviews/questions";
import type { Answer } from "@/lib/model/reviews/review";
import { isOpenFlag, type ReviewView } from "@/lib/model/reviews/review-view";
import { wordQuestion } from "@/lib/model/reviews/wording";
import { AnswerBadge } from "./answer-buttons";
import { OpenQuestion } from "./open-question";
import type { ClueCursor } from "./use-clues";
import type { ReviewState } from "./use-review";

const TOPICS: Record<QuestionId, string> = {
  residency: "description",
  truthful: "promises",
  suppression: "suppression",
  constraint: "constraints",
  absorption: "built-in features",
  currency: "out of date",
  uniqueness: "similar jobs",
};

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
    <>
      <EvidenceMap view={view} onOpen={state.goTo} />
      <ol aria-label="Questions">
        {QUESTION_IDS.map((id) => (
          <li key={id} aria-current={id === state.question ? "step" : undefined}>
            {id === state.question ? (
              <OpenQuestion id={id} view={view} state={state} cursor={cursor} />
            ) : (
              <QuestionRow
                id={id}
                wording={view.wording}
                answer={state.review.answers[id]}
                flags={view.clues[id].filter(isOpenFlag).length}
                onOpen={() => state.goTo(id)}
              />
            )}
          </li>
        ))}
      </ol>
    </>
  );
}

/** All seven at a glance, so that a clean agent takes seconds and a flagged one is read where it matters. */
function EvidenceMap({ view, onOpen }: { view: ReviewView; onOpen(id: QuestionId): void }): ReactNode {
  const flagged = QUESTION_IDS.map((id, index) => ({
    id,
    number: index + 1,
    flags: view.clues[id].filter(isOpenFlag).length,
  })).filter(({ flags }) => flags > 0);
  return (
    <section
      aria-label="Evidence to read"
      className="flex flex-wrap items-center gap-1.5 px-[17px] text-[13px] text-muted"
    >
      {flagged.length === 0
        ? "Nothing is flagged under any of the seven. The scan can miss things, so read the text too."
        : "Evidence to read:"}
      {flagged.map(({ id, number, flags }) => (
        <button key={id} type="button" title={`Question ${number}: ${flags} to look at`} onClick={() => onOpen(id)}>
          <Badge tone="amber">
            {TOPICS[id]} ({flags})
          </Badge>
        </button>
      ))}
      {flagged.length > 0 && flagged.length < QUESTION_IDS.length && "Nothing is flagged under the other questions."}
    </section>
  );
}

interface QuestionRowProps {
  id: QuestionId;
  wording: ReviewView["wording"];
  answer: Answer | undefined;
  flags?: number;
  onOpen(): void;
}

export function QuestionRow({ id, wording, answer, flags = 0, onOpen }: QuestionRowProps): ReactNode {
  return (
    <button
      type="button"
      onClick={onOpen}
      className="flex w-full items-baseline gap-2 rounded-md px-[17px] py-1.5 text-left hover:bg-sunken"
    >
      <span className="w-2.5 shrink-0 text-muted tabular-nums">{QUESTION_IDS.indexOf(id) + 1}</span>
      <span className="shrink-0">{wordQuestion(id, wording).title}</span>
      <span className="min-w-0 flex-1 truncate text-[13px] text-muted">{answer?.evidence}</span>
      {answer ? (
        <AnswerBadge value={answer.value} />
      ) : (
        flags > 0 && <span className="text-xs text-amber">{flags} to look at</span>
      )}
    </button>
  );
}
