import { type ReactNode, useState } from "react";
import { Drafted, DraftedEvidence } from "@/components/drafts/drafted";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { LineField } from "@/components/ui/line-field";
import { reveal } from "@/components/ui/reveal";
import { QUESTION_IDS, type QuestionId } from "@/lib/model/reviews/questions";
import type { Answer, YesNo } from "@/lib/model/reviews/review";
import { type Clue, isOpenFlag, prefillFromClue, type ReviewView } from "@/lib/model/reviews/review-view";
import { wordQuestion } from "@/lib/model/reviews/wording";
import { AnswerButtons } from "./answer-buttons";
import { ClueList } from "./clue-list";
import { answered, answerFrom, nextOpenQuestion } from "./transitions";
import type { ClueCursor } from "./use-clues";
import type { ReviewState } from "./use-review";

interface OpenQuestionProps {
  id: QuestionId;
  view: ReviewView;
  state: ReviewState;
  cursor: ClueCursor;
}

export function OpenQuestion({ id, view, state, cursor }: OpenQuestionProps): ReactNode {
  const { review } = state;
  const { clues, current } = cursor;
  const { asks, guidance } = wordQuestion(id, view.wording);
  const answer = review.answers[id];
  const earlier = view.earlier?.review?.answers[id];
  const drafted = view.draft?.answers[id];
  // Counted, so that No takes the focus back to a field that was left.
  const [nosGiven, setNosGiven] = useState(0);
  const isWriting = nosGiven > 0;

  function settle(given: Answer): void {
    const next = answered(review, id, given, view);
    state.commit(next, nextOpenQuestion(next, id));
  }

  function give(value: YesNo): void {
    setNosGiven(value === "no" ? nosGiven + 1 : 0);
    if (value === "yes") {
      settle({ value, evidence: "" });
    } else if (answer?.value !== "no") {
      state.commit(answered(review, id, { value, evidence: prefillFrom(clues, current) }, view));
    }
  }

  const toggleDismissed = current?.candidate && ((): void => cursor.toggleDismissed(current));
  useKeys({ nextEvidence: cursor.next, dismiss: toggleDismissed });

  return (
    <div ref={reveal} className="panel scroll-my-5 my-1.5 space-y-3 border-edge p-4 shadow-xs">
      <div>
        <h3 className="text-[15px] font-semibold">
          <span className="mr-2 text-accent tabular-nums">{QUESTION_IDS.indexOf(id) + 1}</span>
          {asks}
        </h3>
        <p className="mt-0.5 text-[13px] text-muted">{guidance}</p>
      </div>
      <ClueList clues={clues} current={current} onPick={cursor.pick} />
      {drafted && (
        <Drafted isStale={view.draft?.isStale ?? false} onTake={() => settle(answerFrom(drafted))}>
          <DraftedEvidence answer={drafted} />
        </Drafted>
      )}
      {earlier && (
        <p className="text-[13px] text-muted">
          Last time: {earlier.value === "yes" ? "Yes." : `No. ${earlier.evidence}`}
        </p>
      )}
      <div className="flex flex-wrap gap-2">
        <AnswerButtons value={answer?.value ?? null} onAnswer={give} />
        <span className="flex-1" />
        {cursor.next && (
          <Button look="quiet" hint="nextEvidence" onClick={cursor.next}>
            Next evidence
          </Button>
        )}
        {toggleDismissed && (
          <Button look="quiet" hint="dismiss" onClick={toggleDismissed}>
            {current?.candidate?.dismissed ? "Restore" : "Dismiss"}
          </Button>
        )}
      </div>
      {answer?.value === "no" && !isWriting && <p className="text-[13px]">{answer.evidence}</p>}
      {answer?.value === "no" && isWriting && (
        <LineField
          key={nosGiven}
          label="Evidence for the No"
          placeholder="What you saw, in one line"
          value={answer.evidence}
          onChange={(evidence) => state.amend(answered(review, id, { value: "no", evidence }, view))}
          onDone={() => state.goTo(nextOpenQuestion(review, id))}
        />
      )}
    </div>
  );
}

function prefillFrom(clues: readonly Clue[], current: Clue | undefined): string {
  const clue =
    [...(current ? [current] : []), ...clues].find(isOpenFlag) ??
    clues.find(({ cite, candidate }) => cite && !candidate);
  return clue ? prefillFromClue(clue) : "";
}
