import type { Scan } from "@/lib/model/scan";
import type { Workspace } from "./context";

export function rescan(workspace: Workspace): Scan {
  workspace.scan = workspace.scanner.scan();
  return workspace.scan;
}
