import clsx from "clsx";
import type { ReactNode } from "react";
import { ProjectList } from "@/components/projects/project-list";
import { CostPicture } from "@/components/session/cost-picture";
import { ActionButton } from "@/components/ui/action-button";
import { SeverityBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Empty, Page, Section } from "@/components/ui/page";
import { TextLink } from "@/components/ui/text-link";
import { describeProblem } from "@/lib/model/base/errors";
import type { Result, ServerAction } from "@/lib/model/base/result";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { AuditRequest } from "@/lib/model/reviews/audit";
import { FLAGS, type Flag } from "@/lib/model/views/agents";
import type { OverviewView } from "@/lib/model/views/overview";
import { Coverage } from "./coverage";
import { Gauge } from "./gauge";
import { Headline } from "./headline";
import { Heaviest } from "./heaviest";
import type { HookActions } from "./hook-offer";
import { NextStep } from "./next-step";
import { Launchers, Twins } from "./relations";

interface OverviewActions extends HookActions {
  startAudit: ServerAction<AuditRequest>;
  openDemo(): Promise<Result>;
  openProject: ServerAction<string>;
}

const MOST_LISTED = 8;
const MILD_FLAGS: readonly Flag[] = ["shadowed", "overlapping", "suppressing", "warned"];

export function OverviewScreen({ view, actions }: { view: OverviewView; actions: OverviewActions }): ReactNode {
  if (view.agentsRead === 0) return <NoAgents view={view} actions={actions} />;
  const { catalog } = view;
  return (
    <div className="mx-auto w-full max-w-[1120px] space-y-10 px-6 py-10">
      <Unread view={view} />
      <div className="space-y-5">
        <Headline view={view} />
        <NextStep view={view} startAudit={actions.startAudit} />
      </div>
      <Pictures view={view} />
      <div className="grid gap-x-14 gap-y-10 wide:grid-cols-2">
        <Section title="Heaviest agents" aside="tokens">
          <div className="space-y-6">
            <Heaviest agents={view.heaviest} />
            {view.gauge && <Gauge {...view.gauge} />}
          </div>
        </Section>
        <Attention view={view} />
        <Twins twins={view.twins} />
        <Launchers launchers={view.launchers} />
        <OtherProjects view={view} open={actions.openProject} />
        <Coverage view={view} actions={actions} />
      </div>
      <p className="text-xs text-muted">
        Tools, models and built-ins are as of {catalog.asOf}
        {catalog.ageDays > 0 && `, ${plural(catalog.ageDays, "day")} ago`}. Token figures are estimates.
      </p>
    </div>
  );
}

function Pictures({ view: { sessions } }: { view: OverviewView }): ReactNode {
  return sessions
    .filter(({ tokens }) => tokens > 0)
    .map((session) => <CostPicture key={session.host} session={session} namesHost={sessions.length > 1} />);
}

function OtherProjects({ view: { projects }, open }: { view: OverviewView; open: ServerAction<string> }): ReactNode {
  const { rows, total } = projects;
  if (total === 0) return null;
  const more = total > rows.length && <TextLink href="/projects">See all {formatNumber(total)}</TextLink>;
  return (
    <Section title="Other projects" aside={more}>
      <ProjectList rows={rows} open={open} />
    </Section>
  );
}

function Unread({ view: { unread, isIncomplete } }: { view: OverviewView }): ReactNode {
  if (unread.length === 0) return null;
  const title = isIncomplete ? "The totals are incomplete." : "Not everything could be used.";
  return (
    <Notice tone="red" title={title}>
      {unread.map((problem) => (
        <span key={problem.path + problem.message} className="block">
          {describeProblem(problem)}
        </span>
      ))}
    </Notice>
  );
}

function Attention({ view: { attention, looseFindings } }: { view: OverviewView }): ReactNode {
  // Idle is no fault, and the headline has it.
  const flags = (Object.keys(FLAGS) as Flag[]).filter((flag) => flag !== "idle" && attention[flag] > 0);
  return (
    <Section title="Needs attention" aside="agents">
      {flags.length + looseFindings.length === 0 && (
        <p className="text-muted">
          The scan has nothing to warn of. It cannot see every fault, so an audit may still find some.
        </p>
      )}
      <ul className="space-y-1.5">
        {flags.map((flag) => (
          <li key={flag} className="flex items-baseline gap-3">
            <TextLink href={`/agents?show=${flag}`} className="shrink-0">
              {FLAGS[flag].label}
            </TextLink>
            <span className="min-w-0 flex-1 truncate text-[13px] text-muted">{FLAGS[flag].hint}</span>
            <span className={clsx("font-medium tabular-nums", MILD_FLAGS.includes(flag) ? "text-amber" : "text-red")}>
              {formatNumber(attention[flag])}
            </span>
          </li>
        ))}
        {looseFindings.slice(0, MOST_LISTED).map(({ severity, rule, ...problem }) => (
          <li key={rule + describeProblem(problem)} className="text-[13px]">
            <SeverityBadge severity={severity} /> {describeProblem(problem)}
          </li>
        ))}
      </ul>
      {looseFindings.length > MOST_LISTED && (
        <p className="mt-2 text-[13px] text-muted">
          <code>agent-stocktake lint</code> lists the other {formatNumber(looseFindings.length - MOST_LISTED)}.
        </p>
      )}
    </Section>
  );
}

function NoAgents({ view, actions }: { view: OverviewView; actions: OverviewActions }): ReactNode {
  const action = (
    <>
      <ActionButton look="primary" action={actions.openDemo}>
        Try the demo
      </ActionButton>
      <ButtonLink href="/agents/new">New agent</ButtonLink>
    </>
  );
  return (
    <Page title="No agents found">
      <div className="space-y-8">
        <Unread view={view} />
        <Empty title="Nothing to take stock of yet" action={action}>
          The demo is a temporary copy of a cluttered set of agents, and touches none of your files. To audit another
          place, run <code className="whitespace-nowrap">agent-stocktake &lt;folder&gt;</code>.
        </Empty>
        <Pictures view={view} />
        <OtherProjects view={view} open={actions.openProject} />
        <Section title="Where it looked">
          <ul className="font-mono text-[13px]/6 text-muted">
            {view.searched.map((folder) => (
              <li key={folder}>{folder}</li>
            ))}
          </ul>
        </Section>
      </div>
    </Page>
  );
}
