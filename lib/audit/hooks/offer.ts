import { claudeCode } from "@/lib/hosts/claude-code/host";
import { isStocktakeError } from "@/lib/model/base/errors";
import type { HookName } from "@/lib/model/changes/hook";
import type { Workspace } from "../context";
import { findInstalledHooks } from "./hooks";

export function lacksUsageHook(workspace: Workspace): boolean {
  const { target, agents } = workspace.scan;
  // The hook writes to the user's own log, which says nothing about some other folder.
  const readsUserLog =
    target.kind !== "plain" &&
    !workspace.options.usageLogs &&
    target.userRoot === claudeCode.findUserRoot(workspace.environment);
  if (!readsUserLog || !agents.some(({ host }) => host === claudeCode.id)) return false;
  return tryToFind(workspace)?.includes("usage") === false;
}

export function listInstalledHooks(workspace: Workspace): HookName[] {
  return tryToFind(workspace) ?? [];
}

/** Null for settings that do not parse, which are named among the scan's problems. */
function tryToFind(workspace: Workspace): HookName[] | null {
  try {
    return findInstalledHooks(workspace);
  } catch (error) {
    if (isStocktakeError(error)) return null;
    throw error;
  }
}
