"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { LazyDiff } from "@/components/ui/lazy-diff";
import { Modal } from "@/components/ui/modal";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Result, ServerAction } from "@/lib/model/base/result";
import type { SettingsChangeView } from "@/lib/model/views/overview";

export interface HookActions {
  previewHook(): Promise<Result<SettingsChangeView>>;
  installHook: ServerAction<string>;
}

export function HookOffer({ actions }: { actions: HookActions }): ReactNode {
  const [change, setChange] = useState<SettingsChangeView | null>(null);
  const { run, error } = useAction();
  return (
    <>
      <Button onClick={() => run(actions.previewHook, setChange)}>Log every launch from now on…</Button>
      {!change && <ErrorNotice message={error} />}
      {change && (
        <Modal title="Install the usage hook" isOpen onClose={() => setChange(null)}>
          <div className="space-y-4">
            <p className="text-muted">
              Claude Code deletes old transcripts. This hook appends each launch's agent, time and project to a log on
              this machine. History can undo it.
            </p>
            <div className="panel overflow-hidden">
              <p className="border-b px-3 py-2 font-mono text-xs">{change.path}</p>
              <LazyDiff label="Settings" before={change.before} after={change.after} />
            </div>
            {change.warnings.map((warning) => (
              <Notice key={warning} tone="amber">
                {warning}
              </Notice>
            ))}
            <ErrorNotice message={error} />
            <Button
              look="primary"
              onClick={() =>
                run(
                  () => actions.installHook(change.digest),
                  () => setChange(null),
                )
              }
            >
              Write this change
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
