import type { Workspace } from "@/lib/audit/context";
import { createScanner } from "@/lib/scan/scanner";
import { currentEnvironment } from "./environment";

/** As much of a workspace as a dry run needs. It opens no database. */
export function readOnlyWorkspace(): Pick<Workspace, "options" | "environment" | "scanner"> {
  const options = { dir: null };
  const environment = currentEnvironment();
  return { options, environment, scanner: createScanner(options, environment) };
}

/** Imports the database only here, so that a dry run works without SQLite. */
export async function withWorkspace(dataDir: string | undefined, work: (workspace: Workspace) => void): Promise<void> {
  const { openWorkspace } = await import("@/lib/audit/workspace");
  const workspace = openWorkspace({ dir: null, dataDir }, currentEnvironment());
  try {
    work(workspace);
  } finally {
    workspace.close();
  }
}
