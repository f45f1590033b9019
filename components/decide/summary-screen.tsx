"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Badge, VerdictBadge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { download } from "@/components/ui/download";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Empty, Page } from "@/components/ui/page";
import { type PlainColumn, PlainTable } from "@/components/ui/plain-table";
import { AgentLink } from "@/components/ui/text-link";
import { UsageCount } from "@/components/ui/usage-count";
import { useAction } from "@/components/ui/use-action";
import { qualifyName } from "@/lib/model/agents/agent";
import { sumOf } from "@/lib/model/base/collections";
import type { Result } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import { describeDelta, describeStillListed, describeWords, REVIEW_CAUSES } from "@/lib/model/ledger/summary";
import { describeDepartures, describeWordsMoved } from "@/lib/model/report/wording";
import type { AuditSummaryView } from "@/lib/model/views/decide";

type Row = AuditSummaryView["rows"][number];

const COLUMNS: PlainColumn<Row>[] = [
  {
    label: "Agent",
    className: "font-medium",
    cell: (row) =>
      "file" in row ? (
        <AgentLink id={row.id} className="decoration-transparent">
          {qualifyName(row.name, row.group)}
        </AgentLink>
      ) : (
        <s className="text-muted">{row.name}</s>
      ),
  },
  { label: "Desc words", isNumber: true, cell: ({ descWords }) => descWords },
  { label: "Body lines", isNumber: true, className: "max-wide:hidden", cell: ({ bodyLines }) => bodyLines },
  { label: "Usage 90d", isNumber: true, cell: (row) => <UsageCount count={row.usage90d} days={90} /> },
  { label: "Verdict", className: "max-w-56", cell: (row) => <Verdict row={row} /> },
  { label: "Reason", className: "w-1/2 wide:w-2/5", cell: ({ reason }) => reason },
];

const HOST_COLUMN: PlainColumn<Row> = {
  label: "Host",
  className: "whitespace-nowrap text-muted",
  cell: ({ hostLabel }) => hostLabel,
};

function Verdict({ row }: { row: Row }): ReactNode {
  const { verdict, action, isDissolveCandidate } = row;
  const status =
    "file" in row &&
    row.status !== "active" &&
    [row.status.replace("-", " "), describeStillListed(row)].filter(Boolean).join(", ");
  if (verdict === null) return <span className="text-muted">Not reviewed{status && `; ${status}`}</span>;
  const notes = [action, status, "file" in row && row.needsReview && REVIEW_CAUSES[row.needsReview]].filter(Boolean);
  return (
    <span className="flex flex-wrap items-baseline gap-x-1.5 gap-y-1">
      <VerdictBadge verdict={verdict} />
      {isDissolveCandidate && verdict !== "Dissolve" && <Badge tone="accent">Dissolve candidate</Badge>}
      <span className="text-xs text-muted">{notes.join("; ")}</span>
    </span>
  );
}

function describeTotal(view: AuditSummaryView): string {
  const { deltaWords, movement, isOpen } = view;
  const moved = sumOf(movement.listings, ({ words }) => words.after - words.before);
  // The ledgers' totals add the hosts up, and count a shared file once.
  const isComparable = isOpen && movement.listings.length === 1;
  const sinceLast = isComparable && deltaWords && deltaWords !== moved ? `, ${describeDelta(deltaWords)}` : "";
  const effects = movement.since === null ? [] : [describeDepartures(movement), ...describeWordsMoved(movement)];
  return [`${describeWords(view)}${sinceLast}.`, ...effects].join(" ");
}

export function SummaryScreen({
  view,
  closeAudit,
  writeReport,
}: {
  view: AuditSummaryView;
  closeAudit(): Promise<Result>;
  writeReport(): Promise<Result<string>>;
}): ReactNode {
  const { rows, isOpen, leftToReview, leftToDecide, unread, ledgers } = view;
  const { run, error } = useAction();
  const close = (): void => run(closeAudit);
  useKeys({ closeAudit: isOpen && close });
  const save = (page: string): void => download("agent-stocktake.html", new Blob([page], { type: "text/html" }));
  const saveReport = (
    <Button onClick={() => run(writeReport, save)}>
      <Download size={14} />
      Report for colleagues
    </Button>
  );

  if (!isOpen && rows.every(({ verdict }) => verdict === null)) {
    return (
      <Page title="Decide" actions={view.movement.since !== null && saveReport}>
        <ErrorNotice message={error} />
        <Empty
          title="Nothing to decide yet"
          action={
            <ButtonLink href="/review" look="primary">
              Go to Review
            </ButtonLink>
          }
        >
          Every verdict but Keep comes here as an exact change, for you to apply, decline or skip.
        </Empty>
      </Page>
    );
  }
  const actions = (
    <>
      {saveReport}
      {leftToReview > 0 && <ButtonLink href="/review">Review {leftToReview}</ButtonLink>}
      {leftToDecide > 0 && <ButtonLink href="/decide">Decide {leftToDecide}</ButtonLink>}
      {isOpen && (
        <Button look={leftToReview + leftToDecide === 0 ? "primary" : "plain"} hint="closeAudit" onClick={close}>
          Close audit
        </Button>
      )}
    </>
  );
  const hasSeveralHosts = new Set(rows.map(({ hostLabel }) => hostLabel)).size > 1;
  const columns = hasSeveralHosts ? COLUMNS.toSpliced(1, 0, HOST_COLUMN) : COLUMNS;
  const left = [
    leftToReview > 0 && `${plural(leftToReview, "agent")} still to review`,
    leftToDecide > 0 && `${plural(leftToDecide, "decision")} still open`,
  ].filter(Boolean);

  return (
    <Page title="Summary" actions={actions} lead={describeTotal(view)}>
      <div className="space-y-4">
        <ErrorNotice message={error} />
        {unread.length > 0 && (
          <Notice tone="red" title="Not read, so the total is incomplete:">
            {unread.join(", ")}
          </Notice>
        )}
        {isOpen && left.length > 0 && (
          <Notice tone="neutral" title={`${left.join(", and ")}.`}>
            You can close anyway: what is left stays as it is, and comes back next time.
          </Notice>
        )}
        {!isOpen && (
          <Notice tone="green" role="status" title="The audit is closed.">
            {ledgers.length > 0 && `The verdicts are in ${ledgers.join(" and ")}.`}
          </Notice>
        )}
        <PlainTable label="Summary" columns={columns} rows={rows} keyOf={({ id }) => id} />
      </div>
    </Page>
  );
}
