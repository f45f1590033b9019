"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Copies } from "@/components/copies/copies";
import { useKeys } from "@/components/keys/use-keys";
import { SwitchesSection } from "@/components/savings/agent-switches";
import { SourcePane } from "@/components/source/source-pane";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { isOpenFlag } from "@/lib/model/reviews/review-view";
import type { AgentView } from "@/lib/model/views/agent";
import { Checklist } from "./checklist";
import { CostSection } from "./cost-section";
import { Fields, PastVerdicts, Relations, Tools } from "./facts";
import { Launchers } from "./launchers";
import { OtherHosts } from "./other-hosts";
import { UsageSection } from "./usage-section";

export function AgentScreen({ view }: { view: AgentView }): ReactNode {
  const router = useRouter();
  const { agent, shadowedBy, source, findings, checklist } = view;
  const reviewHref = `/review/${agent.id}`;
  useKeys({ reviewRow: () => router.push(reviewHref) });

  const lead = (
    <span className="flex flex-wrap items-center gap-2">
      <Badge>{agent.hostLabel}</Badge>
      <Badge>{agent.plugin ? `plugin ${agent.plugin}` : (agent.group ?? agent.scope)}</Badge>
      <StatusBadge status={agent.status} />
      <span className="min-w-0 font-mono text-xs">{agent.path}</span>
    </span>
  );
  const review = (
    <ButtonLink href={reviewHref} look="primary" hint="reviewRow">
      Review
    </ButtonLink>
  );

  return (
    <Page title={agent.name} lead={lead} actions={review} isWide>
      <div className="grid items-start gap-x-10 gap-y-8 wide:grid-cols-[minmax(0,1fr)_minmax(320px,34%)]">
        <div className="min-w-0 space-y-6">
          {agent.statusReason && (
            <Notice
              tone={agent.status === "not-loaded" ? "red" : "amber"}
              action={shadowedBy && <ButtonLink href={`/agents/${shadowedBy.id}`}>See the other one</ButtonLink>}
            >
              {agent.statusReason}
            </Notice>
          )}
          <Launchers view={view} />
          <OtherHosts readings={agent.otherReadings} />
          <Copies name={agent.name} copies={view.copies} />
          <div className="panel overflow-hidden">
            <SourcePane
              source={source}
              findings={findings}
              marked={view.candidates.filter(isOpenFlag).flatMap(({ place }) => place ?? [])}
            />
          </div>
          {checklist && <Checklist checklist={checklist} />}
        </div>
        <div className="min-w-0 space-y-8 text-[13px]">
          <PastVerdicts past={view.past} />
          <UsageSection usage={view.usage} wordHistory={view.wordHistory} />
          <SwitchesSection switches={view.switches} />
          <CostSection usage={view.usage} latestLaunches={view.latestLaunches} />
          <Tools view={view} />
          <Relations view={view} />
          {view.fields && <Fields fields={view.fields} />}
        </div>
      </div>
    </Page>
  );
}
