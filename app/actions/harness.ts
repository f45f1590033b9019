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
import type { SettingsChangeView } from "@/lib/model/views/overview";
import { perform, performAndRefresh } from "./perform";

export async function previewUsageHookAction(): Promise<Result<SettingsChangeView>> {
  return perform(z.null(), null, (workspace) => previewHook(workspace, "usage", "install"));
}

export async function installUsageHookAction(digest: string): Promise<Result> {
  return performAndRefresh(z.string(), digest, (workspace, shown) => applyHook(workspace, "usage", "install", shown));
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
