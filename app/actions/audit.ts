"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { closeAudit, startAudit } from "@/lib/audit/audits";
import { rescan } from "@/lib/audit/rescan";
import { orderQueue } from "@/lib/audit/review/order";

import { served, servedWorkspace } from "@/lib/audit/served";
import type { Result } from "@/lib/model/base/result";
import { type AuditRequest, auditRequestSchema, QUEUE_ORDERS, type QueueOrder } from "@/lib/model/reviews/audit";
import { nextWorkPath } from "../paths";
import { performAndRefresh } from "./perform";

export async function rescanAction(): Promise<Result> {
  return performAndRefresh(z.null(), null, (workspace) => {
    rescan(workspace);
    void served().catchUp();
  });
}

export async function startAuditAction(request: AuditRequest): Promise<Result> {
  const result = await performAndRefresh(auditRequestSchema, request, startAudit);
  return result.ok ? redirect(nextWorkPath(servedWorkspace())) : result;
}

export async function orderQueueAction(order: QueueOrder): Promise<Result> {
  const result = await performAndRefresh(z.enum(QUEUE_ORDERS), order, orderQueue);
  return result.ok ? redirect(nextWorkPath(servedWorkspace())) : result;
}

export async function closeAuditAction(): Promise<Result> {
  return performAndRefresh(z.null(), null, closeAudit);
}

export async function openDemoAction(): Promise<Result> {
  return performAndRefresh(z.null(), null, served().openDemo);
}
