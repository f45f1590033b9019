"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Offered } from "@/components/copies/offered";
import { type DraftingActions, DraftWithClaude } from "@/components/drafts/draft-with-claude";
import { DraftingProgress } from "@/components/drafts/drafting-progress";
import { useKeys } from "@/components/keys/use-keys";
import { linkToSavings } from "@/components/savings/href";
import { SourcePane } from "@/components/source/source-pane";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { AgentLink } from "@/components/ui/text-link";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import type { QueueOrder } from "@/lib/model/reviews/audit";
import { QUESTION_IDS, type QuestionId } from "@/lib/model/reviews/questions";
import type { Place, ReviewUpdate } from "@/lib/model/reviews/review";
import { findMissingParts } from "@/lib/model/reviews/review-rules";
import type { Dismissal, ReviewView } from "@/lib/model/reviews/review-view";
import { ContextStrip } from "./context-strip";
import { QuestionList } from "./question-list";
import { QueueProgress } from "./queue-progress";
import { describeSaving, EditWouldEnd, SaveFailure, VerdictNotInForce } from "./save-status";
import { nextOpenQuestion, withOffer } from "./transitions";
import { useClues } from "./use-clues";
import { type ReviewState, useReview } from "./use-review";
import { VerdictPane } from "./verdict-pane";

interface ReviewActions extends DraftingActions {
  saveProgress: ServerAction<ReviewUpdate, number>;
  saveVerdict: ServerAction<ReviewUpdate>;
  orderQueue: ServerAction<QueueOrder>;
  dismiss: ServerAction<Dismissal, void>;
}

const ABOUT_THE_DESCRIPTION: readonly (QuestionId | null)[] = ["residency", "truthful", "absorption", "uniqueness"];

interface ReviewScreenProps {
  view: ReviewView;
  actions: ReviewActions;
  /** The question to open with, in place of the first without an answer. */
  startAt?: QuestionId;
}

export function ReviewScreen({ view, actions, startAt }: ReviewScreenProps): ReactNode {
  const router = useRouter();
  const state = useReview(view, actions.saveProgress, startAt);
  const cursor = useClues(view, state, actions.dismiss);
  const leaving = useAction();
  const [shown, setShown] = useState<{ place: Place; beside: unknown } | null>(null);
  const { review, question } = state;
  const sourcePane = useRef<HTMLElement>(null);

  // Between fields the focus rests on the source, so that the arrows and Space scroll it.
  useEffect(() => {
    if (document.activeElement === document.body) sourcePane.current?.focus({ preventScroll: true });
  });

  const visit = (id: string | null): (() => void) | undefined =>
    id ? () => leaving.run(state.flush, () => router.push(`/review/${id}`)) : undefined;
  const move = (step: number): void => {
    const index = (question ? QUESTION_IDS.indexOf(question) : QUESTION_IDS.length) + step;
    if (index >= 0) state.goTo(QUESTION_IDS[index] ?? nextOpenQuestion(review));
  };
  const save = (): void => {
    if (findMissingParts(review, view.limits).length > 0) return;
    leaving.run(async () => {
      const flushed = await state.flush();
      return flushed.ok ? actions.saveVerdict(flushed.value) : flushed;
    });
  };
  const orderQueue = (order: QueueOrder): void =>
    leaving.run(async () => {
      const flushed = await state.flush();
      return flushed.ok ? actions.orderQueue(order) : flushed;
    });
  const takeOffer = (): void => {
    const taken = withOffer(review, view);
    state.commit(taken, nextOpenQuestion(taken));
  };
  const { switchLink } = view;
  const openSwitch =
    switchLink &&
    ((): void => leaving.run(state.flush, () => router.push(linkToSavings(switchLink.id, { review: view.agent.id }))));
  const [previous, next] = [visit(view.queue.previous), visit(view.queue.next)];
  useKeys({
    nextQuestion: () => move(1),
    previousQuestion: () => move(-1),
    previousAgent: previous,
    nextAgent: next,
    undo: state.undo,
    openSwitch,
    save,
  });

  const here = cursor.current ?? question;
  const focus =
    (shown?.beside === here && shown.place) ||
    cursor.current?.place ||
    (question && view.draft?.answers[question]?.place) ||
    (ABOUT_THE_DESCRIPTION.includes(question) ? "resident" : null);

  return (
    <div data-fills-window inert={leaving.isBusy} className="flex min-h-0 flex-1 flex-col">
      <TitleBar view={view} state={state} onOrder={orderQueue} />
      <div className="grid min-h-0 flex-1 grid-rows-[minmax(0,2fr)_minmax(0,3fr)] wide:grid-cols-[minmax(0,1fr)_minmax(440px,44%)] wide:grid-rows-1">
        <section
          ref={sourcePane}
          aria-label="Source"
          tabIndex={0}
          className="overflow-y-auto border-b bg-surface -outline-offset-1 focus-visible:outline-1 focus-visible:outline-line wide:border-r wide:border-b-0"
        >
          <SourcePane source={view.source} marked={cursor.marked} focus={focus} />
        </section>
        <section aria-label="Review" className="space-y-3 overflow-y-auto p-5">
          <h2 className="sr-only">{question ? "Questions" : "Verdict"}</h2>
          {state.failure ? <SaveFailure state={state} /> : <ErrorNotice message={leaving.error ?? cursor.error} />}
          <VerdictNotInForce view={view} state={state} />
          <EditWouldEnd view={view} state={state} />
          <DraftingProgress status={view.drafting} actions={actions} />
          <ContextStrip view={view} onShow={(place) => setShown({ place, beside: here })} />
          {view.offer && !review.verdict && review.refuted.length === 0 && (
            <Offered offer={view.offer} review={review} onTake={takeOffer} />
          )}
          {question ? (
            <QuestionList view={view} state={state} cursor={cursor} />
          ) : (
            <VerdictPane view={view} state={state} onSave={save} />
          )}
        </section>
      </div>
      <div className="flex shrink-0 flex-wrap items-center border-t bg-surface px-3 py-1.5">
        <Button look="quiet" hint="previousAgent" disabled={!previous} onClick={previous}>
          Previous
        </Button>
        <Button look="quiet" hint="nextAgent" disabled={!next} onClick={next}>
          Next
        </Button>
        <Button look="quiet" hint="undo" disabled={!state.undo} onClick={state.undo ?? undefined}>
          Undo
        </Button>
        {openSwitch && (
          <Button look="quiet" hint="openSwitch" onClick={openSwitch}>
            {switchLink.label}…
          </Button>
        )}
        <DraftWithClaude agentId={view.agent.id} status={view.drafting} actions={actions} />
        <p className="min-w-0 flex-1 basis-0 truncate pr-3 text-right text-xs text-muted max-sm:hidden">
          {plural(view.reasonFacts.totalWords, "word")} in {view.agent.group ?? "every session"}, from{" "}
          {plural(view.reasonFacts.listedAgents, "agent")}. Reviewing changes no definition.
        </p>
      </div>
    </div>
  );
}

interface TitleBarProps {
  view: ReviewView;
  state: ReviewState;
  onOrder(order: QueueOrder): void;
}

function TitleBar({ view, state, onOrder }: TitleBarProps): ReactNode {
  const { agent, queue } = view;
  return (
    <div className="relative flex shrink-0 flex-wrap items-center gap-x-3 border-b px-6 py-3">
      <h1 className="min-w-0 truncate text-base font-semibold tracking-tight">
        <AgentLink id={agent.id} className="decoration-transparent">
          {agent.name}
        </AgentLink>
      </h1>
      <Badge>{agent.group ?? agent.plugin ?? agent.scope}</Badge>
      {agent.status !== "active" && <StatusBadge status={agent.status} />}
      {view.queuedBecause && <Badge tone="accent">{view.queuedBecause}</Badge>}
      <span className="min-w-0 flex-1 basis-0 truncate font-mono text-xs text-muted">{agent.path}</span>
      <span role="status" className="text-xs text-muted">
        {describeSaving({ view, state })}
      </span>
      <QueueProgress queue={queue} onOrder={onOrder} />
      <div
        aria-hidden
        className="absolute -bottom-px left-0 h-px bg-accent"
        style={{ width: `${(100 * queue.done) / Math.max(queue.length, 1)}%` }}
      />
    </div>
  );
}
