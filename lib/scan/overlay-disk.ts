import path from "node:path";
import { unique } from "@/lib/model/base/collections";
import type { Overlay } from "@/lib/model/changes/edit";
import type { Disk, TextFile, Walk } from "@/lib/model/scanning/disk";
import { decodeFile, missing } from "./disk";

const MOST_LINKS = 40;

/** The disk as it would be after a change, so that a proposal can be scanned before it is written. */
export function overlayDisk(disk: Disk, overlay: Overlay): Disk {
  const now = Date.now();
  const texts = [...overlay].flatMap(([file, text]) => (text === null ? [] : [[file, text] as const]));
  const written = new Map(texts.map(([file, text]) => [file, decodeFile(file, Buffer.from(text), now, now)]));
  // An edit goes through a link, and so shows under every name of the file.
  const byRealPath = new Map([...written].map(([file, read]) => [disk.realPath(file), read]));
  const underOtherNames = new Map<string, TextFile>();

  function findWritten(file: string): TextFile | undefined {
    const known = written.get(file) ?? underOtherNames.get(file);
    const same = known || written.size === 0 ? undefined : byRealPath.get(disk.realPath(file));
    if (same) underOtherNames.set(file, { ...same, path: file });
    return known ?? underOtherNames.get(file);
  }

  // A removal takes one entry of a folder, and with it every link that leads through that entry.
  const locate = (file: string): string => path.join(disk.realPath(path.dirname(file)), path.basename(file));
  const removed = new Set([...overlay].flatMap(([file, text]) => (text === null ? [file, locate(file)] : [])));

  function isRemoved(file: string, linksFollowed: number = 0): boolean {
    if (removed.has(file)) return true;
    if (removed.size === 0 || linksFollowed === MOST_LINKS || disk.realPath(file) === file) return false;
    const entry = locate(file);
    const target = disk.linkTarget(entry);
    return (
      removed.has(entry) || (target !== null && isRemoved(path.resolve(path.dirname(entry), target), linksFollowed + 1))
    );
  }

  /** The written files below a folder, each as the parts of its relative path. */
  function writtenBelow(folder: string): string[][] {
    const prefix = path.join(folder, path.sep);
    return [...written.keys()]
      .filter((file) => file.startsWith(prefix))
      .map((file) => file.slice(prefix.length).split(path.sep));
  }

  return {
    realPath: disk.realPath,
    linkTarget: disk.linkTarget,
    tablesIn: disk.tablesIn,
    read: (file, maxBytes) => (isRemoved(file) ? missing(file) : (findWritten(file) ?? disk.read(file, maxBytes))),
    kindOf(entry): ReturnType<Disk["kindOf"]> {
      if (isRemoved(entry)) return null;
      if (written.has(entry)) return "file";
      return disk.kindOf(entry) ?? (writtenBelow(entry).length > 0 ? "folder" : null);
    },
    list(folder): string[] {
      const names = unique([...disk.list(folder), ...writtenBelow(folder).flatMap((parts) => parts.slice(0, 1))]);
      return names.filter((name) => !isRemoved(path.join(folder, name))).sort();
    },
    walk(folder, wanted, isSkipped): Walk {
      const { files, problems } = disk.walk(folder, wanted, isSkipped);
      const added = writtenBelow(folder).filter((parts) => wanted(parts.at(-1) ?? ""));
      const all = unique([...files, ...added.map((parts) => parts.join("/"))]);
      return { files: all.filter((file) => !isRemoved(path.join(folder, file))).sort(), problems };
    },
  };
}
