import type { ReactNode } from "react";
import { Badge, StatusBadge, VerdictBadge } from "@/components/ui/badge";
import { TextLink } from "@/components/ui/text-link";
import { qualifyName } from "@/lib/model/agents/agent";
import { clip, formatNumber } from "@/lib/model/base/text";
import { describeStillListed, REVIEW_CAUSES } from "@/lib/model/ledger/summary";
import { explainNote, type ShownRow } from "./shown-rows";

const TOOLTIP_LENGTH = 300;
const SMALL_LINE = "block truncate text-[11px]/3.5 font-normal text-muted";

/** A plugin's name gets a line of its own, so that the part that tells its agents apart is never the one cut off. */
export function Name({ row }: { row: ShownRow }): ReactNode {
  const { id, name, plugin, description } = row;
  const prefix = plugin && name.startsWith(`${plugin}:`) ? `${plugin}:` : "";
  return (
    <span className="flex items-center gap-2">
      <TextLink
        href={`/agents/${id}`}
        aria-label={qualifyName(name, row.group)}
        title={`${name}\n\n${clip(description, TOOLTIP_LENGTH)}`.trimEnd()}
        className="min-w-0 font-medium decoration-transparent"
      >
        {plugin && <span className={SMALL_LINE}>{prefix || plugin}</span>}
        {row.group && <span className={SMALL_LINE}>{row.group}</span>}
        <span className="block truncate leading-4.5">{name.slice(prefix.length)}</span>
      </TextLink>
      {row.status === "disabled" && (
        <span className="lg:hidden">
          <Status row={row} />
        </span>
      )}
      {row.isNew && row.usage90d.kind === "at-least" && (
        <span title="Younger than the 90 days that usage is counted over" className="text-xs text-muted">
          new
        </span>
      )}
    </span>
  );
}

export function Scope({ row, namesHost }: { row: ShownRow; namesHost: boolean }): ReactNode {
  return (
    <span className="block leading-4.5 text-muted">
      {namesHost && <span className={SMALL_LINE}>{row.hostLabel}</span>}
      {row.scope}
    </span>
  );
}

/** Status and tokens are those of the row's own host, so each says where another host goes on listing the file. */
export function Status({ row }: { row: ShownRow }): ReactNode {
  const { status, stillListedBy } = row;
  return (
    <span title={describeStillListed(row) ?? undefined} className="block leading-4.5">
      {status === "active" ? <span className="text-muted">active</span> : <StatusBadge status={status} />}
      {stillListedBy.length > 0 && (
        <span className={SMALL_LINE}>on in {stillListedBy.map(({ label }) => label).join(", ")}</span>
      )}
    </span>
  );
}

export function Tokens({ row: { tokens, stillListedBy } }: { row: ShownRow }): ReactNode {
  const [other] = stillListedBy;
  if (!other) return formatNumber(tokens);
  const title = stillListedBy.map((each) => `${formatNumber(each.tokens)} in ${each.label}`).join(", ");
  return (
    <span title={title} className="block leading-4.5">
      {formatNumber(other.tokens)}
      <span className={SMALL_LINE}>{other.label}</span>
    </span>
  );
}

export function Findings({ row: { notes } }: { row: ShownRow }): ReactNode {
  const [first, ...others] = notes;
  if (!first) return null;
  return (
    <span title={notes.map(explainNote).join("\n")}>
      <Badge tone={first.tone}>{first.text}</Badge>
      {others.length > 0 && (
        <span
          role="img"
          aria-label={`and ${others.map(({ text }) => text).join(", ")}`}
          className="ml-1 align-middle text-xs text-muted"
        >
          +{others.length}
        </span>
      )}
    </span>
  );
}

export function Verdict({ row: { verdict, action, needsReview, isDissolveCandidate } }: { row: ShownRow }): ReactNode {
  if (verdict === null) return <span className="text-muted">Not reviewed</span>;
  const note = needsReview ? "outdated" : (action ?? (isDissolveCandidate && "Dissolve candidate"));
  return (
    <span title={[verdict, action, needsReview && REVIEW_CAUSES[needsReview]].filter(Boolean).join(", ")}>
      <VerdictBadge verdict={verdict} /> <span className="text-xs text-muted">{note}</span>
    </span>
  );
}
