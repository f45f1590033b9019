import type { ReactNode } from "react";
import { MarkedText } from "@/components/ui/marked-text";
import { Notice } from "@/components/ui/notice";
import { Empty, Section } from "@/components/ui/page";
import { AgentLink } from "@/components/ui/text-link";
import type { NewAgentPreview, NewAgentResidency } from "@/lib/model/agents/scaffold";
import { formatNumber, plural } from "@/lib/model/base/text";

interface PreviewProps {
  preview: NewAgentPreview | null;
  /** The error that the form shows, which is not said twice. */
  fault?: string | null;
}

export function Preview({ preview, fault }: PreviewProps): ReactNode {
  if (!preview)
    return (
      <Empty title="What it will cost">
        With a name and a description, this shows the words that it adds and the agents that it would compete with.
      </Empty>
    );
  const { refusal, warnings, residency, overlaps, path, text } = preview;
  return (
    <div aria-live="polite" className="min-w-0 space-y-6">
      {refusal && refusal !== fault && <Notice tone="red">{refusal}</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="amber">
          {warning}
        </Notice>
      ))}
      {residency && !refusal && (
        <>
          <Cost {...residency} />
          <Section title="Would overlap">
            {overlaps.length === 0 && <p className="text-muted">No agent with a similar job or wording was found.</p>}
            {overlaps.map(({ id, isInView, name, kind, description, sharedTerms }) => (
              <div key={id} className="mb-2 text-[13px]">
                <AgentLink id={isInView ? id : null}>{name}</AgentLink> <span className="text-muted">{kind}</span>
                <p className="line-clamp-3">
                  <MarkedText text={description} terms={sharedTerms} />
                </p>
              </div>
            ))}
          </Section>
        </>
      )}
      {path && text && (
        <div className="panel font-mono text-xs/5">
          <p className="border-b px-3 py-2 wrap-anywhere text-muted">{path}</p>
          <pre className="p-3 whitespace-pre-wrap">{text}</pre>
        </div>
      )}
    </div>
  );
}

function Cost({ wordsAdded, tokensAdded, totalWords }: NewAgentResidency): ReactNode {
  const words = <strong className="font-semibold">{plural(Math.abs(wordsAdded), "word")}</strong>;
  const total = `which makes ${formatNumber(totalWords)} words`;
  if (wordsAdded < 0)
    return (
      <p className="text-base">
        It replaces a longer description, so every session has {words} fewer, {total}.
      </p>
    );
  return (
    <p className="text-base">
      Adds {words}
      {tokensAdded > 0 && `, about ${plural(tokensAdded, "token")},`} to every session, {total}.
    </p>
  );
}
