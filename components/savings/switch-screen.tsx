"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState, useTransition } from "react";
import { ActionBar, Column } from "@/components/decide/action-bar";
import { Hazards, useAcceptance } from "@/components/decide/hazards";
import { KeyHint } from "@/components/keys/key-hint";
import { useKeys } from "@/components/keys/use-keys";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import { MAX_SWITCH_REASON, type SwitchAnswer } from "@/lib/model/changes/switch";
import type { SwitchPreview } from "@/lib/model/views/savings";
import { type Landing, linkToSavings } from "./href";
import { SwitchDiffs, SwitchEvidence } from "./switch-evidence";

interface SwitchScreenProps {
  preview: SwitchPreview;
  /** The agent whose review it was opened from. */
  review: string | null;
  answer: ServerAction<SwitchAnswer & Landing>;
}

export function SwitchScreen({ preview, review, answer }: SwitchScreenProps): ReactNode {
  const { id, title, label, others, agentId, warnings, digest, refusal, effect, nextId } = preview;
  const router = useRouter();
  const { run, isBusy, error } = useAction();
  const [isMoving, startMoving] = useTransition();
  const [reason, setReason] = useState("");
  const reasonField = useRef<HTMLInputElement>(null);
  const acceptance = useAcceptance(preview.hazards, digest);
  const projects = preview.projects?.offered.filter(({ isChosen }) => isChosen).map((each) => each.id) ?? null;
  const replace = (href: string): void => startMoving(() => router.replace(href, { scroll: false }));

  const send = (): void =>
    run(() => answer({ id, projects, digest, reason, confirmed: acceptance.confirmed, at: nextId, review }));
  const apply = refusal === null && acceptance.isGiven && !isMoving ? send : undefined;
  const backHref = review ? `/review/${review}` : linkToSavings(null, { at: id });
  useKeys({
    applySwitch: apply,
    leaveSwitch: () => router.push(backHref),
    switchReason: preview.takesReason && (() => reasonField.current?.focus()),
  });

  return (
    <>
      <Column>
        <div className="flex flex-wrap items-end justify-between gap-x-4 pt-6">
          <div className="min-w-0">
            <p className="eyebrow">Savings</p>
            <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          </div>
          <nav aria-label="Other switches" className="-mr-3 flex flex-wrap">
            {others.map((other) => (
              <ButtonLink key={other.id} href={linkToSavings(other.id, { review })} look="quiet">
                {other.label}
              </ButtonLink>
            ))}
            {agentId && (
              <ButtonLink href={`/agents/${agentId}`} look="quiet">
                See the agent
              </ButtonLink>
            )}
          </nav>
        </div>
        <SwitchEvidence
          preview={preview}
          onChoose={(chosen) => replace(linkToSavings(id, { in: chosen.join(","), review }))}
        />
        {warnings.length > 0 && <Notice tone="amber">{warnings.join("\n")}</Notice>}
        <SwitchDiffs files={preview.files} />
      </Column>
      <ActionBar>
        {refusal === null && <Hazards acceptance={acceptance} />}
        <Button look="primary" hint="applySwitch" disabled={!apply} aria-busy={isBusy} onClick={apply}>
          {label}
        </Button>
        <ButtonLink href={backHref} hint="leaveSwitch">
          Back
        </ButtonLink>
        <p role={error ? "alert" : "status"} className="min-w-48 flex-1 px-2 text-[13px]">
          <span className={error ? "text-red" : refusal ? "text-amber" : "text-muted"}>
            {error ?? refusal ?? effect}
          </span>
        </p>
        {preview.takesReason && (
          <label className="flex items-center gap-2 text-[13px] text-muted">
            Reason <KeyHint action="switchReason" />
            <input
              ref={reasonField}
              value={reason}
              onChange={(event) => setReason(event.target.value)}
              onKeyDown={(event) =>
                event.key === "Enter" && !event.nativeEvent.isComposing && event.currentTarget.blur()
              }
              maxLength={MAX_SWITCH_REASON}
              placeholder="Optional"
              autoComplete="off"
              className="field h-8 w-64 text-[13px] text-ink"
            />
          </label>
        )}
      </ActionBar>
    </>
  );
}
