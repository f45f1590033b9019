import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Result, ServerAction } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import type { DraftingStatus, DraftRequest, Sending } from "@/lib/model/reviews/model-draft";
import { WhatIsSent } from "./consent";

export interface DraftingActions {
  describeSending: ServerAction<DraftRequest, Sending>;
  startDrafting: ServerAction<DraftRequest>;
  cancelDrafting(): Promise<Result>;
  dismissDrafting(): Promise<Result>;
}

interface DraftingProps {
  status: DraftingStatus;
  actions: DraftingActions;
}

type Scope = [DraftRequest, label: string];

export function DraftWithClaude({ agentId, ...drafting }: DraftingProps & { agentId: string }): ReactNode {
  const scopes: [Scope, Scope] = [
    [{ agentId }, "This agent"],
    ["queue", "The remaining queue"],
  ];
  return <AskToDraft label="Draft with Claude" scopes={scopes} {...drafting} />;
}

export function RetryDrafting({ agentIds, ...drafting }: DraftingProps & { agentIds: string[] }): ReactNode {
  const label = `Retry ${plural(agentIds.length, "agent")}`;
  return <AskToDraft label={label} scopes={[[{ agentIds }, "Those without a draft"]]} {...drafting} />;
}

/** It sends text off the machine, so it first says what goes where. */
function AskToDraft({
  label,
  scopes,
  status,
  actions,
}: DraftingProps & { label: string; scopes: [Scope, ...Scope[]] }): ReactNode {
  const [offer, setOffer] = useState<{ request: DraftRequest; sending: Sending } | null>(null);
  const { run, error } = useAction();
  const describe = (request: DraftRequest): void =>
    run(
      () => actions.describeSending(request),
      (sending) => setOffer({ request, sending }),
    );

  return (
    <>
      <Button look="quiet" disabled={status.job?.isRunning} onClick={() => describe(scopes[0][0])}>
        <Sparkles size={13} />
        {label}
      </Button>
      {!offer && <ErrorNotice message={error} />}
      {offer && (
        <Modal title="Draft with Claude" isOpen onClose={() => setOffer(null)}>
          <div className="space-y-4">
            <p className="text-muted">
              A draft stands beside each question and answers nothing by itself. You take it or overrule it.
            </p>
            {!status.isAvailable && <Notice tone="amber">{offer.sending.howToGetIt}</Notice>}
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
