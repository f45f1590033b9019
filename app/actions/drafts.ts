"use server";

import { z } from "zod";
import { cancelDrafting, dismissDrafting, startDrafting } from "@/lib/audit/drafts/job";
import { cancelRewrite, describeRewrite, readRewrite, startRewrite } from "@/lib/audit/drafts/rewrite";
import { describeSending } from "@/lib/audit/drafts/sending";
import type { Result } from "@/lib/model/base/result";
import {
  type RewriteRequest,
  type RewriteStatus,
  type RewriteTarget,
  rewriteRequestSchema,
  rewriteTargetSchema,
} from "@/lib/model/changes/rewrite";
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

export async function dismissDraftingAction(): Promise<Result> {
  return performAndRefresh(z.null(), null, dismissDrafting);
}

export async function describeRewriteAction(request: RewriteRequest): Promise<Result<Sending>> {
  return perform(rewriteRequestSchema, request, describeRewrite);
}

export async function startRewriteAction(request: RewriteRequest): Promise<Result<void>> {
  return perform(rewriteRequestSchema, request, startRewrite);
}

export async function readRewriteAction(target: RewriteTarget): Promise<Result<RewriteStatus>> {
  return perform(rewriteTargetSchema, target, readRewrite);
}

export async function cancelRewriteAction(): Promise<Result<void>> {
  return perform(z.null(), null, cancelRewrite);
}
