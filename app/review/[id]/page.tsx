import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { orderQueueAction } from "@/app/actions/audit";
import {
  cancelDraftingAction,
  describeSendingAction,
  dismissDraftingAction,
  startDraftingAction,
} from "@/app/actions/drafts";
import { dismissAction, saveProgressAction, saveVerdictAction } from "@/app/actions/review";
import { orNotFound } from "@/app/or-not-found";
import { ReviewScreen } from "@/components/review/review-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { reviewView } from "@/lib/audit/views/review";
import { QUESTION_IDS } from "@/lib/model/reviews/questions";

export const metadata: Metadata = { title: "Review" };

const querySchema = z.object({ question: z.enum(QUESTION_IDS).optional().catch(undefined) });

interface ReviewPageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

export default async function ReviewPage({ params, searchParams }: ReviewPageProps): Promise<ReactNode> {
  const { id } = await params;
  const { question } = querySchema.parse(await searchParams);
  const view = orNotFound(() => reviewView(servedWorkspace(), id));
  const actions = {
    saveProgress: saveProgressAction,
    saveVerdict: saveVerdictAction,
    orderQueue: orderQueueAction,
    dismiss: dismissAction,
    describeSending: describeSendingAction,
    startDrafting: startDraftingAction,
    cancelDrafting: cancelDraftingAction,
    dismissDrafting: dismissDraftingAction,
  };
  return <ReviewScreen key={id} view={view} actions={actions} startAt={question} />;
}
