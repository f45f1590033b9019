import path from "node:path";
import { StocktakeError } from "@/lib/model/base/errors";
import type { Environment } from "@/lib/model/scanning/disk";
import { type AskGit, openGit, splitFields } from "@/lib/programs/git";

export interface PastFile {
  blob: string;
  isLink: boolean;
}

/** A commit, as what differs between it and the working tree. Paths are whole, with links resolved. */
export interface BaseCommit {
  id: string;
  top: string;
  /** What may have been changed or removed since. */
  files: Map<string, PastFile>;
  /** Files and folders that it did not have. */
  added: Set<string>;
  /** False if it has commits that HEAD lacks. */
  isAncestor: boolean;
  readBlobs(ids: readonly string[]): Buffer[];
}

const NO_FILE = "000000";
const LINK = "120000";

/** Only plumbing is used, which touches neither the index nor the working tree. */
export function openBaseCommit(ref: string, folder: string, environment: Environment): BaseCommit {
  const { top, isShallow } = findRepository(folder, environment);
  const git = requireGit(top, environment);
  const id = resolveCommit(ref, isShallow, git);
  const list = (...args: string[]): string[] => splitFields(demand(git, args));

  const files = new Map<string, PastFile>();
  const added = list("ls-files", "-z", "--others", "--exclude-standard");
  // For each file, ":oldMode newMode oldBlob newBlob status" and then its path.
  const fields = list("diff-index", "-z", "--raw", "--no-renames", "--ignore-submodules", id, "--").values();
  for (const field of fields) {
    const [mode, , blob = ""] = field.slice(1).split(" ");
    const file = String(fields.next().value);
    if (mode === NO_FILE) added.push(file);
    else files.set(path.join(top, file), { blob, isLink: mode === LINK });
  }
  const folders = new Set(added.length > 0 ? list("ls-tree", "-r", "-d", "-z", "--name-only", id) : []);

  return {
    id,
    top,
    files,
    added: new Set(added.flatMap((file) => listNewParts(file, folders)).map((part) => path.join(top, part))),
    // A shallow clone cannot tell.
    isAncestor: isShallow || ref === "HEAD" || git(["merge-base", "--is-ancestor", id, "HEAD"]).status !== 1,
    readBlobs: (ids) => readBlobs(ids, ref, git),
  };
}

/** The new file, and those folders above it that are new too. */
function listNewParts(file: string, oldFolders: ReadonlySet<string>): string[] {
  const names = file.split("/").filter(Boolean);
  const parts = names.map((_, index) => names.slice(0, index + 1).join("/"));
  return parts.filter((part) => part === file || !oldFolders.has(part));
}

function requireGit(folder: string, environment: Environment): AskGit {
  const git = openGit(folder, environment);
  if (git) return git;
  throw new StocktakeError("program", "--base needs git, which is not on PATH. Install it, or leave --base out.");
}

function findRepository(folder: string, environment: Environment): { top: string; isShallow: boolean } {
  const asked = requireGit(folder, environment)(["rev-parse", "--is-shallow-repository", "--show-toplevel"]);
  const [, shallow, top] = /^(true|false)\r?\n(.+?)\r?\n$/s.exec(String(asked.output)) ?? [];
  if (asked.status === 0 && top) return { top: path.resolve(top), isShallow: shallow === "true" };
  throw new StocktakeError(
    "not-found",
    `${folder} is not in a git repository that can be read (${asked.complaint}).\nName a folder in a clone, or leave --base out.`,
  );
}

function resolveCommit(ref: string, isShallow: boolean, git: AskGit): string {
  const { status, output } = git(["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  const id = String(output).trim();
  if (status === 0 && /^[0-9a-f]+$/.test(id)) return id;
  throw new StocktakeError(
    "not-found",
    isShallow
      ? `This clone is shallow, and "${ref}" is not in it.\nRun \`git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"\`, or set \`fetch-depth: 0\` on actions/checkout.`
      : `git knows no commit called "${ref}". Run \`git fetch\`, or name one that \`git branch --all\` lists, such as origin/main.`,
  );
}

function demand(git: AskGit, args: readonly string[]): Buffer {
  const { status, output, complaint } = git(args);
  if (status === 0) return output;
  throw new StocktakeError("program", `git ${args[0]} failed (${complaint}). Check the clone with \`git status\`.`);
}

/** Each blob comes as a header line, its bytes and a line end. */
function readBlobs(ids: readonly string[], ref: string, git: AskGit): Buffer[] {
  const { output } = git(["cat-file", "--batch"], ids.join("\n"));
  let offset = 0;
  return ids.map(() => {
    const start = output.indexOf("\n", offset) + 1;
    const size = / blob (\d+)\n$/.exec(output.toString("latin1", offset, start))?.[1];
    if (size === undefined) {
      const cure = `Run \`git diff --stat ${ref}\`, which fetches them, or clone without --filter.`;
      throw new StocktakeError("not-found", `This clone lacks some files of "${ref}". ${cure}`);
    }
    offset = start + Number(size) + 1;
    return output.subarray(start, offset - 1);
  });
}
