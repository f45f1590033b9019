import path from "node:path";
import { DEFAULT_HOST, HOSTS, PLACES } from "@/lib/hosts/hosts";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import { listSharedMarks, toDotName } from "@/lib/model/scanning/host-profile";
import type { ScanOptions, Target } from "@/lib/model/scanning/scan";
import { isHostsFolder, isTelling } from "./nested/find";
import { findUserRoot, listFilesOf } from "./target";

const MARKS = new Set(PLACES.flatMap(listSharedMarks));

/** A folder with `agents/`, where nothing says whose it is, belongs to the one host that was asked for. */
export function giveToChosenHost(target: Target, { hosts }: ScanOptions, environment: Environment, disk: Disk): Target {
  const host = HOSTS.find(({ id }) => hosts?.every((each) => each === id));
  if (target.kind !== "config-root" || !host?.places.userFolder) return target;
  const userRoot = findUserRoot(environment);
  const isDefaults =
    toDotName(path.basename(target.path)) === DEFAULT_HOST.places.projectFolder ||
    disk.realPath(target.path) === disk.realPath(userRoot);
  if (isDefaults || listFilesOf(target.path, host.places, disk).length === 0 || holdsHostsFolder(target.path, disk))
    return target;
  return { ...target, kind: "host-root", host: host.id, userRoot };
}

function holdsHostsFolder(folder: string, disk: Disk): boolean {
  return disk
    .walk(folder, isTelling)
    .files.some((file) =>
      file.split("/").some((name, at, parts) => isHostsFolder(name) && MARKS.has(parts[at + 1] ?? "")),
    );
}
