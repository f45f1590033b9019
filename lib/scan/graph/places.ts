import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { groupBy, unique } from "@/lib/model/base/collections";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Area } from "@/lib/model/scanning/launching";
import type { Text } from "./text";

export type AreaFinder = (file: string) => readonly Area[];

const BINARY =
  /\.(png|jpe?g|gif|webp|ico|pdf|zip|t?gz|tar|[ot]tf|woff2?|mp[34]|wav|mov|pyc|wasm|node|so|dll|exe|bin|db|sqlite3?|(doc|xls|ppt)x)$/i;
/** Records of sessions, and files that hold secrets. A line that is found gets shown. */
const PRIVATE = /\.(jsonl|log|pem|key)$|^\.env\b|^\.?credentials\b/i;
const MARKDOWN = /\.md[xc]?$/i;
const NEVER_LISTED = new Set(["node_modules", ".git"]);

export function isText(name: string): boolean {
  return !BINARY.test(name) && !PRIVATE.test(name);
}

/** A ledger names every agent that was ever reviewed. */
export function isOwnRecord(file: string): boolean {
  return /stocktake[\\/](results|config)\.json$/.test(file);
}

export function createAreaFinder(areas: readonly Area[]): AreaFinder {
  const byFolder = groupBy(areas, (area) => area.path);
  function findAround(entry: string): Area[] {
    const folder = path.dirname(entry);
    const around = byFolder.get(folder) ?? (folder === entry ? [] : findAround(folder));
    byFolder.set(folder, around);
    return around;
  }
  return findAround;
}

export function listArea(area: Area, disk: Disk, walk: (folder: string, wanted: typeof isText) => string[]): string[] {
  const wanted = (name: string): boolean => (area.holds === "text" ? isText(name) : MARKDOWN.test(name));
  return disk.list(area.path).flatMap((name) => {
    if (NEVER_LISTED.has(name) || area.skips?.test(name)) return [];
    const entry = path.join(area.path, name);
    const kind = disk.kindOf(entry);
    if (kind === "folder") return walk(entry, wanted);
    return kind === "file" && wanted(name) ? entry : [];
  });
}

const HOME = /^(?:~|\$HOME|\$\{HOME\})\//;
const VARIABLE = /^(?:\$\w+|\$?\{+[\w-]+\}+)\//;

/** The file that a path in a text leads to, if it exists and belongs to what is audited. For a folder, its Markdown. */
export function resolvePointer(pointer: string, from: Text, findAreas: AreaFinder, context: ScanContext): string[] {
  const { disk, environment, target } = context;
  const folder = path.dirname(from.file.path);
  const areas = from.areas.length > 0 ? from.areas : from.hosts[0].reach.areas.filter(({ plugin }) => plugin === null);
  const tops = unique(areas.flatMap((area) => [area.project ?? [], area.path].flat()));
  const rest = pointer.replace(HOME, "").replace(VARIABLE, "");
  if (/[${}]/.test(rest)) return [];

  const home = target.kind === "everywhere" ? environment.home : null;
  const starts = HOME.test(pointer) ? [home ?? []].flat() : [folder, ...tops];
  // A pack writes the paths that it will have once installed, such as ~/.tool/flows/plan.md for its flows/plan.md.
  const asInstalled = /^\.[\w-]+\/(.+)/.exec(rest)?.[1];
  const candidates = [
    ...starts.map((start) => path.resolve(start, rest)),
    ...(asInstalled ? areas.map((area) => path.join(area.path, asInstalled)) : []),
  ];

  function isAudited(file: string): boolean {
    const [area] = findAreas(file);
    if (area) return !area.skips?.test(path.relative(area.path, file).split(path.sep)[0] ?? "");
    return [home ?? folder, ...tops].some((top) => isInside(file, top));
  }
  const isFound = (file: string): boolean =>
    disk.kindOf(file) === "file" && isText(path.basename(file)) && isAudited(file);
  if (!pointer.endsWith("/")) return [candidates.find(isFound) ?? []].flat();
  const named = candidates.find((each) => disk.kindOf(each) === "folder");
  const names = named === undefined ? [] : disk.list(named).filter((name) => MARKDOWN.test(name));
  return names.map((name) => path.join(named ?? "", name)).filter(isFound);
}
