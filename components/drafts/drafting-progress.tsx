import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { groupBy } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { DraftingJob, DraftingStatus } from "@/lib/model/reviews/model-draft";
import { type DraftingActions, RetryDrafting } from "./draft-with-claude";

const POLL_MS = 1_500;

export function DraftingProgress({ status, actions }: { status: DraftingStatus; actions: DraftingActions }): ReactNode {
  const router = useRouter();
  const { run, error } = useAction();
  const { job } = status;
  const isRunning = job?.isRunning ?? false;
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => router.refresh(), POLL_MS);
    return () => clearInterval(timer);
  }, [isRunning, router]);
  if (!job) return null;

  const { current, done, total, failures, untried, undrafted } = job;
  return (
    <>
      {isRunning && (
        <Notice
          tone="accent"
          role="status"
          title={`Drafting ${Math.min(done + 1, total)} of ${total}:`}
          action={<Button onClick={() => run(actions.cancelDrafting)}>Cancel</Button>}
        >
          {current}
        </Notice>
      )}
      {failures.length + untried.length > 0 && (
        <section role="status" className="space-y-2 rounded-md bg-amber-soft px-3 py-2 text-[13px]">
          <Report job={job} />
          {!isRunning && (
            <div className="flex gap-2">
              {undrafted.length > 0 && <RetryDrafting agentIds={undrafted} status={status} actions={actions} />}
              <Button look="quiet" onClick={() => run(actions.dismissDrafting)}>
                Dismiss
              </Button>
            </div>
          )}
        </section>
      )}
      <ErrorNotice message={error} />
    </>
  );
}

/** Agents that failed for one cause share a line. */
function Report({ job: { done, total, failures, untried } }: { job: DraftingJob }): ReactNode {
  const drafted = done - failures.filter(({ hasDraft }) => !hasDraft).length;
  return (
    <>
      <strong className="block font-semibold text-amber">
        {drafted} of {plural(total, "agent")} got a draft.
      </strong>
      <ul tabIndex={0} aria-label="Agents without a whole draft" className="max-h-[40vh] space-y-1 overflow-y-auto">
        {untried.length > 0 && (
          <li>
            <span className="font-medium">Never tried, since the queue stopped:</span> {untried.join(", ")}
          </li>
        )}
        {[...groupBy(failures, ({ message }) => message)].map(([message, alike]) => (
          <li key={message}>
            <span className="font-medium">{alike.map(({ name }) => name).join(", ")}:</span> {message}
          </li>
        ))}
      </ul>
    </>
  );
}
