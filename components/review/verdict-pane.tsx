import { type ReactNode, useId, useRef } from "react";
import { Drafted } from "@/components/drafts/drafted";
import { KeyHint } from "@/components/keys/key-hint";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { reveal } from "@/components/ui/reveal";
import type { DraftView } from "@/lib/model/reviews/model-draft";
import { refutes } from "@/lib/model/reviews/pressure-test";
import { findMissingParts, isDissolveCandidate, listNoAnswers } from "@/lib/model/reviews/review-rules";
import type { ReviewView } from "@/lib/model/reviews/review-view";
import { removes, type Verdict, type VerdictKind, verdictText } from "@/lib/model/reviews/verdict";
import { LIMITS } from "@/lib/model/scanning/limits";
import { PressureTest } from "./pressure-test";
import { QuestionRow } from "./question-list";
import { chose, choseDrafted, draftFor, hasSurvived, tested } from "./transitions";
import type { ReviewState } from "./use-review";
import { VerdictDetails } from "./verdict-details";
import { VerdictPicker } from "./verdict-picker";

export function VerdictPane({
  view,
  state,
  onSave,
}: {
  view: ReviewView;
  state: ReviewState;
  onSave(): void;
}): ReactNode {
  const { review } = state;
  const { verdict, challenges } = review;
  const nos = listNoAnswers(review);
  const refuted = verdict ? undefined : review.refuted.at(-1);
  const isBarred = removes(verdict) && view.limits.mergingIn.length > 0;
  const begin = (kind: VerdictKind): void => state.commit(chose(review, kind, view));

  return (
    <div className="space-y-5">
      <div>
        <div className="flex items-center justify-between">
          <h3 className="eyebrow">{nos.length === 0 ? "Yes to all seven" : "The Nos"}</h3>
          <Button look="quiet" hint="previousQuestion" className="-mr-3" onClick={() => state.goTo("uniqueness")}>
            Questions
          </Button>
        </div>
        <div className="-mx-[17px]">
          {nos.map(({ id }) => (
            <QuestionRow
              key={id}
              id={id}
              wording={view.wording}
              answer={review.answers[id]}
              onOpen={() => state.goTo(id)}
            />
          ))}
        </div>
      </div>
      {isDissolveCandidate(review) && (
        <Notice tone="accent" title="Dissolve candidate.">
          Question 5 got a No. The summary will say so, whichever verdict you choose.
        </Notice>
      )}
      {refuted && (
        <Notice tone="amber" role="status" title={`${verdictText(refuted.verdict)} was refuted.`}>
          {refuted.challenges.find(refutes)?.evidence}
        </Notice>
      )}
      {!verdict && view.draft?.verdict && (
        <DraftedVerdict
          draft={view.draft}
          verdict={view.draft.verdict}
          onTake={(draft) => state.commit(choseDrafted(review, draft, view))}
        />
      )}
      <VerdictPicker view={view} review={review} onChoose={(kind) => kind !== verdict?.kind && begin(kind)} />
      {!verdict && (
        <p className="text-[13px] text-muted">
          Every extra agent makes it harder for the model to pick the right one. That alone can be a reason not to keep
          one.
        </p>
      )}

      {isBarred && (
        <Notice tone="amber">
          {findMissingParts(review, view.limits).find(({ step }) => step === "verdict")?.message}
        </Notice>
      )}
      {verdict && !isBarred && verdict.kind !== "keep" && challenges.length === 0 && (
        <VerdictDetails key={verdict.kind} verdict={verdict} view={view} state={state} />
      )}
      {verdict && !isBarred && challenges.length > 0 && (
        <PressureTest
          key={verdict.kind}
          challenges={challenges}
          draft={view.draft}
          canAdd={verdict.kind !== "dissolve"}
          onChange={(changed) => state.commit(tested(review, changed, view))}
          onType={(changed) => state.amend({ ...review, challenges: changed })}
          onRestart={() => begin(verdict.kind)}
        />
      )}
      {!isBarred && hasSurvived(review) && <Reason view={view} state={state} onSave={onSave} />}
    </div>
  );
}

interface DraftedVerdictProps {
  draft: DraftView;
  verdict: Verdict;
  onTake(draft: DraftView): void;
}

function DraftedVerdict({ draft, verdict, onTake }: DraftedVerdictProps): ReactNode {
  return (
    <Drafted isStale={draft.isStale} onTake={() => onTake(draft)}>
      <strong className="font-semibold">
        {verdictText(verdict)}
        {draft.hasEdit && ", with an edit"}:
      </strong>{" "}
      {draft.reason}
    </Drafted>
  );
}

function Reason({ view, state, onSave }: { view: ReviewView; state: ReviewState; onSave(): void }): ReactNode {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  useKeys({ editReason: () => field.current?.focus() });
  const { review } = state;
  const [missing] = findMissingParts(review, view.limits);
  const draft = draftFor(review, view);
  const drafted = view.draft?.verdict?.kind === review.verdict?.kind ? view.draft : null;
  return (
    <div className="space-y-2">
      <label htmlFor={id} className="flex items-center gap-2 text-muted">
        <span className="eyebrow">Reason, for the ledger</span>
        <KeyHint action="editReason" />
      </label>
      <textarea
        ref={field}
        id={id}
        value={review.reason}
        maxLength={LIMITS.reasonCharacters}
        onChange={(event) => state.amend({ ...review, reason: event.target.value })}
        className="field block field-sizing-content min-h-20 w-full"
      />
      {drafted && drafted.reason !== review.reason && (
        <Drafted isStale={drafted.isStale} onTake={() => state.commit({ ...review, reason: drafted.reason })}>
          {drafted.reason}
        </Drafted>
      )}
      <div className="flex items-center gap-3">
        <Button ref={reveal} look="primary" hint="save" disabled={missing !== undefined} onClick={onSave}>
          Save and go on
        </Button>
        <p role="status" className="min-w-0 flex-1 text-[13px] text-amber">
          {missing?.message}
        </p>
        {review.reason !== draft && (
          <Button look="quiet" onClick={() => state.commit({ ...review, reason: draft })}>
            Write it from the answers
          </Button>
        )}
      </div>
    </div>
  );
}
