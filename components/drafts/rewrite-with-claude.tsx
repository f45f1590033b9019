import { Sparkles } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { reach, useAction } from "@/components/ui/use-action";
import type { Result, ServerAction } from "@/lib/model/base/result";
import type { Rewrite, RewriteRequest, RewriteStatus, RewriteTarget } from "@/lib/model/changes/rewrite";
import type { Sending } from "@/lib/model/reviews/model-draft";
import { WhatIsSent } from "./consent";

const POLL_MS = 700;

export interface RewritingActions {
  describeRewrite: ServerAction<RewriteRequest, Sending>;
  startRewrite: ServerAction<RewriteRequest, void>;
  readRewrite: ServerAction<RewriteTarget, RewriteStatus>;
  cancelRewrite(): Promise<Result<void>>;
}

const AskContext = createContext<((target: RewriteTarget) => void) | null>(null);

/** It works anywhere inside `Rewriting`. */
export function RewriteButton({ target }: { target: RewriteTarget }): ReactNode {
  const ask = use(AskContext);
  const subject = target.kind === "description" ? "the description" : `line ${target.line}`;
  return (
    <button
      type="button"
      aria-label={`Rewrite with Claude: ${subject}`}
      className="link inline-flex shrink-0 items-baseline gap-1 text-xs"
      onClick={() => ask?.(target)}
    >
      <Sparkles size={12} className="self-center" />
      Rewrite with Claude
    </button>
  );
}

interface RewritingProps {
  agentId: string;
  actions: RewritingActions;
  onRewrite(rewrite: Rewrite): void;
  children: ReactNode;
}

/** Asks for consent to one call, and waits for its answer. */
export function Rewriting({ agentId, actions, onRewrite, children }: RewritingProps): ReactNode {
  const [offer, setOffer] = useState<{ target: RewriteTarget; sending: Sending } | null>(null);
  const [status, setStatus] = useState<RewriteStatus | null>(null);
  const { run, error } = useAction();
  const isRunning = status?.state === "running";

  function ask(target: RewriteTarget): void {
    setStatus(null);
    run(
      () => actions.describeRewrite({ agentId, target }),
      (sending) => setOffer({ target, sending }),
    );
  }

  function close(): void {
    if (isRunning) void reach(actions.cancelRewrite);
    setOffer(null);
    setStatus(null);
  }

  const receive = useEffectEvent((result: Result<RewriteStatus>) => {
    const next: RewriteStatus = result.ok ? result.value : { state: "failed", message: result.message };
    setStatus(next);
    if (next.state !== "done") return;
    onRewrite(next.rewrite);
    setOffer(null);
  });
  const { readRewrite } = actions;
  useEffect(() => {
    if (status?.state !== "running" || !offer) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const result = await reach(() => readRewrite(offer.target));
      if (isWanted) receive(result);
    }, POLL_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [status, offer, readRewrite]);

  const send = (target: RewriteTarget): void =>
    run(
      () => actions.startRewrite({ agentId, target }),
      () => setStatus({ state: "running" }),
    );
  return (
    <AskContext value={ask}>
      {!offer && <ErrorNotice message={error} />}
      {children}
      {offer && (
        <Modal title="Rewrite with Claude" isOpen onClose={close}>
          <div className="space-y-4">
            <p className="text-muted">
              Claude writes a replacement for this text. It becomes an option here, and no file changes until you apply
              it.
            </p>
            <pre className="line-clamp-[12] rounded-md bg-sunken p-3 text-xs/5 whitespace-pre-wrap">
              {offer.target.old}
            </pre>
            {offer.sending.program === null && <Notice tone="amber">{offer.sending.howToGetIt}</Notice>}
            <WhatIsSent sending={offer.sending} />
            <ErrorNotice message={error ?? (status?.state === "failed" ? status.message : null)} />
            {isRunning ? (
              <Notice tone="accent" role="status" action={<Button onClick={close}>Cancel</Button>}>
                Claude is writing…
              </Notice>
            ) : (
              <Button look="primary" disabled={offer.sending.program === null} onClick={() => send(offer.target)}>
                Send
              </Button>
            )}
          </div>
        </Modal>
      )}
    </AskContext>
  );
}
