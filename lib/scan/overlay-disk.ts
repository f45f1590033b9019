import path from "node:path";
import { unique } from "@/lib/model/base/collections";
import type { Overlay } from "@/lib/model/changes/edit";
import type { Disk, TextFile, Walk } from "@/lib/model/scanning/disk";
import { decodeFile, missing } from "./disk";

/** The disk as it would be after a change, so that a proposal can be scanned before it is written. */
export function overlayDisk(disk: Disk, overlay: Overlay): Disk {
  const now = Date.now();
  const written = new Map<string, TextFile>();
  for (const [file, text] of overlay)
    if (text !== null) written.set(file, decodeFile(file, Buffer.from(text), now, now));

  const isRemoved = (file: string): boolean => overlay.get(file) === null;

  /** The written files below a folder, each as the parts of its relative path. */
  function writtenBelow(folder: string): string[][] {
    const prefix = path.join(folder, path.sep);
    return [...written.keys()]
      .filter((file) => file.startsWith(prefix))
      .map((file) => file.slice(prefix.length).split(path.sep));
  }

  return {
    realPath: disk.realPath,
    tablesIn: disk.tablesIn,
    read: (file, maxBytes) => (isRemoved(file) ? missing(file) : (written.get(file) ?? disk.read(file, maxBytes))),
    kindOf(entry): ReturnType<Disk["kindOf"]> {
      if (overlay.has(entry)) return isRemoved(entry) ? null : "file";
      return disk.kindOf(entry) ?? (writtenBelow(entry).length > 0 ? "folder" : null);
    },
    list(folder): string[] {
      const names = unique([...disk.list(folder), ...writtenBelow(folder).flatMap((parts) => parts.slice(0, 1))]);
      return names.filter((name) => !isRemoved(path.join(folder, name))).sort();
    },
    walk(folder, wanted): Walk {
      const { files, problems } = disk.walk(folder, wanted);
      const added = writtenBelow(folder).filter((parts) => wanted(parts.at(-1) ?? ""));
      const all = unique([...files, ...added.map((parts) => parts.join("/"))]);
      return { files: all.filter((file) => !isRemoved(path.join(folder, file))).sort(), problems };
    },
  };
}
