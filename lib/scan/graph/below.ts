import path from "node:path";
import type { Walk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Target } from "@/lib/model/scanning/scan";
import { NOT_IN_USE } from "../nested/find";
import type { HostFiles } from "./text";

export interface Below {
  files: { path: string; host: HostFiles }[];
  leftOut: { path: string; reason: string }[];
}

export const NOTHING_BELOW: Below = { files: [], leftOut: [] };

/** A project can be huge, so the scans of one preview share a list of its files. Their text is read in every scan. */
export const LIST_STANDS_MS = 3_000;
const walked = new WeakMap<Target, Map<string, Walk & { at: number }>>();

/** What the hosts load further down in a project. */
export function listBelow(found: readonly HostFiles[], { disk, target }: ScanContext): Below {
  const walks = walked.get(target) ?? new Map<string, Walk & { at: number }>();
  walked.set(target, walks);
  const isSkipped = (folder: string): boolean => NOT_IN_USE.test(path.basename(folder));
  const below: Below = { files: [], leftOut: [] };
  for (const host of found) {
    if (!host.reach.below) continue;
    const { folder, pattern } = host.reach.below;
    const known = walks.get(folder);
    const walk =
      known && Date.now() - known.at < LIST_STANDS_MS
        ? known
        : { ...disk.walk(folder, (name) => name.endsWith(".md"), isSkipped), at: Date.now() };
    walks.set(folder, walk);
    for (const file of walk.files) if (pattern.test(file)) below.files.push({ path: path.join(folder, file), host });
    if (walk.problems.some((problem) => problem.path === folder))
      below.leftOut.push({ path: folder, reason: "Not all of its subfolders could be searched." });
  }
  return below;
}
