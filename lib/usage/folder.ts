import fs from "node:fs";
import path from "node:path";
import { sumOf } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { Outcome, Reading } from "@/lib/model/scanning/host-usage";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { FileSummary, Period } from "@/lib/model/usage";
import { lastDays } from "./coverage";
import { describeCause, isMissing, unreadable } from "./failures";
import { describeSkipped, type FoundFile, foundFile, unchangedSummary } from "./follow";

/** How a host keeps its sessions, in a folder with a file or more for each. */
export interface SessionFolder {
  /** `depth` is 0 directly in the folder. */
  isWanted(name: string, depth: number): boolean;
  /** Subfolders with other things in them. */
  passedOver: readonly string[];
  /** The host deletes older files. */
  keptDays: number;
  /** The same where nobody has changed the setting. Older days are covered only if `endedAt` proves them to be kept. */
  usualKeptDays?: number;
  /** As in `FoundFile`. */
  readerVersion?: number;
  /** Called for each file that is new or has changed. `present` has the paths of all. */
  readFile(file: FoundFile, present: ReadonlySet<string>): Promise<FileSummary>;
}

/** A file or folder that could not be read. It holds nothing later than `until`. */
type Obstacle = { path: string; cause: string; until: number };
type Found = { files: FoundFile[]; obstacles: Obstacle[] };

export async function readFolder(root: string, reading: Reading, layout: SessionFolder): Promise<Outcome> {
  try {
    const { files, obstacles } = await findFiles(root, reading, layout);
    const present = new Set(files.map((file) => file.path));
    for (const known of reading.store.files.keys()) if (!present.has(known)) reading.store.forgetFile(known);
    reading.expect(sumOf(files, (file) => (unchangedSummary(file, reading) ? 0 : file.size)));

    const summaries = new Map<string, FileSummary>();
    for (const file of files) {
      try {
        summaries.set(file.path, unchangedSummary(file, reading) ?? (await layout.readFile(file, present)));
      } catch (error) {
        if (!isMissing(error)) obstacles.push({ path: file.path, cause: describeCause(error), until: file.mtimeMs });
      }
    }
    const outcome = summarise(summaries, obstacles, root, findKeptPeriod(summaries.values(), layout, reading.now));
    return Number.isFinite(layout.keptDays) ? { ...outcome, keptDays: layout.keptDays } : outcome;
  } catch (error) {
    return unreadable(error);
  }
}

/** Throws if `root` itself cannot be listed. */
async function findFiles(root: string, { advance, now }: Reading, layout: SessionFolder): Promise<Found> {
  const { isWanted, passedOver } = layout;
  const files: FoundFile[] = [];
  const obstacles: Obstacle[] = [];
  const linked = new Set([fs.realpathSync.native(root)]);

  function isFolderToEnter(entry: fs.Dirent, at: string): boolean {
    if (!entry.isSymbolicLink()) return entry.isDirectory();
    const target = fs.realpathSync.native(at);
    if (linked.has(target)) return false;
    linked.add(target);
    return fs.statSync(at).isDirectory();
  }

  async function visit(folder: string, depth: number): Promise<void> {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const at = `${folder}${path.sep}${entry.name}`;
      try {
        if (isWanted(entry.name, depth)) {
          const stats = fs.statSync(at);
          if (stats.isFile()) files.push(foundFile(at, stats, layout.readerVersion));
        } else if (depth < LIMITS.folderDepth && !passedOver.includes(entry.name) && isFolderToEnter(entry, at))
          await visit(at, depth + 1);
      } catch (error) {
        if (!isMissing(error)) obstacles.push({ path: at, cause: describeCause(error), until: now });
      }
    }
    await advance(0);
  }

  await visit(root, 0);
  return { files, obstacles };
}

/**
 * A long setting may be only a day old. A session that ended long ago and is still there proves that nothing later was
 * deleted; one that began long ago and was resumed proves nothing.
 */
function findKeptPeriod(summaries: Iterable<FileSummary>, layout: SessionFolder, now: number): Period {
  const { keptDays, usualKeptDays = keptDays } = layout;
  let proven = lastDays(usualKeptDays, now).from;
  for (const { endedAt = now } of summaries) proven = Math.min(proven, endedAt);
  return { from: Math.max(proven, lastDays(keptDays, now).from), to: now };
}

/** `kept` is the time for which the host still has its files. */
function summarise(summaries: Map<string, FileSummary>, obstacles: Obstacle[], root: string, kept: Period): Outcome {
  const all = [...summaries.values()];
  const oldest = all.reduce((least, { span }) => Math.min(least, span?.from ?? least), Number.POSITIVE_INFINITY);
  const from = obstacles.reduce((most, { until }) => Math.max(most, until), Math.max(oldest, kept.from));

  const skippedLines = sumOf(all, (summary) => summary.skippedLines);
  const damaged = [...summaries].filter(([, summary]) => summary.skippedLines > 0);
  const [file, first] = damaged.find(([, summary]) => summary.firstOverlongLine !== null) ?? damaged[0] ?? [];
  const messages = [
    describeObstacles(obstacles, root),
    file && first && describeSkipped({ ...first, skippedLines }, ` of ${path.relative(root, file)}`),
  ];
  const isUnderstood = Number.isFinite(oldest) || skippedLines === 0;
  return {
    status: obstacles.length > 0 ? "unreadable" : isUnderstood ? "ok" : "not-understood",
    message: messages.filter(Boolean).join(" ") || null,
    skippedLines,
    firstSkippedLine: first?.firstSkippedLine ?? null,
    period: from < kept.to ? { from, to: kept.to } : null,
  };
}

function describeObstacles([first, ...others]: readonly Obstacle[], root: string): string | null {
  if (!first) return null;
  const more = others.length > 0 ? `, nor can ${plural(others.length, "other")}` : "";
  return `${path.relative(root, first.path)} cannot be read (${first.cause})${more}. Check the permissions.`;
}
