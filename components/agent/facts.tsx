import type { ReactNode } from "react";
import { LaunchList } from "@/components/launches/launch-list";
import { VerdictBadge } from "@/components/ui/badge";
import { Fact, Facts, Section } from "@/components/ui/page";
import { AgentLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { describeGrant, type Field, type Tool } from "@/lib/model/agents/agent";
import type { PastVerdict } from "@/lib/model/reviews/review-view";
import type { AgentView } from "@/lib/model/views/agent";

function None({ children }: { children: string }): ReactNode {
  return <p className="text-muted">{children}</p>;
}

export function PastVerdicts({ past }: { past: readonly PastVerdict[] }): ReactNode {
  return (
    <Section title="Verdicts">
      {past.length === 0 && <None>Not reviewed yet.</None>}
      <ol className="space-y-3">
        {past.map(({ at, verdict, action, reason }) => (
          <li key={`${at}:${verdict}`}>
            <VerdictBadge verdict={verdict} />{" "}
            <span className="text-muted">
              {at !== null && <Time at={at} />}
              {action && `, ${action}`}
            </span>
            <p className="mt-1">{reason}</p>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function doubtAbout(tool: Tool): string | null {
  if (tool.status !== "mcp")
    return tool.status === "unverified" ? (tool.note ?? "not in our list, which may be behind") : null;
  if (tool.serverInConfig === null) return "no MCP config could be read";
  return tool.serverInConfig ? null : "its server is in no local config; it may be a connector";
}

export function Tools({ view: { grant, tools } }: { view: AgentView }): ReactNode {
  const doubts = new Map(tools?.flatMap((tool) => (doubtAbout(tool) ? [[tool.name, doubtAbout(tool)]] : [])));
  return (
    <Section title="Tools really granted">
      <p>It gets {describeGrant(grant)}.</p>
      {tools === null && <p className="mt-1 text-red">The tools value could not be read.</p>}
      {[...doubts].map(([name, doubt]) => (
        <p key={name} className="mt-1 text-muted">
          <code className="text-xs">{name}</code>: {doubt}
        </p>
      ))}
    </Section>
  );
}

export function Relations({ view: { neighbours, names, launches, reach } }: { view: AgentView }): ReactNode {
  return (
    <>
      <Section title="Nearest agents and skills">
        {neighbours.length === 0 && <None>None was found with a similar job or wording.</None>}
        {neighbours.map(({ neighbour, text }) => (
          <p key={`${neighbour?.id}:${neighbour?.name}`} className="py-0.5">
            <AgentLink id={neighbour?.id ?? null}>{neighbour?.name}</AgentLink>{" "}
            <span className="text-muted">{text}</span>
          </p>
        ))}
      </Section>
      <Section title={reach.wording.outgoing}>
        {launches.length > 0 ? <LaunchList launches={launches} /> : <None>{reach.wording.noOutgoing}</None>}
      </Section>
      <Section title="What else it names">
        {names.length === 0 && <None>No other agent, skill or command.</None>}
        {names.map(({ id, name, kind, line }) => (
          <p key={name} className="py-0.5">
            <AgentLink id={id}>{name}</AgentLink>{" "}
            <span className="text-muted">
              {kind}, on line {line}
            </span>
          </p>
        ))}
      </Section>
    </>
  );
}

export function Fields({ fields }: { fields: readonly Field[] }): ReactNode {
  return (
    <Section title="Where each field comes from">
      <Facts>
        {fields.map(({ name, value, path, line }) => (
          <Fact key={`${name}:${path}:${line}`} label={name}>
            <span className="line-clamp-2">{value}</span>
            <span className="block font-mono text-xs text-muted">
              {path ? `${path}${line ? `:${line}` : ""}` : "the default"}
            </span>
          </Fact>
        ))}
      </Facts>
    </Section>
  );
}
