"use server";

import { z } from "zod";
import { cancelDrafting, startDrafting } from "@/lib/audit/drafts/job";
import { describeSending } from "@/lib/audit/drafts/sending";
import type { Result } from "@/lib/model/base/result";
import { type DraftRequest, draftRequestSchema, type Sending } from "@/lib/model/reviews/model-draft";
import { perform, performAndRefresh } from "./perform";

export async function describeSendingAction(request: DraftRequest): Promise<Result<Sending>> {
  return perform(draftRequestSchema, request, describeSending);
}

export async function startDraftingAction(request: DraftRequest): Promise<Result> {
  return performAndRefresh(draftRequestSchema, request, startDrafting);
}

export async function cancelDraftingAction(): Promise<Result> {
  return performAndRefresh(z.null(), null, cancelDrafting);
}
