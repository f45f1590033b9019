import type { Metadata } from "next";
import type { ReactNode } from "react";
import { answerAction, previewAction, reopenAction, undoAction } from "@/app/actions/decide";
import {
  cancelRewriteAction,
  describeRewriteAction,
  readRewriteAction,
  startRewriteAction,
} from "@/app/actions/drafts";
import { orNotFound } from "@/app/or-not-found";
import { DecideScreen } from "@/components/decide/decide-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { decideView } from "@/lib/audit/views/decide";

export const metadata: Metadata = { title: "Decide" };

export default async function DecisionPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const view = orNotFound(() => decideView(servedWorkspace(), Number(id)));
  return (
    <DecideScreen
      key={id}
      view={view}
      actions={{
        preview: previewAction,
        answer: answerAction,
        undo: undoAction,
        reopen: reopenAction,
        describeRewrite: describeRewriteAction,
        startRewrite: startRewriteAction,
        readRewrite: readRewriteAction,
        cancelRewrite: cancelRewriteAction,
      }}
    />
  );
}
