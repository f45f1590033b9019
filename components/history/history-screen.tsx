"use client";

import type { ReactNode } from "react";
import { DraftFact } from "@/components/drafts/draft-fact";
import { RowKeys } from "@/components/keys/row-keys";
import { ChallengesFact, NoAnswersFact } from "@/components/review/review-record";
import { FileChange } from "@/components/source/file-change";
import { ActionButton } from "@/components/ui/action-button";
import { Badge, VerdictBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Empty, Fact, Facts, Page, Section } from "@/components/ui/page";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import type { ServerAction } from "@/lib/model/base/result";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { ChangeSummary, InterruptedChange } from "@/lib/model/changes/change";
import { listNoAnswers } from "@/lib/model/reviews/review-rules";
import { verdictText } from "@/lib/model/reviews/verdict";
import type { HistoryEntry, HistoryView } from "@/lib/model/views/history";
import { type ChangeActions, ChangeCard } from "./change-card";
import { SaveFile } from "./save-file";

interface HistoryActions extends ChangeActions {
  reopen: ServerAction<number>;
  finish: ServerAction<number>;
  rollBack: ServerAction<number>;
}

export function HistoryScreen({ view, actions }: { view: HistoryView; actions: HistoryActions }): ReactNode {
  const { interrupted, audits, switches, otherChanges, changesElsewhere } = view;
  return (
    <Page title="History" lead="Every verdict and every change. Open one to see its diff or undo it.">
      <RowKeys />
      <div className="space-y-10">
        {interrupted.map((change) => (
          <Interrupted key={change.id} change={change} actions={actions} />
        ))}
        {interrupted.length + audits.length + switches.length + otherChanges.length + changesElsewhere.length === 0 && (
          <Empty
            title="Nothing has happened yet"
            action={
              <ButtonLink href="/review" look="primary">
                Go to Review
              </ButtonLink>
            }
          >
            Each audit will be here, and each file that it changed or removed.
          </Empty>
        )}
        {audits.map((audit) => (
          <Audit key={audit.id} audit={audit} actions={actions} />
        ))}
        {switches.length > 0 && (
          <Section title="Switches" aside={<TextLink href="/savings">Turn one back on in Savings</TextLink>}>
            <div className="space-y-3">
              {switches.map(({ change, made }) => (
                <ChangeCard key={change.id} change={change} actions={actions}>
                  {made && (
                    <p className="px-3 pb-2 text-[13px]">
                      {made.reason && <q className="mr-2">{made.reason}</q>}
                      <span className="text-muted">
                        {made.use}. About {plural(made.tokens, "token")} a session.
                      </span>
                    </p>
                  )}
                </ChangeCard>
              ))}
            </div>
          </Section>
        )}
        <ChangeList title="Changes outside an audit" changes={otherChanges} actions={actions} />
        <ChangeList title="Changes in other or renamed folders" changes={changesElsewhere} actions={actions} />
      </div>
    </Page>
  );
}

function ChangeList({
  title,
  changes,
  actions,
}: {
  title: string;
  changes: ChangeSummary[];
  actions: ChangeActions;
}): ReactNode {
  if (changes.length === 0) return null;
  return (
    <Section title={title}>
      <div className="space-y-3">
        {changes.map((change) => (
          <ChangeCard key={change.id} change={change} actions={actions} />
        ))}
      </div>
    </Section>
  );
}

const FILE_STATES = { before: "not written yet", after: "written", other: "edited by someone since" } as const;

function Interrupted({ change, actions }: { change: InterruptedChange; actions: HistoryActions }): ReactNode {
  return (
    <Section title={`Interrupted: ${change.title}`} aside={<Time at={change.at} format="both" />}>
      <ul className="panel mb-3 divide-y">
        {change.files.map((file, position) => (
          <li key={file.path} className="flex px-3 py-2">
            <FileChange file={file}>
              {FILE_STATES[file.state]}
              {file.kind !== "create" && (
                <SaveFile changeId={change.id} position={position} fetchFile={actions.earlierFile} />
              )}
            </FileChange>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap gap-2">
        <ActionButton look="primary" action={() => actions.finish(change.id)}>
          Finish
        </ActionButton>
        <ActionButton action={() => actions.rollBack(change.id)}>Roll back</ActionButton>
      </div>
    </Section>
  );
}

function Audit({ audit, actions }: { audit: HistoryView["audits"][number]; actions: HistoryActions }): ReactNode {
  const { id, label, startedAt, closedAt, reviewed, words, entries } = audit;
  const totals = words.map(
    (each) => `${formatNumber(each.before)} → ${plural(each.after, "word")}${each.label ? ` in ${each.label}` : ""}`,
  );
  const aside = (
    <>
      {closedAt === null ? (
        <Badge tone="accent">open</Badge>
      ) : (
        `${[plural(reviewed, "verdict"), ...totals].join(", ")},`
      )}{" "}
      <Time at={closedAt ?? startedAt} />
    </>
  );
  return (
    <Section title={label} aside={aside}>
      {reviewed === 0 && <p className="text-muted">No verdict was saved.</p>}
      {reviewed > 0 && !entries && (
        <TextLink href={`/history?audit=${id}`} scroll={false} data-row="">
          Show its {plural(reviewed, "verdict")}
        </TextLink>
      )}
      {entries?.map((entry) => (
        <Entry key={entry.reviewId} entry={entry} actions={actions} />
      ))}
    </Section>
  );
}

function Entry({ entry, actions }: { entry: HistoryEntry; actions: HistoryActions }): ReactNode {
  const { reviewId, agentId, name, verdict, review, action, changes } = entry;
  const nos = listNoAnswers(review);
  const summary = (
    <>
      <span className="w-56 shrink-0 truncate font-medium">{name}</span>
      <VerdictBadge verdict={verdict} />
      <span className="shrink-0 text-xs text-muted">{action}</span>
      <span className="ml-2 min-w-0 flex-1 truncate text-[13px] text-muted">{review.reason}</span>
    </>
  );
  const attempts = review.refuted.map((attempt, index) => ({ ...attempt, number: index + 1 }));
  return (
    <Disclosure row={agentId ?? ""} summary={summary} className="-mx-2 rounded-md px-2 py-1.5 hover:bg-sunken">
      <div className="space-y-3 pt-1 pb-5 pl-5.5 text-[13px]">
        <Facts>
          {nos.length > 0 ? <NoAnswersFact nos={nos} /> : <Fact label="Answers">Yes to all seven</Fact>}
          {attempts.map(({ number, verdict: tried, challenges }) => (
            <ChallengesFact
              key={number}
              label={`${verdictText(tried).replace(/ .*/, "")}, refuted`}
              challenges={challenges}
            />
          ))}
          <ChallengesFact label="Tested" challenges={review.challenges} />
          <Fact label="Reason">{review.reason}</Fact>
          {entry.draft && <DraftFact draft={entry.draft} review={review} />}
        </Facts>
        {changes.map((change) => (
          <ChangeCard key={change.id} change={change} actions={actions} />
        ))}
        {action === "pending" && <ButtonLink href={`/decide/${reviewId}`}>Decide</ButtonLink>}
        {entry.canReopen && <ActionButton action={() => actions.reopen(reviewId)}>Decide again</ActionButton>}
      </div>
    </Disclosure>
  );
}
