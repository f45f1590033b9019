import { type ReactNode, useRef, useState } from "react";
import { Rewriting, type RewritingActions } from "@/components/drafts/rewrite-with-claude";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import type { DiffHandle } from "@/components/ui/diff";
import { Facts } from "@/components/ui/page";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import type { DecisionAnswer, DecisionView, Draft, Preview, PreviewFile } from "@/lib/model/changes/decision";
import { ActionBar, Column } from "./action-bar";
import { FileEditor } from "./file-editor";
import { Hazards, useAcceptance } from "./hazards";
import { OptionList } from "./option-list";
import { describeSaving, Lines, OutcomeFacts } from "./outcome";
import { StrayEdits } from "./stray-edits";
import { type PreviewAction, useDraft } from "./use-draft";
import { withRewrite } from "./with-rewrite";

interface ProposalProps {
  decision: DecisionView;
  served: Preview;
  actions: RewritingActions & { preview: PreviewAction; answer: ServerAction<DecisionAnswer> };
  next: ReactNode;
}

/** "Edit 1 file, delete 1". */
function describeEffect(files: readonly PreviewFile[]): string {
  const written = files.filter(
    ({ kind, before, after, notes }) => kind !== "edit" || before !== after || notes.length > 0,
  );
  const counts = (["edit", "create", "delete"] as const).map(
    (kind) => [kind, written.filter((file) => file.kind === kind).length] as const,
  );
  const parts = counts
    .filter(([, count]) => count > 0)
    .map(([kind, count], index) => `${kind} ${index === 0 ? plural(count, "file") : count}`);
  return parts.join(", ").replace(/^./, (letter) => letter.toUpperCase()) || "Apply";
}

export function Proposal({ decision, served, actions, next }: ProposalProps): ReactNode {
  const { reviewId } = decision;
  const {
    draft,
    preview,
    isCurrent,
    change,
    error: previewError,
  } = useDraft(reviewId, decision.draft, served, actions.preview);
  const { run, isBusy, error } = useAction();
  const acceptance = useAcceptance(preview.hazards, preview.digest);
  const [answered, setAnswered] = useState<Draft | null>(null);
  const firstEditor = useRef<DiffHandle>(null);
  const editable = preview.files.find(({ isEditable, kind }) => isEditable && kind !== "delete");

  const answer = (given: DecisionAnswer["answer"]) => () => {
    setAnswered(draft);
    run(() => actions.answer({ reviewId, answer: given, digest: preview.digest, confirmed: acceptance.confirmed }));
  };
  const apply = isCurrent && preview.refusal === null && acceptance.isGiven ? answer("yes") : undefined;
  const mark = editable?.marks.find(({ stock }) => stock) ?? editable?.marks[0];
  const edit = editable && (() => firstEditor.current?.focus(mark?.line, mark?.stock?.old));
  useKeys({ apply, decline: answer("no"), skip: answer("skip"), edit });

  function setEdit(id: string, edit: Draft["edits"][string] | null): void {
    const { [id]: _, ...others } = draft.edits;
    change({ ...draft, edits: edit ? { ...others, [id]: edit } : others });
  }

  // A refusal is about the draft that was answered.
  const problem = previewError ?? (answered === draft ? error : null);
  return (
    <>
      <Column>
        <Rewriting
          agentId={decision.agentId}
          actions={actions}
          onRewrite={(rewrite) => change(withRewrite(draft, rewrite))}
        >
          <OptionList draft={draft} preview={preview} onChange={change} />
          {preview.notes.length > 0 && <Lines lines={preview.notes} className="text-[13px] text-muted" />}
          <StrayEdits edits={draft.edits} files={preview.files} onDrop={(id) => setEdit(id, null)} />
          {preview.files
            .toSorted((a, b) => Number(b.kind === "delete") - Number(a.kind === "delete"))
            .map((file) => (
              <FileEditor
                key={file.id + file.kind}
                file={file}
                edit={draft.edits[file.id]}
                onEdit={(edit) => setEdit(file.id, edit)}
                handle={file === editable ? firstEditor : undefined}
              />
            ))}
        </Rewriting>
        {preview.outcome && (
          <section aria-label="With this change" className="text-[13px]">
            <Facts>
              <OutcomeFacts outcome={preview.outcome} />
            </Facts>
          </section>
        )}
      </Column>
      <ActionBar>
        {preview.refusal === null && <Hazards acceptance={acceptance} />}
        <Button look="primary" hint="apply" disabled={!apply} aria-busy={isBusy} onClick={apply}>
          {describeEffect(preview.files)}
        </Button>
        <Button hint="decline" onClick={answer("no")}>
          Decline
        </Button>
        <Button hint="skip" onClick={answer("skip")}>
          Skip
        </Button>
        {edit && (
          <Button look="quiet" hint="edit" onClick={edit}>
            Edit
          </Button>
        )}
        <p role={problem ? "alert" : "status"} className="min-w-48 flex-1 px-2 text-[13px]">
          {problem ? (
            <span className="text-red">{problem}</span>
          ) : isCurrent ? (
            <Status preview={preview} />
          ) : (
            <span className="text-muted">Scanning your change…</span>
          )}
        </p>
        {next}
      </ActionBar>
    </>
  );
}

function Status({ preview: { refusal, outcome } }: { preview: Preview }): ReactNode {
  if (refusal || !outcome) return <span className="text-amber">{refusal}</span>;
  const { breaks } = outcome;
  return (
    <span className="text-muted">
      {describeSaving(outcome)}{" "}
      {breaks.length > 0 && (
        <span className="text-red">
          {breaks.length === 1 ? breaks[0] : "See “Breaks” under the diff before you apply it."}
        </span>
      )}
    </span>
  );
}
