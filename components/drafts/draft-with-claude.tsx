import { Sparkles } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Fact, Facts } from "@/components/ui/page";
import { useAction } from "@/components/ui/use-action";
import type { Result, ServerAction } from "@/lib/model/base/result";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { DraftingJob, DraftingStatus, DraftRequest, Sending } from "@/lib/model/reviews/model-draft";

const POLL_MS = 1_500;

export interface DraftingActions {
  describeSending: ServerAction<DraftRequest, Sending>;
  startDrafting: ServerAction<DraftRequest>;
  cancelDrafting(): Promise<Result>;
}

interface DraftWithClaudeProps {
  agentId: string;
  status: DraftingStatus;
  actions: DraftingActions;
}

/** The one feature that sends text off the machine, so it first says what goes where. */
export function DraftWithClaude({ agentId, status, actions }: DraftWithClaudeProps): ReactNode {
  const [offer, setOffer] = useState<{ request: DraftRequest; sending: Sending } | null>(null);
  const { run, error } = useAction();
  const describe = (request: DraftRequest): void =>
    run(
      () => actions.describeSending(request),
      (sending) => setOffer({ request, sending }),
    );
  const scopes: [DraftRequest, string][] = [
    [{ agentId }, "This agent"],
    ["queue", "The remaining queue"],
  ];

  return (
    <>
      <Button look="quiet" disabled={status.job?.isRunning} onClick={() => describe({ agentId })}>
        <Sparkles size={13} />
        Draft with Claude
      </Button>
      {!offer && <ErrorNotice message={error} />}
      {offer && (
        <Modal title="Draft with Claude" isOpen onClose={() => setOffer(null)}>
          <div className="space-y-4">
            <p className="text-muted">
              A draft stands beside each question and answers nothing by itself. You take it or overrule it.
            </p>
            {!status.isAvailable && <Notice tone="amber">{status.howToGetIt}</Notice>}
            <div className="flex gap-2">
              {scopes.map(([request, label]) => (
                <Button
                  key={label}
                  aria-pressed={typeof request === typeof offer.request}
                  className="aria-pressed:border-accent aria-pressed:bg-accent-soft"
                  onClick={() => describe(request)}
                >
                  {label}
                </Button>
              ))}
            </div>
            <WhatIsSent sending={offer.sending} />
            <ErrorNotice message={error} />
            <Button
              look="primary"
              disabled={!status.isAvailable || offer.sending.agents === 0}
              onClick={() =>
                run(
                  () => actions.startDrafting(offer.request),
                  () => setOffer(null),
                )
              }
            >
              Send {plural(offer.sending.agents, "agent")}
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}

function WhatIsSent({ sending: { agents, characters, what, where, program } }: { sending: Sending }): ReactNode {
  return (
    <Facts>
      <Fact label="What">
        <ul className="list-disc pl-4">
          {what.map((part) => (
            <li key={part}>{part}</li>
          ))}
        </ul>
      </Fact>
      <Fact label="How much">
        About {formatNumber(characters)} characters, in {plural(agents, "call")}
      </Fact>
      <Fact label="Where">
        {where} {program && <code className="text-xs text-muted">{program}</code>}
      </Fact>
    </Facts>
  );
}

export function DraftingProgress({ job, cancel }: { job: DraftingJob; cancel(): Promise<Result> }): ReactNode {
  const router = useRouter();
  const { run } = useAction();
  const { isRunning, current, done, total, failures } = job;
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => router.refresh(), POLL_MS);
    return () => clearInterval(timer);
  }, [isRunning, router]);

  const failure = failures.at(-1);
  return (
    <>
      {isRunning && (
        <Notice
          tone="accent"
          role="status"
          title={`Drafting ${Math.min(done + 1, total)} of ${total}:`}
          action={<Button onClick={() => run(cancel)}>Cancel</Button>}
        >
          {current}
        </Notice>
      )}
      {failure && (
        <Notice
          tone="amber"
          role="status"
          title={`No draft for ${failure.name}${failures.length > 1 ? ` and ${plural(failures.length - 1, "other")}` : ""}.`}
        >
          {failure.message}
        </Notice>
      )}
    </>
  );
}
