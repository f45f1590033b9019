import { claudeCode } from "@/lib/hosts/claude-code/host";
import { isStocktakeError } from "@/lib/model/base/errors";
import type { Workspace } from "../context";
import { previewHook } from "./hooks";

export function lacksUsageHook(workspace: Workspace): boolean {
  const { target, agents } = workspace.scan;
  // The hook writes to the user's own log, which says nothing about some other folder.
  const readsUserLog =
    target.kind !== "plain" &&
    !workspace.options.usageLogs &&
    target.userRoot === claudeCode.findUserRoot(workspace.environment);
  if (!readsUserLog || !agents.some(({ host }) => host === claudeCode.id)) return false;
  try {
    return !previewHook(workspace, "usage", "install").isInstalled;
  } catch (error) {
    // Settings that do not parse are named among the scan's problems.
    if (isStocktakeError(error)) return false;
    throw error;
  }
}
