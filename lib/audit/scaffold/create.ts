import { applyStandalone } from "@/lib/apply/standalone";
import type { CreatedAgent, NewAgentPreview, NewAgentRequest } from "@/lib/model/agents/scaffold";
import { refusal } from "@/lib/model/base/errors";
import type { Workspace } from "../context";

import { previewNewAgent } from "./preview";

/** Throws "refused" with the preview's refusal. Only the command may pass `force`. */
export function createAgent(
  workspace: Workspace,
  request: NewAgentRequest,
  { force = false }: { force?: boolean } = {},
): CreatedAgent {
  // An agent of this name may have come since the last scan. Not `rescan`, which can write a ledger: MCP calls this.
  workspace.scan = workspace.scanner.scan();
  const preview = accepted(previewNewAgent(workspace, request, { force }));
  const existing = workspace.scanner.context().disk.read(preview.path);
  if (existing.ok && existing.text === preview.text) return { ...preview, changeId: null, replaced: false };

  const replaced = existing.ok || existing.reason !== "missing";
  const changeId = applyStandalone(workspace.db, {
    title: `${replaced ? "Replace" : "Create"} the agent ${request.name}`,
    overlay: new Map([[preview.path, preview.text]]),
    now: workspace.now(),
    mustBeNew: !force,
  });
  workspace.scan = workspace.scanner.scan();
  return { ...preview, changeId, replaced };
}

export function accepted(preview: NewAgentPreview): NewAgentPreview & { path: string } {
  if (preview.refusal === null && preview.path !== null) return { ...preview, path: preview.path };
  throw refusal(preview.refusal ?? "The name is not valid.");
}
