"use client";

import type { ReactNode } from "react";
import { RowKeys } from "@/components/keys/row-keys";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Page } from "@/components/ui/page";
import type { ServerAction } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import type { Split } from "@/lib/model/reviews/audit";
import type { OverlapView } from "@/lib/model/views/overlap";
import { ClusterList } from "./cluster-list";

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
      <ClusterList
        key={pageHref(page)}
        clusters={clusters}
        recordSplit={recordSplit}
        empty={
          <Empty
            title={showIntended ? "No split is marked as intended" : "No overlap found"}
            action={<ButtonLink href="/review">Go to Review</ButtonLink>}
          >
            The search compares subjects, roles and wording, and can miss a pair. Question 7 asks you about each agent.
          </Empty>
        }
      />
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
