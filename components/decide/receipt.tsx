import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { FileChange } from "@/components/source/file-change";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Facts } from "@/components/ui/page";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import type { Receipt as ReceiptData } from "@/lib/model/changes/decision";
import { ActionBar, Column } from "./action-bar";
import { OutcomeFacts } from "./outcome";

const WORDING = {
  applied: { tone: "green", title: "Applied.", text: "History keeps what was there before." },
  declined: {
    tone: "neutral",
    title: "Declined.",
    text: "No file was touched. The verdict stays on record and will not be raised again.",
  },
  skipped: { tone: "neutral", title: "Skipped.", text: "No file was touched. It comes back in the next audit." },
} as const;

interface ReceiptProps {
  reviewId: number;
  receipt: ReceiptData;
  actions: { undo: ServerAction<number>; reopen: ServerAction<number> };
  next: ReactNode;
}

/** The screen stays here after an answer, so that a double press cannot settle a change that nobody saw. */
export function Receipt({
  reviewId,
  receipt: { action, change, outcome, notes },
  actions,
  next,
}: ReceiptProps): ReactNode {
  const { run, error } = useAction();
  const { tone, title, text } = WORDING[action];
  const canUndo = action !== "applied" || change?.canUndo;
  const undo = canUndo
    ? () => run(() => (action === "applied" && change ? actions.undo(change.id) : actions.reopen(reviewId)))
    : undefined;
  useKeys({ undoDecision: undo });

  return (
    <>
      <Column>
        <Notice tone={tone} role="status" title={title}>
          {text}
        </Notice>
        {action === "applied" && change && (
          <ul className="panel divide-y">
            {change.files.map((file) => (
              <li key={file.path} className="flex px-3 py-2">
                <FileChange file={file} />
              </li>
            ))}
          </ul>
        )}
        {outcome && (
          <div className="text-[13px]">
            <Facts>
              <OutcomeFacts outcome={outcome} />
            </Facts>
          </div>
        )}
        {notes.map((note) => (
          <Notice key={note} tone="amber">
            {note}
          </Notice>
        ))}
        <ErrorNotice message={error} />
      </Column>
      <ActionBar>
        {next}
        {undo && (
          <Button hint="undoDecision" onClick={undo}>
            Undo
          </Button>
        )}
      </ActionBar>
    </>
  );
}
