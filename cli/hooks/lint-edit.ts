import path from "node:path";
import type { Environment } from "@/lib/model/scanning/disk";
import { createDisk } from "@/lib/scan/disk";
import { layoutsAround, OPENCODE_CONFIG } from "@/lib/scan/lint-layouts";
import { stringAt } from "./event";

const AGENT_FOLDERS = new Set(["agents", "agent", "modes", "mode"]);

/** What to tell the model about the file that it just wrote, or null if nothing blocks. */
export async function lintEdit(event: unknown, hookEnvironment: Environment): Promise<string | null> {
  const edited = stringAt(event, "tool_input", "file_path");
  if (edited === null) return null;
  const environment = { ...hookEnvironment, cwd: stringAt(event, "cwd") ?? hookEnvironment.cwd };
  const file = path.resolve(environment.cwd, edited);
  if (!mayBeDefinition(file, environment)) return null;
  // Most edits end above, without loading the hosts and their rules.
  const { blockingReport } = await import("./blocking-report");
  return blockingReport(file, environment);
}

function mayBeDefinition(file: string, environment: Environment): boolean {
  if (file.endsWith(".agent") || OPENCODE_CONFIG.test(path.basename(file))) return true;
  if (!file.endsWith(".md")) return false;
  const disk = createDisk();
  const read = disk.read(file);
  if (!read.ok) return false;

  const layouts = layoutsAround(file, environment, disk);
  // Documentation has folders called `agents` too, but its pages have a title where a definition has a name.
  if (/^name:/m.test(read.text)) return layouts.length > 0;
  return layouts.some((layout) => layout.isCertain) && file.split(path.sep).some((part) => AGENT_FOLDERS.has(part));
}
