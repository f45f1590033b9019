import { useEffect, useRef, useState } from "react";
import { reach } from "@/components/ui/use-action";
import type { Result, ServerAction } from "@/lib/model/base/result";
import type { QuestionId } from "@/lib/model/reviews/questions";
import type { Review, ReviewUpdate } from "@/lib/model/reviews/review";
import type { ReviewView } from "@/lib/model/reviews/review-view";
import { nextOpenQuestion, withoutUnconfirmed } from "./transitions";

interface Step {
  review: Review;
  /** Null once the reviewer is at the verdict. */
  question: QuestionId | null;
}

type Failure = Extract<Result, { ok: false }>;

export interface ReviewState extends Step {
  /** Takes a step that Undo can take back. */
  commit(review: Review, question?: QuestionId | null): void;
  /** Changes the current step, as typing does. */
  amend(review: Review): void;
  goTo(question: QuestionId | null): void;
  undo: (() => void) | null;
  isSaving: boolean;
  failure: Failure | null;
  /** Waits until the server has every answer, and returns what a verdict is saved with. */
  flush(): Promise<Result<ReviewUpdate>>;
}

/** Answers show at once and go to the server behind the reviewer's back, one save at a time. */
export function useReview(
  view: ReviewView,
  saveProgress: ServerAction<ReviewUpdate, number>,
  startAt?: QuestionId,
): ReviewState {
  const [step, setStep] = useState<Step>({ review: view.review, question: startAt ?? nextOpenQuestion(view.review) });
  const [earlier, setEarlier] = useState<Step[]>([]);
  const [isSaving, setSaving] = useState(false);
  const [failure, setFailure] = useState<Failure | null>(null);
  const server = useRef({
    revision: view.revision,
    has: view.review,
    wants: view.review,
    queue: Promise.resolve<unknown>(null),
  });

  const toUpdate = (review: Review): ReviewUpdate => ({
    agentId: view.agent.id,
    sha256: view.sha256,
    revision: server.current.revision,
    review,
  });

  async function send(): Promise<Result<ReviewUpdate>> {
    const state = server.current;
    while (state.has !== state.wants) {
      const review = state.wants;
      const result = await reach(() => saveProgress(toUpdate(review)));
      setFailure(result.ok ? null : result);
      if (!result.ok) return result;
      Object.assign(state, { revision: result.value, has: review });
    }
    setSaving(false);
    return { ok: true, value: toUpdate(state.has) };
  }

  function flush(): Promise<Result<ReviewUpdate>> {
    const sent = server.current.queue.then(send);
    server.current.queue = sent;
    return sent;
  }

  function show(next: Step): void {
    setStep(next);
    if (next.review === server.current.wants) return;
    server.current.wants = next.review;
    setSaving(true);
    void flush();
  }

  // A refresh can bring answers from another tab.
  useEffect(() => {
    const state = server.current;
    if (view.revision <= state.revision || state.has !== state.wants) return;
    Object.assign(state, { revision: view.revision, has: view.review, wants: view.review });
    setStep({ review: view.review, question: nextOpenQuestion(view.review) });
    setEarlier([]);
  }, [view.revision, view.review]);

  useEffect(() => {
    if (!isSaving || failure?.code === "stale") return;
    const done = new AbortController();
    window.addEventListener("beforeunload", (event) => event.preventDefault(), done);
    return () => done.abort();
  }, [isSaving, failure]);

  const last = earlier.at(-1);
  return {
    ...step,
    isSaving,
    failure,
    flush,
    commit(review, question = step.question): void {
      setEarlier([...earlier, { ...step, review: withoutUnconfirmed(step.review) }]);
      show({ review, question });
    },
    amend: (review) => show({ ...step, review }),
    goTo: (question) => setStep({ ...step, question }),
    undo: last
      ? (): void => {
          setEarlier(earlier.slice(0, -1));
          show(last);
        }
      : null,
  };
}
