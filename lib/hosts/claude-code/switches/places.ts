import path from "node:path";
import type { ScanContext } from "@/lib/model/scanning/host";

export function locateUserSettings({ target }: ScanContext): string {
  return path.join(target.userRoot, "settings.json");
}

export function locateInProject(project: string, ...parts: string[]): string {
  return path.join(project, ".claude", ...parts);
}

/** The user's own settings for a project, which are not committed. */
export function locateLocalSettings(project: string): string {
  return locateInProject(project, "settings.local.json");
}
