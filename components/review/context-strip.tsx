import { type ReactNode, useState } from "react";
import { OtherHosts } from "@/components/agent/other-hosts";
import { Copies } from "@/components/copies/copies";
import { ReachLine } from "@/components/launches/reach-line";
import { SeverityBadge, VerdictBadge } from "@/components/ui/badge";
import { LazyDiff } from "@/components/ui/lazy-diff";
import { Modal } from "@/components/ui/modal";
import { Time } from "@/components/ui/time";
import type { Place } from "@/lib/model/reviews/review";
import type { ReviewView } from "@/lib/model/reviews/review-view";

/** Above the questions: what fits none of them, and what was said about this agent before. */
export function ContextStrip({ view, onShow }: { view: ReviewView; onShow(place: Place): void }): ReactNode {
  const { integrity, fileFindings, earlier, agent } = view;
  const note = agent.status === "not-loaded" && integrity.length > 0 ? null : agent.statusReason;
  return (
    <>
      <section aria-label="How it is reached" className="px-[17px]">
        <ReachLine reach={view.reach} agentId={agent.id} />
      </section>
      {(integrity.length + fileFindings.length > 0 || note) && (
        <section aria-label="Integrity" className="panel max-h-40 space-y-1.5 overflow-y-auto px-4 py-2.5 text-[13px]">
          {note && <p>{note}</p>}
          <FileFindings findings={fileFindings.filter(({ severity }) => severity === "blocking")} />
          {integrity.map((finding) => (
            <p key={`${finding.rule}:${finding.line}:${finding.message}`}>
              <SeverityBadge severity={finding.severity} />{" "}
              <button type="button" className="link mx-1 font-medium" onClick={() => onShow(finding)}>
                Line {finding.line}
              </button>{" "}
              {finding.message}
            </p>
          ))}
          <FileFindings findings={fileFindings.filter(({ severity }) => severity !== "blocking")} />
        </section>
      )}
      <OtherHosts readings={agent.otherReadings} />
      <Copies name={agent.name} copies={view.copies} />
      {earlier && <Earlier earlier={earlier} name={agent.name} />}
    </>
  );
}

function FileFindings({ findings }: { findings: ReviewView["fileFindings"] }): ReactNode {
  return findings.map(({ rule, severity, line, message }) => (
    <p key={`${rule}:${line}:${message}`}>
      <SeverityBadge severity={severity} />{" "}
      <span className="mx-1 font-medium">Elsewhere in its file, line {line}:</span> {message}
    </p>
  ));
}

function Earlier({ earlier, name }: { earlier: NonNullable<ReviewView["earlier"]>; name: string }): ReactNode {
  const [isComparing, setComparing] = useState(false);
  return (
    <section aria-label="Earlier verdict" className="px-[17px] text-[13px] text-muted">
      <p className="line-clamp-3">
        <VerdictBadge verdict={earlier.verdict} /> {earlier.at !== null && <Time at={earlier.at} />}
        {earlier.action && `, ${earlier.action}`}. {earlier.reason}
      </p>
      {earlier.change && (
        <>
          <button type="button" className="link text-ink" onClick={() => setComparing(true)}>
            See what changed since
          </button>
          <Modal title={`${name}: as judged, and now`} isOpen={isComparing} onClose={() => setComparing(false)}>
            <div className="panel overflow-hidden">
              <LazyDiff label={name} {...earlier.change} />
            </div>
          </Modal>
        </>
      )}
    </section>
  );
}
