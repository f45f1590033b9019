import path from "node:path";
import type { Environment } from "@/lib/model/scanning/disk";
import { stringAt } from "./event";

/** What any host writes definitions in. Most edits are to other files, and end without loading the hosts. */
export const DEFINITION_FORMATS = /\.(md|jsonc?|toml|agent)$/;

/** What to tell the model about the file that it just wrote, or null if nothing blocks. */
export async function lintEdit(event: unknown, hookEnvironment: Environment): Promise<string | null> {
  const edited = stringAt(event, "tool_input", "file_path");
  if (edited === null) return null;
  const environment = { ...hookEnvironment, cwd: stringAt(event, "cwd") ?? hookEnvironment.cwd };
  const file = path.resolve(environment.cwd, edited);
  if (!DEFINITION_FORMATS.test(file)) return null;
  const { blockingReport } = await import("./blocking-report");
  return blockingReport(file, environment);
}
