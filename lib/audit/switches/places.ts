import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { isStocktakeError } from "@/lib/model/base/errors";
import type { PluginSetting } from "@/lib/model/scanning/host-switches";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import type { StoredSwitch } from "./records";
import { findLoading, findPackage, findSwitches, listSubjects } from "./subjects";
import type { UseRecords } from "./use";

/** The project whose own settings a plugin was switched off in. Null where it was in the user's. */
export function findOffProject({ scan }: Workspace, { settings }: StoredSwitch, records: UseRecords): string | null {
  const file = settings.find(({ now }) => !now)?.path;
  if (!file || isInside(file, scan.target.userRoot)) return null;
  const around = [...records.projects, scan.target.path].filter((project) => isInside(file, project));
  return around.toSorted((a, b) => b.length - a.length)[0] ?? path.dirname(file);
}

/** Where a switch leaves its plugin or agent today, such as "Only in ~/blog". */
export function describePlace(
  workspace: Workspace,
  stored: StoredSwitch,
  inForce: readonly StoredSwitch[],
  records: UseRecords,
): { place: string; staysOnHere: boolean } {
  const off = findOffProject(workspace, stored, records);
  const kept = listStillKept(workspace, stored, inForce);
  const isHere = (project: string): boolean => isInside(workspace.scan.target.path, project);
  const show = (project: string): string => shownPath(workspace, project);
  const isMeantOff = off === null ? !kept.some(isHere) : isHere(off);
  const loading = findLoading(workspace.scan, listSubjects(workspace), stored);
  const within = off ? show(off) : findPackage(workspace, stored.subject);
  return {
    place: within ? `Off in ${within}` : kept.length > 0 ? `Only in ${kept.map(show).join(", ")}` : "Off",
    staysOnHere: isMeantOff && loading !== undefined && (loading.plugin !== null || loading.isKeptOnHere),
  };
}

/** A project may have turned the plugin off since, by a switch or by hand. */
function listStillKept({ scanner }: Workspace, stored: StoredSwitch, inForce: readonly StoredSwitch[]): string[] {
  const { kind, host, subject, settings, projects } = stored;
  if (kind !== "plugin-only") return projects;
  const later = inForce.filter((each) => each.subject === subject && each.changeId > stored.changeId);
  const standing = readStanding();
  const lost: PluginSetting[] = [
    ...settings.filter((setting) => standing && !standing.includes(setting.path)),
    ...later.flatMap((each) => each.settings).filter(({ now }) => !now),
  ];
  return projects.filter((project) => !lost.some((setting) => isInside(setting.path, project)));

  function readStanding(): string[] | undefined {
    try {
      return findSwitches(host)
        ?.plugins?.turnOn(subject, settings, scanner.context())
        .map((edit) => edit.path);
    } catch (error) {
      // Settings that do not parse tell nothing, and the way back says so.
      if (isStocktakeError(error)) return undefined;
      throw error;
    }
  }
}
