import type { Command } from "commander";
import { z } from "zod";
import {
  applyHook,
  type HookDirection,
  type HookName,
  type HookPreview,
  type HookWorkspace,
  previewHook,
} from "@/lib/audit/hooks/hooks";
import { paintFor } from "../colour";
import { readOnlyWorkspace, withWorkspace } from "../dry-run";
import { parseFlags } from "../flags";
import { unifiedDiff } from "../hooks/diff";
import { print, warn } from "../terminal";

const hookFlags = z.object({ dryRun: z.boolean().optional(), dataDir: z.string().min(1).optional() });

export async function run(hook: HookName, flags: unknown, command: Command): Promise<void> {
  const { dryRun, dataDir } = parseFlags(hookFlags, flags);
  const direction: HookDirection = command.name() === "install" ? "install" : "uninstall";
  const readOnly = readOnlyWorkspace();
  const first = previewHook(readOnly, hook, direction);
  for (const warning of first.warnings) warn(warning);

  if (first.before === first.after) {
    print(`The ${hook} hook is ${first.isInstalled ? "already" : "not"} installed in ${first.path}.`);
  } else if (dryRun && direction === "install") {
    show(first, readOnly);
  } else {
    // An uninstall looks up in the journal what the file was like before.
    await withWorkspace(dataDir, (workspace) => {
      const preview = previewHook(workspace, hook, direction);
      show(preview, workspace);
      if (dryRun) return;
      applyHook(workspace, hook, direction, preview.digest);
      print(`The ${hook} hook is ${direction}ed. This takes effect in new Claude Code sessions.`);
    });
  }
  if (dryRun) warn("Dry run: nothing was written.");
}

function show(preview: HookPreview, { environment }: HookWorkspace): void {
  process.stdout.write(`${unifiedDiff(preview, paintFor(process.stdout, environment))}\n`);
}
