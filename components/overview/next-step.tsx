"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import type { AuditRequest } from "@/lib/model/reviews/audit";
import type { OverviewView } from "@/lib/model/views/overview";

type Step = { label: string } & ({ href: string } | AuditRequest);

function describeStep(next: OverviewView["next"]): Step {
  switch (next.kind) {
    case "start":
      return { label: "Start audit", mode: "full" };
    case "changed":
      return {
        label: next.agents > 0 ? `Review ${next.agents} changed` : `Decide ${next.skipped} skipped`,
        mode: "changed",
      };
    case "resume":
      return { label: "Resume", href: "/review" };
    case "decide":
      return { label: `Decide ${next.open}`, href: "/decide" };
    case "close":
      return { label: "See the summary and close", href: "/decide/summary" };
  }
}

export function NextStep({
  view,
  startAudit,
}: {
  view: OverviewView;
  startAudit: ServerAction<AuditRequest>;
}): ReactNode {
  const { next, progress, suggestsFullAudit, savings } = view;
  const router = useRouter();
  const { run, error } = useAction();
  const step = describeStep(next);
  const start = (mode: AuditRequest["mode"]): void => run(() => startAudit({ mode }));
  const audit = (): void => ("href" in step ? router.push(step.href) : start(step.mode));
  const proceed = savings?.comesFirst ? (): void => router.push("/savings") : audit;
  useKeys({ proceed });

  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-3">
        <Button look="primary" hint="proceed" onClick={proceed}>
          {savings?.comesFirst ? "Go to Savings" : step.label}
        </Button>
        {savings?.comesFirst && (
          <Button look="quiet" onClick={audit}>
            {step.label}
          </Button>
        )}
        {progress && (
          <span className="text-[13px] text-muted">
            {progress.label}: {plural(progress.queued - progress.done, "agent")} left to review
          </span>
        )}
        {!savings?.comesFirst && (next.kind === "changed" || progress?.isPartial) && (
          <Button look="quiet" onClick={() => start("full")}>
            {progress ? "Widen to all agents" : "Start a full audit"}
          </Button>
        )}
      </div>
      <ErrorNotice message={error} />
      {suggestsFullAudit && !progress && (
        <Notice tone="accent" title="The current models have changed since your last full audit.">
          A body written for one generation can hold back the next, so a full audit is worth its time.
        </Notice>
      )}
    </div>
  );
}
