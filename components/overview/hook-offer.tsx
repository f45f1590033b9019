"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { LazyDiff } from "@/components/ui/lazy-diff";
import { Modal } from "@/components/ui/modal";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import type { HookName, HookRequest } from "@/lib/model/changes/hook";
import type { SettingsChangeView } from "@/lib/model/views/overview";

export interface HookActions {
  previewHook: ServerAction<HookRequest, SettingsChangeView>;
  applyHook: ServerAction<HookRequest & { digest: string }>;
}

const JOBS: Record<HookName, string> = {
  usage: "It logs every launch of an agent.",
  lint: "It checks each definition that Claude Code edits.",
};

export function HookOffer({ actions }: { actions: HookActions }): ReactNode {
  return (
    <HookChange
      request={{ hook: "usage", direction: "install" }}
      label="Log every launch from now on…"
      actions={actions}
    >
      Claude Code deletes old transcripts. This hook appends each launch's agent, time and project to a log on this
      machine. You can remove it here at any time.
    </HookChange>
  );
}

export function InstalledHooks({ hooks, actions }: { hooks: readonly HookName[]; actions: HookActions }): ReactNode {
  return hooks.map((hook) => (
    <div key={hook} className="flex flex-wrap items-center gap-x-3 gap-y-2 text-[13px]">
      <p className="min-w-0 flex-1">
        The {hook} hook is installed. <span className="text-muted">{JOBS[hook]}</span>
      </p>
      <HookChange request={{ hook, direction: "uninstall" }} label={`Remove the ${hook} hook…`} actions={actions}>
        Only this hook is taken out, and the rest of the settings stay as they are.
        {hook === "usage" && " The log that it has written is kept."}
      </HookChange>
    </div>
  ));
}

interface HookChangeProps {
  request: HookRequest;
  label: string;
  actions: HookActions;
  /** What the change means, above its diff. */
  children: ReactNode;
}

function HookChange({ request, label, actions, children }: HookChangeProps): ReactNode {
  const [change, setChange] = useState<SettingsChangeView | null>(null);
  const { run, error } = useAction();
  const title = `${request.direction === "install" ? "Install" : "Remove"} the ${request.hook} hook`;
  const close = (): void => setChange(null);
  return (
    <>
      <Button onClick={() => run(() => actions.previewHook(request), setChange)}>{label}</Button>
      {!change && <ErrorNotice message={error} />}
      {change && (
        <Modal title={title} isOpen onClose={close}>
          <div className="space-y-4">
            <p className="text-muted">{children}</p>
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
              onClick={() => run(() => actions.applyHook({ ...request, digest: change.digest }), close)}
            >
              Write this change
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
