"use client";

import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { AuditRequest } from "@/lib/model/audit";
import type { ServerAction } from "@/lib/model/result";
import type { OverviewView } from "@/lib/model/views";

export function NextStep({
  view,
  startAudit,
}: {
  view: OverviewView;
  startAudit: ServerAction<AuditRequest>;
}): ReactNode {
  const { next, progress, suggestsFullAudit } = view;
  const start = (mode: AuditRequest["mode"], label: string, isMain: boolean): ReactNode => (
    <ActionButton look={isMain ? "primary" : "quiet"} action={() => startAudit({ mode })}>
      {label}
    </ActionButton>
  );
  const go = (href: string, label: string): ReactNode => (
    <ButtonLink href={href} look="primary">
      {label}
    </ButtonLink>
  );

  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-3">
        {next.kind === "start" && start("full", "Start audit", true)}
        {next.kind === "changed" &&
          start("changed", next.agents > 0 ? `Review ${next.agents} changed` : `Decide ${next.skipped} skipped`, true)}
        {next.kind === "changed" && start("full", "Start a full audit", false)}
        {next.kind === "resume" && go("/review", "Resume")}
        {next.kind === "decide" && go("/decide", `Decide ${next.open}`)}
        {next.kind === "close" && go("/decide/summary", "See the summary and close")}
        {progress && (
          <span className="text-[13px] text-muted">
            {progress.label}: {progress.done} of {progress.queued} reviewed
          </span>
        )}
        {progress?.isPartial && start("full", "Widen to all agents", false)}
      </div>
      {suggestsFullAudit && !progress && (
        <Notice tone="accent" title="The current models have changed since your last full audit.">
          A body written for one generation can hold back the next, so a full audit is worth its time.
        </Notice>
      )}
    </div>
  );
}
