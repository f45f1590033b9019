"use client";

import type { ReactNode } from "react";
import { RowKeys } from "@/components/keys/row-keys";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { MarkedText } from "@/components/ui/marked-text";
import { Empty, Page } from "@/components/ui/page";
import { TextLink } from "@/components/ui/text-link";
import type { ServerAction } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import type { Split } from "@/lib/model/reviews/audit";
import { describeCount } from "@/lib/model/usage";
import type { ClusterView, OverlapView } from "@/lib/model/views/overlap";

const KINDS = {
  identical: { label: "Identical", tone: "red" },
  "same-job": { label: "Same job", tone: "amber" },
  "related-job": { label: "Related jobs", tone: "neutral" },
  "same-wording": { label: "Same wording", tone: "neutral" },
} as const;

interface OverlapScreenProps {
  view: OverlapView;
  showIntended: boolean;
  recordSplit: ServerAction<Split>;
}

export function OverlapScreen({ view, showIntended, recordSplit }: OverlapScreenProps): ReactNode {
  const { clusters, page, pages } = view;
  const pageHref = (to: number): string => `/overlap?page=${to}${showIntended ? "&show=intended" : ""}`;
  const lead = showIntended
    ? "Splits that you marked as intended. Each comes back if a description changes."
    : "Agents that compete for the same requests, the largest saving first.";
  const other = showIntended ? (
    <ButtonLink href="/overlap">{plural(view.total, "open cluster")}</ButtonLink>
  ) : (
    view.intended > 0 && (
      <ButtonLink href="/overlap?show=intended">{plural(view.intended, "intended split")}</ButtonLink>
    )
  );

  return (
    <Page title="Overlap" lead={lead} actions={other}>
      <RowKeys />
      {clusters.length === 0 && (
        <Empty
          title={showIntended ? "No split is marked as intended" : "No overlap found"}
          action={<ButtonLink href="/review">Go to Review</ButtonLink>}
        >
          The search compares subjects, roles and wording, and can miss a pair. Question 7 asks you about each agent.
        </Empty>
      )}
      <div className="space-y-5">
        {clusters.map((cluster) => (
          <Cluster
            key={cluster.members.map(({ id }) => id).join() + cluster.kind}
            cluster={cluster}
            recordSplit={recordSplit}
          />
        ))}
      </div>
      {pages > 1 && (
        <nav aria-label="Pages" className="mt-6 flex items-center justify-center gap-4">
          {page > 1 && <ButtonLink href={pageHref(page - 1)}>Previous</ButtonLink>}
          <span className="text-muted">
            Page {page} of {pages}
          </span>
          {page < pages && <ButtonLink href={pageHref(page + 1)}>Next</ButtonLink>}
        </nav>
      )}
    </Page>
  );
}

function Cluster({ cluster, recordSplit }: { cluster: ClusterView; recordSplit: ServerAction<Split> }): ReactNode {
  const { kind, members, pairs, isIntended, savingWords, sharedTerms } = cluster;
  const hasNamesakes = new Set(members.map(({ name }) => name)).size < members.length;
  return (
    <article className="panel overflow-hidden">
      <div className="flex items-center gap-3 py-1.5 pr-1.5 pl-4">
        <Badge tone={KINDS[kind].tone}>{KINDS[kind].label}</Badge>
        <h2 className="min-w-0 flex-1 truncate text-muted">
          {plural(members.length, "agent")}
          {kind === "same-wording" && " whose descriptions read alike, which blurs the choice between them"}
          {kind === "related-job" && " in one field, which may or may not get the same requests"}
          {(kind === "identical" || kind === "same-job") && savingWords > 0 && (
            <>
              ; keeping one saves <strong className="font-semibold text-ink">{plural(savingWords, "word")}</strong>
            </>
          )}
        </h2>
        <ActionButton look="quiet" action={() => recordSplit({ pairs, intended: !isIntended })}>
          {isIntended ? "No longer intended" : "This split is intended"}
        </ActionButton>
      </div>
      <ul className="-mr-px grid grid-cols-[repeat(auto-fit,minmax(300px,1fr))]">
        {members.map(({ id, name, file, description, descWords, usage, isShadowed }) => (
          <li key={id} className="flex min-w-0 flex-col gap-2 border-t border-r p-4">
            <p className="truncate">
              <TextLink href={`/agents/${id}`} data-row={id} className="font-medium decoration-transparent">
                {name}
              </TextLink>{" "}
              {isShadowed && <Badge tone="amber">shadowed</Badge>}{" "}
              {hasNamesakes && <span className="font-mono text-xs text-muted">{file}</span>}
            </p>
            <p className="flex-1 text-[13px]">
              <MarkedText text={description} terms={sharedTerms} />
            </p>
            <p className="flex flex-wrap justify-between gap-x-4 text-xs text-muted">
              <span>
                {plural(descWords, "word")};{" "}
                {usage && (usage.kind === "at-least" || usage.seen > 0)
                  ? `launches: ${describeCount(usage, 90)}`
                  : "usage unmeasured"}
              </span>
              <TextLink href={`/review/${id}?question=uniqueness`} className="text-ink">
                Review as a merge
              </TextLink>
            </p>
          </li>
        ))}
      </ul>
    </article>
  );
}
