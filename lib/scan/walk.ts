import fs from "node:fs";
import path from "node:path";
import { type Problem, systemCodeOf } from "@/lib/model/base/errors";
import { compareText, formatNumber } from "@/lib/model/base/text";
import type { Walk } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";

const SKIPPED_FOLDERS = new Set(["node_modules", ".git"]);
/** The kernel's own trees hold no definitions, and their links lead everywhere. */
const SYSTEM_FOLDERS = new Set(["/proc", "/sys", "/dev"]);
/** Emacs marks a file that is being edited with a link that leads nowhere. */
const EDITOR_LOCK = ".#";
const DANGLING = "This link leads nowhere, so nothing loads from it. Restore what it points to, or remove the link.";

interface Folder {
  path: string;
  /** Empty, or ending in a slash. */
  prefix: string;
  depth: number;
}

type Entry = Pick<fs.Dirent, "name" | "isDirectory" | "isSymbolicLink">;

/** What a walk needs of a file system. The first two may throw a system error. */
export interface FolderReader {
  realPath(folder: string): string;
  listEntries(folder: string): Entry[];
  followLink(link: string): Pick<Entry, "isDirectory"> | null;
}

const REAL_FOLDERS: FolderReader = {
  realPath: (folder) => fs.realpathSync.native(folder),
  listEntries: (folder) => fs.readdirSync(folder, { withFileTypes: true }),
  followLink,
};

export function walk(
  top: string,
  wanted: (name: string) => boolean,
  isSkipped?: (subfolder: string) => boolean,
  reader: FolderReader = REAL_FOLDERS,
): Walk {
  const files: string[] = [];
  const problems: Problem[] = [];
  const visited = new Set<string>();
  // Linked folders wait until the real ones are done, so that a file is known by its own path.
  const real: Folder[] = [{ path: top, prefix: "", depth: 0 }];
  const linked: Folder[] = [];
  let entriesSeen = 0;

  const report = (where: string, message: string): void => void problems.push({ path: where, line: null, message });

  function listEntries(folder: Folder): Entry[] {
    try {
      const realPath = reader.realPath(folder.path);
      if (visited.has(realPath) || SYSTEM_FOLDERS.has(realPath)) return [];
      visited.add(realPath);
      if (folder.depth <= LIMITS.folderDepth) return reader.listEntries(folder.path);
      report(
        folder.path,
        `It lies deeper than the limit of ${LIMITS.folderDepth} folders and was not read. Move it up.`,
      );
    } catch (error) {
      const code = systemCodeOf(error);
      if (code !== "ENOENT" && code !== "ENOTDIR")
        report(folder.path, `The folder cannot be listed (${code}). Check its permissions.`);
    }
    return [];
  }

  for (let folder = real.pop(); folder; folder = real.pop() ?? linked.pop()) {
    for (const entry of listEntries(folder).sort((a, b) => compareText(b.name, a.name))) {
      entriesSeen++;
      const entryPath = path.join(folder.path, entry.name);
      const stats = entry.isSymbolicLink() ? reader.followLink(entryPath) : entry;
      if (stats?.isDirectory()) {
        if (SKIPPED_FOLDERS.has(entry.name) || isSkipped?.(entryPath)) continue;
        const next = { path: entryPath, prefix: `${folder.prefix}${entry.name}/`, depth: folder.depth + 1 };
        (entry.isSymbolicLink() ? linked : real).push(next);
      } else if (stats && wanted(entry.name)) files.push(folder.prefix + entry.name);
      else if (
        !stats &&
        !entry.name.startsWith(EDITOR_LOCK) &&
        (wanted(entry.name) || mayHaveHeldAgents(top, entry.name))
      )
        report(entryPath, DANGLING);
    }
    const limit = limitReached(files.length, entriesSeen);
    if (limit) {
      report(top, `It holds more than the limit of ${limit}, and the rest was not read. Name a smaller folder.`);
      break;
    }
  }
  return { files: files.sort().slice(0, LIMITS.definitions), problems };
}

/** A link that dangles no longer tells whether it led to a folder. Elsewhere than among agents, it is not our concern. */
function mayHaveHeldAgents(top: string, name: string): boolean {
  return /^agents?$/.test(path.basename(top)) && path.extname(name) === "" && !name.startsWith(".");
}

function limitReached(files: number, entries: number): string | null {
  if (files > LIMITS.definitions) return `${formatNumber(LIMITS.definitions)} definitions`;
  return entries > LIMITS.walkEntries ? `${formatNumber(LIMITS.walkEntries)} files and folders` : null;
}

/** Null for a link that dangles or loops, which the hosts pass over too. */
function followLink(link: string): fs.Stats | null {
  try {
    return fs.statSync(link);
  } catch {
    return null;
  }
}
