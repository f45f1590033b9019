import fs from "node:fs";
import path from "node:path";
import { LIMITS } from "@/lib/model/scanning/limits";
import { type FoundFile, foundFile } from "@/lib/usage/follow";
import { causeOf, isMissing, type Reading } from "@/lib/usage/reading";

export interface TranscriptFile extends FoundFile {
  kind: "transcript" | "meta";
  /** Null for a main session. */
  runId: string | null;
}

/** A file or folder that could not be read. It holds nothing later than `until`. */
export interface Obstacle {
  path: string;
  cause: string;
  until: number;
}

const SUBAGENT_FILE = /^agent-(.+?)\.(?:jsonl|meta\.json)$/;
/** Folders that the host keeps beside transcripts, with other things in them. */
const OTHER_FOLDERS = new Set(["tool-results", "memory"]);

/** Throws if `projects` itself cannot be listed. */
export async function findTranscripts(
  projects: string,
  { advance, now }: Reading,
): Promise<{ files: TranscriptFile[]; obstacles: Obstacle[] }> {
  const files: TranscriptFile[] = [];
  const obstacles: Obstacle[] = [];
  const linked = new Set([fs.realpathSync.native(projects)]);

  function isFolderToEnter(entry: fs.Dirent, at: string): boolean {
    if (!entry.isSymbolicLink()) return entry.isDirectory();
    const target = fs.realpathSync.native(at);
    if (linked.has(target)) return false;
    linked.add(target);
    return fs.statSync(at).isDirectory();
  }

  function addFile(at: string, kind: TranscriptFile["kind"], runId: string | null): void {
    const stats = fs.statSync(at);
    if (stats.isFile()) files.push({ ...foundFile(at, stats), kind, runId });
  }

  async function visit(folder: string, depth: number): Promise<void> {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const { name } = entry;
      const at = `${folder}${path.sep}${name}`;
      const runId = SUBAGENT_FILE.exec(name)?.[1] ?? null;
      try {
        if (runId !== null) addFile(at, name.endsWith(".jsonl") ? "transcript" : "meta", runId);
        // Further down, as with a workflow's journal, a .jsonl file is no session.
        else if (depth <= 1 && name.endsWith(".jsonl")) addFile(at, "transcript", null);
        else if (depth < LIMITS.folderDepth && !OTHER_FOLDERS.has(name) && isFolderToEnter(entry, at))
          await visit(at, depth + 1);
      } catch (error) {
        if (!isMissing(error)) obstacles.push({ path: at, cause: causeOf(error), until: now });
      }
    }
    await advance(0);
  }

  await visit(projects, 0);
  return { files, obstacles };
}
