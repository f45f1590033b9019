"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { ActionButton } from "@/components/ui/action-button";
import type { Result } from "@/lib/model/base/result";
import type { ElsewhereView } from "@/lib/model/views/projects";

interface ElsewhereProps {
  view: ElsewhereView;
  leaveDemo(): Promise<Result>;
  goBack(): Promise<Result>;
}

/** The way back, while the screens show something other than the place where the command was started. */
export function Elsewhere({ view: { isDemo, opened }, leaveDemo, goBack }: ElsewhereProps): ReactNode {
  // The address stays the same when another project is opened, so the router would leave the page scrolled.
  const shown = useRef(opened?.project);
  useEffect(() => {
    if (shown.current !== opened?.project) window.scrollTo(0, 0);
    shown.current = opened?.project;
  }, [opened?.project]);

  if (!isDemo && !opened) return null;
  return (
    <aside
      aria-label="Where you are"
      className="flex shrink-0 flex-wrap items-center gap-x-2 border-b bg-sunken py-0.5 pr-3 pl-6 text-[13px] text-muted"
    >
      <p className="min-w-0 flex-1 basis-64">
        {isDemo && "This is made-up data in a temporary folder, so try anything. "}
        {opened && `You have opened ${opened.project}.`}
      </p>
      {opened && (
        <ActionButton look="quiet" action={goBack}>
          Back to {opened.from}
        </ActionButton>
      )}
      {isDemo && (
        <ActionButton look="quiet" action={leaveDemo}>
          Leave the demo and open my own set-up
        </ActionButton>
      )}
    </aside>
  );
}
