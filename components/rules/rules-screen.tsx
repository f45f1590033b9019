import type { ReactNode } from "react";
import { RowKeys } from "@/components/keys/row-keys";
import { Badge, SeverityBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Fact, Facts, Page, Section } from "@/components/ui/page";
import { AgentLink, TextLink } from "@/components/ui/text-link";
import type { Example } from "@/lib/model/agents/finding";
import { groupBy } from "@/lib/model/base/collections";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { RuleView } from "@/lib/model/views/rules";

export function RulesScreen({ rules }: { rules: readonly RuleView[] }): ReactNode {
  const byHost = [...groupBy(rules, ({ host }) => host)];
  const lead = (
    <>
      What the scan and <code>lint</code> check. Set a rule's level under <code>rules</code> in{" "}
      <code>stocktake/config.json</code>.
    </>
  );
  const jumps = byHost.map(([host, [first]]) => (
    <ButtonLink key={host} href={`#${host}`}>
      {first?.hostLabel}
    </ButtonLink>
  ));
  return (
    <Page title="Rules" lead={lead} actions={jumps}>
      <RowKeys />
      {byHost.map(([host, ofHost]) => (
        <div key={host} id={host} className="mb-8 space-y-8">
          {[...groupBy(ofHost, ({ hostLabel, group }) => `${hostLabel}: ${group}`)].map(([group, ofGroup]) => (
            <Section key={group} title={group}>
              {ofGroup.map((rule) => (
                <Rule key={rule.id} rule={rule} />
              ))}
            </Section>
          ))}
        </div>
      ))}
    </Page>
  );
}

function Rule({ rule }: { rule: RuleView }): ReactNode {
  const summary = (
    <>
      <span className="w-20 shrink-0">
        {rule.severity === "off" ? <Badge>strict only</Badge> : <SeverityBadge severity={rule.severity} />}
      </span>
      <span className="min-w-0 flex-1">{rule.summary}</span>
      {rule.found > 0 && <Badge tone="accent">{rule.found} here</Badge>}
      <code className="shrink-0 text-xs text-muted max-md:hidden">{rule.id}</code>
    </>
  );
  return (
    <Disclosure id={rule.id} row="" summary={summary} className="-mx-2 rounded-md px-2 py-1.5 hover:bg-sunken">
      <div className="space-y-3 pt-1 pb-5 pl-5.5 text-[13px]">
        <Facts>
          {rule.found > 0 && (
            <Fact label="Found here">
              <Found rule={rule} />
            </Fact>
          )}
          <Fact label="Why">{rule.reason}</Fact>
          <Fact label="Cure">{rule.cure}</Fact>
          {rule.strictSeverity && <Fact label="With --strict">{rule.strictSeverity}</Fact>}
        </Facts>
        <div className="grid gap-3 wide:grid-cols-2">
          <ExampleFiles title="Reported" files={rule.examples.failing} />
          <ExampleFiles title="Passes" files={rule.examples.passing} />
        </div>
      </div>
    </Disclosure>
  );
}

function Found({ rule: { id, found, findings, agents } }: { rule: RuleView }): ReactNode {
  return (
    <div className="space-y-1.5">
      <ul className="space-y-1.5">
        {findings.map(({ agent, path, line, message }) => (
          <li key={`${path}:${line}:${message}`} className="wrap-anywhere">
            {agent && <AgentLink id={agent.id}>{agent.name}</AgentLink>}{" "}
            <span className="font-mono text-xs text-muted">
              {path}:{line}
            </span>
            <p>{message}</p>
          </li>
        ))}
      </ul>
      {found > findings.length && (
        <p className="text-muted">
          <code>agent-stocktake lint</code> lists the other {formatNumber(found - findings.length)}.
        </p>
      )}
      {agents > 0 && (
        <TextLink href={`/agents?rule=${encodeURIComponent(id)}`}>Show {plural(agents, "agent")} in the table</TextLink>
      )}
    </div>
  );
}

function ExampleFiles({ title, files }: { title: string; files: Example }): ReactNode {
  return (
    <div className="panel min-w-0 space-y-2 p-3">
      <p className="eyebrow">{title}</p>
      {Object.entries(files).map(([file, text]) => (
        <pre key={file} className="text-xs/5 whitespace-pre-wrap">
          <span className="block text-muted">{file}</span>
          {text}
        </pre>
      ))}
    </div>
  );
}
