"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { RewritingActions } from "@/components/drafts/rewrite-with-claude";
import { useKeys } from "@/components/keys/use-keys";
import { ChallengesFact, NoAnswersFact } from "@/components/review/review-record";
import { ReferenceList } from "@/components/source/reference-list";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Fact, Facts } from "@/components/ui/page";
import type { ServerAction } from "@/lib/model/base/result";
import type { DecisionAnswer } from "@/lib/model/changes/decision";
import type { DecideView } from "@/lib/model/views/decide";
import { Column } from "./action-bar";
import { Proposal } from "./proposal";
import { Receipt } from "./receipt";
import type { PreviewAction } from "./use-draft";

interface DecideActions extends RewritingActions {
  preview: PreviewAction;
  answer: ServerAction<DecisionAnswer>;
  undo: ServerAction<number>;
  reopen: ServerAction<number>;
}

export function DecideScreen({ view, actions }: { view: DecideView; actions: DecideActions }): ReactNode {
  const router = useRouter();
  const { decision, position, count, nextId } = view;
  const { reviewId, preview, receipt, impact } = decision;
  const nextHref = `/decide/${nextId ?? "summary"}`;
  useKeys({ nextDecision: () => router.push(nextHref) });
  const next = (
    <ButtonLink href={nextHref} hint="nextDecision" look={preview ? "quiet" : "primary"}>
      {nextId === null ? "On to the summary" : "Next decision"}
    </ButtonLink>
  );

  return (
    <>
      <Column>
        <div className="flex items-end justify-between gap-4 pt-6">
          <div className="min-w-0">
            <p className="eyebrow">
              Decision {position} of {count}
            </p>
            <h1 className="text-xl font-semibold tracking-tight">{decision.title}</h1>
          </div>
          <div className="-mr-3 flex">
            {preview && (
              <ButtonLink href={`/review/${decision.agentId}`} look="quiet">
                Change the verdict
              </ButtonLink>
            )}
            <ButtonLink href="/decide/summary" look="quiet">
              Summary
            </ButtonLink>
          </div>
        </div>
        <Facts>
          {decision.nos.length > 0 ? (
            <NoAnswersFact nos={decision.nos.map(({ question, evidence }) => ({ id: question, evidence }))} />
          ) : (
            <Fact label="Why">{decision.reason}</Fact>
          )}
          <ChallengesFact label="Tested" challenges={decision.challenges} />
          {impact && (
            <Fact label="Covered by">
              {decision.coveredBy || <span className="text-muted">Nothing was named.</span>}
            </Fact>
          )}
          {impact && preview && (
            <Fact label="Impact">
              <ReferenceList references={impact} search={decision.search ?? undefined} />
            </Fact>
          )}
        </Facts>
        {preview && decision.warnings.length > 0 && <Notice tone="amber">{decision.warnings.join("\n")}</Notice>}
      </Column>
      {preview ? (
        <Proposal decision={decision} served={preview} actions={actions} next={next} />
      ) : (
        receipt && <Receipt reviewId={reviewId} receipt={receipt} actions={actions} next={next} />
      )}
    </>
  );
}
