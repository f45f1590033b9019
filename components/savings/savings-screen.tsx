"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useLayoutEffect } from "react";
import { Key, KeyHint } from "@/components/keys/key-hint";
import { RowKeys } from "@/components/keys/row-keys";
import { useKeys } from "@/components/keys/use-keys";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Empty, Page, Section } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { groupBy, sumOf } from "@/lib/model/base/collections";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { SavingGroup, SavingsView } from "@/lib/model/views/savings";
import { linkToSavings } from "./href";
import { SessionCosts } from "./session-costs";

const OFF_LIST = "switched-off";

interface SavingsScreenProps {
  view: SavingsView;
  focusId?: string;
  cameFromReview: boolean;
}

export function SavingsScreen({ view, focusId, cameFromReview }: SavingsScreenProps): ReactNode {
  const { sessions, caveats, groups, off, receipt } = view;
  const showOffList = (): void => document.querySelector<HTMLElement>(`#${OFF_LIST} [data-row]`)?.focus();
  useKeys({ switchedOff: off.length > 0 && showOffList });
  useLayoutEffect(() => {
    const wanted = document.getElementById(cameFromReview ? "back-to-review" : `switch-${focusId}`);
    (wanted ?? document.querySelector<HTMLElement>("[data-row]"))?.focus();
  }, [focusId, cameFromReview]);

  const lead = (
    <>
      <SessionCosts sessions={sessions} />
      {groups.length + off.length > 0 && " Switching something off deletes nothing, and you can undo it at any time."}
    </>
  );
  const actions = off.length > 0 && (
    <Button hint="switchedOff" onClick={showOffList}>
      {off.length} switched off
    </Button>
  );
  return (
    <>
      <Page title="Savings" lead={lead} actions={actions}>
        <RowKeys />
        <div className="space-y-9">
          {caveats.length > 0 && <Notice tone={view.isMeasured ? "neutral" : "amber"}>{caveats.join("\n")}</Notice>}
          {groups.length === 0 && (
            <Empty
              title="There is nothing to switch off"
              action={
                <ButtonLink href="/review" look="primary">
                  Go to Review
                </ButtonLink>
              }
            >
              Nothing in view can be switched off from here. You can still review the agents.
            </Empty>
          )}
          {groups.map((group) => (
            <Group key={group.id} group={group} />
          ))}
          {off.length > 0 && <SwitchedOff off={off} />}
        </div>
      </Page>
      <div className="sticky bottom-0 z-20 mt-auto border-t bg-surface">
        <div className="mx-auto flex min-h-12 max-w-[1120px] items-center gap-3 px-6 py-2 text-[13px]">
          {receipt ? <Receipt receipt={receipt} cameFromReview={cameFromReview} /> : <Hints />}
        </div>
      </div>
    </>
  );
}

function Hints(): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-muted">
      <KeyHint action="nextRow" /> <KeyHint action="previousRow" /> to move. <Key>Enter</Key> shows a row's evidence and
      its exact diff, and changes nothing yet.
    </p>
  );
}

interface ReceiptProps {
  receipt: NonNullable<SavingsView["receipt"]>;
  cameFromReview: boolean;
}

function Receipt({ receipt: { text, undoId }, cameFromReview }: ReceiptProps): ReactNode {
  const router = useRouter();
  useKeys({ undoSwitch: undoId !== null && (() => router.push(linkToSavings(undoId))) });
  return (
    <>
      <p role="status" className="flex-1 text-green">
        {text}
      </p>
      {undoId && (
        <ButtonLink href={linkToSavings(undoId)} look="quiet" hint="undoSwitch">
          Undo
        </ButtonLink>
      )}
      {cameFromReview && (
        <ButtonLink id="back-to-review" href="/review" look="primary" hint="openRow">
          Back to Review
        </ButtonLink>
      )}
    </>
  );
}

function Group({ group: { title, note, rows } }: { group: SavingGroup }): ReactNode {
  return (
    <Section title={title} aside="Tokens saved">
      {note && <p className="-mt-1 mb-2 text-[13px] text-muted">{note}</p>}
      <ul>
        {rows.map(({ id, name, sort, facts, caution, label, tokens }) => (
          <Row key={id} id={id} name={name} sort={sort} label={label} tokens={tokens}>
            {facts}
            {caution && <span className="text-amber">{facts ? `. ${caution}` : caution}</span>}
          </Row>
        ))}
      </ul>
    </Section>
  );
}

function SwitchedOff({ off }: { off: SavingsView["off"] }): ReactNode {
  // No session saves for two hosts.
  const saved = [...groupBy(off, ({ hostLabel }) => hostLabel)].map(([hostLabel, rows]) => {
    const tokens = plural(
      sumOf(rows, (row) => row.tokens),
      "token",
    );
    return `${tokens} saved ${hostLabel ? `in ${hostLabel}` : "here"}`;
  });
  return (
    <div id={OFF_LIST}>
      <Section title="Switched off" aside={saved.join(", ")}>
        <ul>
          {off.map(({ id, kind, name, hostLabel, place, staysOnHere, reason, use, at, tokens }) => (
            <Row
              key={id}
              id={id}
              name={name}
              sort={[hostLabel, kind.startsWith("plugin") ? "plugin" : "agent"].filter(Boolean).join(" ")}
              label={kind === "agent-move" ? "Move back" : "Turn back on"}
              tokens={tokens}
            >
              {place} since <Time at={at} />
              {staysOnHere && <span className="text-amber">, but other settings keep it on here</span>}.{" "}
              {reason || `Use by then: ${use.charAt(0).toLowerCase()}${use.slice(1)}`}
            </Row>
          ))}
        </ul>
      </Section>
    </div>
  );
}

interface RowProps {
  id: string;
  name: string;
  sort: string;
  label: string;
  tokens: number;
  children: ReactNode;
}

function Row({ id, name, sort, label, tokens, children }: RowProps): ReactNode {
  return (
    <li>
      <Link
        id={`switch-${id}`}
        href={linkToSavings(id)}
        prefetch={false}
        data-row=""
        className="-mx-2 grid grid-cols-[minmax(0,1fr)_auto_auto_56px] items-baseline gap-x-4 rounded-md px-2 py-1.5 -outline-offset-2 hover:bg-sunken focus:bg-sunken wide:grid-cols-[minmax(0,260px)_168px_minmax(0,1fr)_104px_56px]"
      >
        <span title={name} className="truncate font-medium">
          {name}
        </span>
        <span className="text-[13px] text-muted">{sort}</span>
        <span className="order-last col-span-full text-[13px] text-muted wide:order-none wide:col-span-1">
          {children}
        </span>
        <span className="text-right text-[13px] text-accent">{label}</span>
        <span className="text-right tabular-nums">{formatNumber(tokens)}</span>
      </Link>
    </li>
  );
}
