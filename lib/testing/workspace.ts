import { onTestFinished } from "vitest";
import { openWorkspace } from "@/lib/audit/workspace";

/** A workspace on a sandbox, with a real database, closed when the test ends. */
export function workspaceOf(box, options = {}) {
  const workspace = openWorkspace({ dir: null, ...options }, box.environment);
  onTestFinished(() => workspace.close());
  return workspace;
}
