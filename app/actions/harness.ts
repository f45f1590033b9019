"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { z } from "zod";
import { applyHook, previewHook } from "@/lib/audit/hooks/hooks";
import { rescan } from "@/lib/audit/rescan";
import { createAgent } from "@/lib/audit/scaffold/create";
import { previewNewAgent } from "@/lib/audit/scaffold/preview";
import { servedWorkspace } from "@/lib/audit/served";
import { type NewAgentPreview, type NewAgentRequest, newAgentSchema } from "@/lib/model/agents/scaffold";
import type { Result } from "@/lib/model/base/result";
import { type HookRequest, hookRequestSchema } from "@/lib/model/changes/hook";
import type { SettingsChangeView } from "@/lib/model/views/overview";
import { perform, performAndRefresh } from "./perform";

export async function previewHookAction(request: HookRequest): Promise<Result<SettingsChangeView>> {
  return perform(hookRequestSchema, request, (workspace, { hook, direction }) =>
    previewHook(workspace, hook, direction),
  );
}

export async function applyHookAction(request: HookRequest & { digest: string }): Promise<Result> {
  return performAndRefresh(
    hookRequestSchema.extend({ digest: z.string() }),
    request,
    (workspace, { hook, direction, digest }) => applyHook(workspace, hook, direction, digest),
  );
}

export async function previewNewAgentAction(request: NewAgentRequest): Promise<Result<NewAgentPreview>> {
  return perform(newAgentSchema, request, previewNewAgent);
}

export async function createAgentAction(request: NewAgentRequest): Promise<Result> {
  const result = await perform(newAgentSchema, request, createAgent);
  if (!result.ok) return result;
  refresh();
  const created = rescan(servedWorkspace()).agents.find(({ path }) => path === result.value.path);
  // It can land outside the audited folder; History then has its receipt.
  redirect(created ? `/agents/${created.id}` : "/history");
}
