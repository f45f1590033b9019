import { StocktakeError } from "@/lib/model/base/errors";
import type { Environment } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";
import { loadExeca } from "@/lib/programs/execa";
import { prepareGit } from "@/lib/programs/git";

/** Runs one git command, and throws "program" if git is missing, fails or passes the deadline. */
export type Git = (args: readonly string[], input?: string) => Promise<Buffer>;

export interface Commit {
  id: string;
  at: number;
}

/** A regular file's blob, by its path in the repository; null where there is none any more. */
export type FileChanges = Map<string, string | null>;

const OUTPUT_BYTES = 128 * 2 ** 20;
const REGULAR_FILE = /^100\d{3}$/;

export function gitIn(folder: string, environment: Environment, cancelSignal: AbortSignal): Git {
  const { program, options: inertOptions, env } = prepareGit(folder, environment);
  const options = { env, extendEnv: false, cancelSignal, maxBuffer: OUTPUT_BYTES, stripFinalNewline: false };

  return async (args, input = "") => {
    if (!program) throw new StocktakeError("program", "git is not on PATH.");
    const { execa } = loadExeca();
    const words = [...inertOptions, ...args];
    const result = await execa(program, words, { ...options, input, encoding: "buffer", reject: false });
    if (result.failed) throw new StocktakeError("program", `git ${args[0]} failed in ${folder}.`, { cause: result });
    return Buffer.from(result.stdout);
  };
}

export async function findTopLevel(git: Git): Promise<string> {
  return String(await git(["rev-parse", "--show-toplevel"])).replace(/\r?\n$/, "");
}

/** The latest commits of the current branch that touch `folders`, oldest first. */
export async function listCommits(git: Git, folders: string[], until: number, limit: number): Promise<Commit[]> {
  const bounds = [`--min-age=${Math.floor(until / 1000)}`, `--max-count=${limit}`];
  const output = await git(["rev-list", "--first-parent", "--timestamp", ...bounds, "HEAD", "--", ...folders]);
  const lines = [...String(output).matchAll(/^(\d+) (\w+)$/gm)];
  return lines.map(([, seconds, id = ""]) => ({ id, at: Number(seconds) * 1000 })).reverse();
}

export async function filesAt(git: Git, folders: string[], commit: Commit): Promise<FileChanges> {
  const files: FileChanges = new Map();
  for (const entry of String(await git(["ls-tree", "-r", "-z", commit.id, "--", ...folders])).split("\0")) {
    const [mode = "", , blob] = entry.split(/[ \t]/, 3);
    if (blob && REGULAR_FILE.test(mode)) files.set(entry.slice(entry.indexOf("\t") + 1), blob);
  }
  return files;
}

/** What each of `commits` changed since the one before it in the list, by commit id. */
export async function changesAlong(git: Git, folders: string[], commits: Commit[]): Promise<Map<string, FileChanges>> {
  const pairs = commits.slice(1).map((commit, index) => `${commit.id} ${commits[index]?.id}\n`);
  const plainDiff = ["--raw", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules"];
  const output = await git(["diff-tree", "--stdin", "-r", "-z", ...plainDiff, "--", ...folders], pairs.join(""));

  // A commit's id, and then for each file ":oldMode newMode oldBlob newBlob status" and its path.
  const changes = new Map<string, FileChanges>();
  const fields = String(output).split("\0").values();
  let files: FileChanges = new Map();
  for (const field of fields) {
    if (field.startsWith(":")) {
      const [, mode = "", , blob = null] = field.split(" ");
      files.set(String(fields.next().value), REGULAR_FILE.test(mode) ? blob : null);
    } else {
      files = new Map();
      changes.set(field, files);
    }
  }
  return changes;
}

/** By id. Blobs over a definition's limit are left out. */
export async function readBlobs(git: Git, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const sizes = [...String(await git(["cat-file", "--batch-check"], ids.join("\n"))).matchAll(/^(\w+) blob (\d+)$/gm)];
  if (sizes.length < ids.length) throw new StocktakeError("program", "The clone lacks some of its history's files.");
  const wanted = sizes
    .map(([, id = "", size]) => ({ id, size: Number(size) }))
    .filter(({ size }) => size <= LIMITS.definitionBytes);

  // Each blob comes as a header line, its bytes and a line end.
  const output = await git(["cat-file", "--batch"], wanted.map(({ id }) => id).join("\n"));
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const { id, size } of wanted) {
    const start = output.indexOf("\n", offset) + 1;
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}
