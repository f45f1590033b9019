import path from "node:path";
import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/client";
import { changeFiles, changes } from "@/db/schema/changes";
import { diffStep, digestSteps, planSteps } from "@/lib/apply/plan";
import { applyStandalone } from "@/lib/apply/standalone";
import { storedSteps } from "@/lib/apply/store";
import type { JsonChange } from "@/lib/documents/json-change";
import { hasHook, installChanges, type Launcher, uninstallChanges } from "@/lib/hosts/claude-code/editor/hook-settings";
import { editSettings } from "@/lib/hosts/claude-code/editor/settings-edit";
import { describeProblem, type Problem, refusal, StocktakeError } from "@/lib/model/base/errors";
import { parseJson } from "@/lib/model/base/json";
import { applyReplacements, type Overlay } from "@/lib/model/changes/edit";
import { HOOK_NAMES, type HookName, type HookRequest } from "@/lib/model/changes/hook";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { Workspace } from "../context";
import { rescan } from "../rescan";

export type { HookName };
export type HookDirection = HookRequest["direction"];

/** A preview needs the database only to put a file back exactly as it was. */
export type HookWorkspace = Pick<Workspace, "environment" | "scanner"> & { db?: Db };

export interface HookPreview {
  path: string;
  /** Empty where there is no file. The two are equal if there is nothing to do. */
  before: string;
  after: string;
  digest: string;
  /** Whether the settings hold the hook now. */
  isInstalled: boolean;
  warnings: string[];
}

interface Settings {
  path: string;
  /** Null if there is no file. */
  text: string | null;
  value: Record<string, unknown>;
}

/** Throws "refused" for settings that cannot be read, as does a preview. */
export function findInstalledHooks(workspace: HookWorkspace): HookName[] {
  const { disk, target } = workspace.scanner.context();
  const { value } = readSettings(path.join(target.userRoot, "settings.json"), disk);
  return HOOK_NAMES.filter((hook) => hasHook(value, hook));
}

export function previewHook(workspace: HookWorkspace, hook: HookName, direction: HookDirection): HookPreview {
  const { settings, overlay } = plan(workspace, hook, direction);
  const before = settings.text ?? "";
  return {
    path: settings.path,
    before,
    after: overlay.size === 0 ? before : (overlay.get(settings.path) ?? ""),
    digest: digestSteps(planSteps(overlay)),
    isInstalled: hasHook(settings.value, hook),
    warnings: direction === "install" ? warningsOn(settings, chooseLauncher(workspace.environment)) : [],
  };
}

/** Writes what the preview with this digest showed. Returns the change's id, or null if there was nothing to do. */
export function applyHook(
  workspace: Workspace,
  hook: HookName,
  direction: HookDirection,
  digest: string,
): number | null {
  const { settings, overlay } = plan(workspace, hook, direction);
  if (overlay.size === 0) return null;
  if (digestSteps(planSteps(overlay)) !== digest)
    throw new StocktakeError("stale", `${settings.path} has changed since the preview. Look at the change again.`);
  const id = applyStandalone(workspace.db, { title: writeTitle(hook, direction), overlay, now: workspace.now() });
  rescan(workspace);
  return id;
}

function plan(
  workspace: HookWorkspace,
  hook: HookName,
  direction: HookDirection,
): { settings: Settings; overlay: Overlay } {
  const { disk, target } = workspace.scanner.context();
  const settings = readSettings(path.join(target.userRoot, "settings.json"), disk);
  const wanted =
    direction === "install"
      ? installChanges(settings.value, hook, chooseLauncher(workspace.environment))
      : uninstallChanges(settings.value, hook);
  if (wanted.length === 0) return { settings, overlay: new Map() };
  const restored = direction === "uninstall" && workspace.db ? beforeInstall(workspace.db, hook, settings) : null;
  return { settings, overlay: restored ?? new Map([[settings.path, edited(settings, wanted, disk)]]) };
}

function edited(settings: Settings, wanted: readonly JsonChange[], disk: Disk): string {
  const edits = editSettings(settings.path, wanted, disk);
  const replacements = edits.filter((edit) => edit.kind === "replace");
  return edits.find((edit) => edit.kind === "create")?.text ?? applyReplacements(settings.text ?? "", replacements);
}

/**
 * The file as the install found it, if nothing has changed since. The text alone cannot tell whether there was an
 * empty `hooks` before, or no file at all.
 */
function beforeInstall(db: Db, hook: HookName, settings: Settings): Overlay | null {
  const install = db
    .select({ id: changes.id })
    .from(changes)
    .innerJoin(changeFiles, eq(changeFiles.changeId, changes.id))
    .where(and(eq(changes.title, writeTitle(hook, "install")), eq(changeFiles.path, settings.path)))
    .orderBy(desc(changes.id))
    .get();
  const [step] = install ? storedSteps(db, install.id) : [];
  if (!step) return null;
  const { kind, before, after } = diffStep(step);
  // An install may only have updated a hook that was there.
  if (after !== settings.text || hasHook(JSON.parse(before.trim() || "{}"), hook)) return null;
  // By its real path, since removing a link would leave the file behind it.
  return new Map([kind === "create" ? [step.realPath, null] : [step.path, before]]);
}

function readSettings(file: string, disk: Disk): Settings {
  const read = disk.read(file, LIMITS.settingsBytes);
  if (!read.ok) {
    if (read.reason === "missing") return { path: file, text: null, value: {} };
    throw refuseSettings({ path: file, line: null, message: read.message });
  }
  if (read.encoding !== "utf-8")
    throw refuseSettings({ path: file, line: null, message: "It is not UTF-8. Convert it." });
  const parsed = parseJson({ path: file, text: read.text.trim() === "" ? "{}" : read.text }, z.looseObject({}));
  if (!parsed.ok) throw refuseSettings({ ...parsed.problem, message: `${parsed.problem.message} Correct it.` });
  return { path: file, text: read.text, value: parsed.value };
}

function refuseSettings(problem: Problem): StocktakeError {
  return refusal(`${describeProblem(problem)}\nThe settings were left as they are.`);
}

function chooseLauncher({ variables }: Environment): Launcher {
  const { AGENT_STOCKTAKE_NODE: node, AGENT_STOCKTAKE_BIN: script } = variables;
  if (node && script) return { node, script };
  throw refusal("The command's own path is unknown. Run `agent-stocktake hook install` instead.");
}

function warningsOn(settings: Settings, launcher: Launcher): string[] {
  const warnings: string[] = [];
  if (settings.value.disableAllHooks === true)
    warnings.push("These settings have disableAllHooks on, so the hook will not run until that is removed.");
  if (launcher.script.split(/[\\/]/).includes("_npx"))
    warnings.push("This copy lives in npx's cache, which npm may clear. Install the package, then the hook again.");
  return warnings;
}

function writeTitle(hook: HookName, direction: HookDirection): string {
  return `${direction === "install" ? "Install" : "Uninstall"} the ${hook} hook`;
}
