import { displayPath } from "@/lib/model/base/paths";
import type { Workspace } from "../context";

export function shownPath(workspace: Workspace, path: string): string {
  return displayPath(path, workspace.environment.home);
}
