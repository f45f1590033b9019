import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { HistoryScreen } from "@/components/history/history-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { historyView } from "@/lib/audit/views/history";
import {
  changeDetailAction,
  earlierFileAction,
  finishAction,
  reopenAction,
  rollBackAction,
  undoAction,
} from "../actions/decide";

export const metadata: Metadata = { title: "History" };

const querySchema = z.object({ audit: z.coerce.number().int().optional().catch(undefined) });

export default async function HistoryPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { audit } = querySchema.parse(await searchParams);
  const actions = {
    undo: undoAction,
    reopen: reopenAction,
    finish: finishAction,
    rollBack: rollBackAction,
    detail: changeDetailAction,
    earlierFile: earlierFileAction,
  };
  return <HistoryScreen view={historyView(servedWorkspace(), audit)} actions={actions} />;
}
