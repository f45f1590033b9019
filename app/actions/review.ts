"use server";

import { redirect } from "next/navigation";
import { dismissCandidate, recordSplit } from "@/lib/audit/dismissals";

import { saveProgress, saveVerdict } from "@/lib/audit/review/save";
import { servedWorkspace } from "@/lib/audit/served";
import type { Result } from "@/lib/model/base/result";
import { type Split, splitSchema } from "@/lib/model/reviews/audit";
import { type ReviewUpdate, reviewUpdateSchema } from "@/lib/model/reviews/review";
import { type Dismissal, dismissalSchema } from "@/lib/model/reviews/review-view";
import { nextWorkPath } from "../paths";
import { perform, performAndRefresh } from "./perform";

export async function saveProgressAction(update: ReviewUpdate): Promise<Result<number>> {
  return perform(reviewUpdateSchema, update, saveProgress);
}

export async function saveVerdictAction(update: ReviewUpdate): Promise<Result> {
  const result = await performAndRefresh(reviewUpdateSchema, update, saveVerdict);
  return result.ok ? redirect(nextWorkPath(servedWorkspace(), update.agentId)) : result;
}

export async function dismissAction(dismissal: Dismissal): Promise<Result<void>> {
  return perform(dismissalSchema, dismissal, dismissCandidate);
}

export async function recordSplitAction(split: Split): Promise<Result> {
  return performAndRefresh(splitSchema, split, recordSplit);
}
