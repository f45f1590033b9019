"use server";

import { z } from "zod";
import { answerDecision, reopenDecision } from "@/lib/audit/decide/answer";
import { changeDetail, readEarlierFile } from "@/lib/audit/decide/history";
import { previewDecision } from "@/lib/audit/decide/preview";
import { finishChange, rollBackChange, undoChange } from "@/lib/audit/decide/recovery";
import type { Result } from "@/lib/model/base/result";
import type { ChangeDetail, EarlierFile, EarlierFileRequest } from "@/lib/model/changes/change";
import {
  type DecisionAnswer,
  type Draft,
  decisionAnswerSchema,
  draftSchema,
  type Preview,
} from "@/lib/model/changes/decision";
import { perform, performAndRefresh } from "./perform";

const idSchema = z.number().int();
const previewSchema = z.object({ reviewId: idSchema, draft: draftSchema });

export async function previewAction(request: { reviewId: number; draft: Draft }): Promise<Result<Preview>> {
  return perform(previewSchema, request, (workspace, { reviewId, draft }) =>
    previewDecision(workspace, reviewId, draft),
  );
}

export async function answerAction(answer: DecisionAnswer): Promise<Result> {
  return performAndRefresh(decisionAnswerSchema, answer, answerDecision);
}

export async function reopenAction(reviewId: number): Promise<Result> {
  return performAndRefresh(idSchema, reviewId, reopenDecision);
}

export async function undoAction(changeId: number): Promise<Result> {
  return performAndRefresh(idSchema, changeId, undoChange);
}

export async function finishAction(changeId: number): Promise<Result> {
  return performAndRefresh(idSchema, changeId, finishChange);
}

export async function rollBackAction(changeId: number): Promise<Result> {
  return performAndRefresh(idSchema, changeId, rollBackChange);
}

export async function earlierFileAction(request: EarlierFileRequest): Promise<Result<EarlierFile>> {
  return perform(z.object({ changeId: idSchema, position: idSchema }), request, readEarlierFile);
}

export async function changeDetailAction(changeId: number): Promise<Result<ChangeDetail>> {
  return perform(idSchema, changeId, changeDetail);
}
