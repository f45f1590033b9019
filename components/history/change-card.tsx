"use client";

import { type ReactNode, useState } from "react";
import { FileChange } from "@/components/source/file-change";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LazyDiff } from "@/components/ui/lazy-diff";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import type { ChangeDetail, ChangeSummary, EarlierFile, EarlierFileRequest } from "@/lib/model/changes/change";
import { SaveFile } from "./save-file";

export interface ChangeActions {
  undo: ServerAction<number>;
  detail: ServerAction<number, ChangeDetail>;
  earlierFile: ServerAction<EarlierFileRequest, EarlierFile>;
}

interface ChangeCardProps {
  change: ChangeSummary;
  actions: ChangeActions;
  children?: ReactNode;
}

export function ChangeCard({ change, actions, children }: ChangeCardProps): ReactNode {
  const [detail, setDetail] = useState<ChangeDetail | null>(null);
  const { run, error } = useAction();
  return (
    <article aria-label={change.title} className="panel overflow-hidden">
      <div className="flex flex-wrap items-center gap-x-3 py-1.5 pr-1.5 pl-3 text-[13px]">
        <span className="font-medium">{change.title}</span>
        {change.undoneBy !== null && <Badge>undone</Badge>}
        {change.status === "rolled-back" && <Badge>rolled back</Badge>}
        <span className="flex-1 text-muted">
          <Time at={change.at} format="both" />
        </span>
        <Button
          look="quiet"
          aria-expanded={detail !== null}
          onClick={() => (detail ? setDetail(null) : run(() => actions.detail(change.id), setDetail))}
        >
          {detail ? "Hide diff" : "Show diff"}
        </Button>
        {change.canUndo && <ActionButton action={() => actions.undo(change.id)}>Undo</ActionButton>}
      </div>
      {children}
      <ErrorNotice message={error} />
      {change.canUndo && detail?.undoRefusal && <Notice tone="amber">{detail.undoRefusal}</Notice>}
      {change.files.length === 0 && (
        <p className="border-t px-3 py-2 text-[13px] text-muted">The files were already back as they had been.</p>
      )}
      {change.files.map((file, index) => {
        const diff = detail?.files[index];
        return (
          <div key={file.path} className="border-t">
            <div className="flex px-3 py-2">
              <FileChange file={file}>
                {diff?.before && !diff.isMasked && <CopyButton text={diff.before} />}
                {file.kind !== "create" && (
                  <SaveFile changeId={change.id} position={index} fetchFile={actions.earlierFile} />
                )}
              </FileChange>
            </div>
            {diff && (
              <div className="border-t">
                <LazyDiff label={file.path} before={diff.before} after={diff.after} />
              </div>
            )}
          </div>
        );
      })}
    </article>
  );
}

/** The way to get a text back when a later edit rules out Undo. */
function CopyButton({ text }: { text: string }): ReactNode {
  const [label, setLabel] = useState("Copy the old text");
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setLabel("Copied"),
      () => setLabel("The browser refused: select the text instead"),
    );
  return (
    <button type="button" className="link text-xs" onClick={copy}>
      {label}
    </button>
  );
}
