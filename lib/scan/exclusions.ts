import path from "node:path";
import picomatch from "picomatch";
import { isInside } from "@/lib/documents/folders";
import { PLACES } from "@/lib/hosts/hosts";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import { openGit, splitFields } from "@/lib/programs/git";

export type Selection = (file: string) => boolean;

/** Teams ignore these to keep agents private, and the host loads them all the same. */
const HOSTS_OWN = new Set(
  PLACES.flatMap(({ projectFolder, agentFolders = ["agents"] }) =>
    projectFolder ? [`${projectFolder}/`, ...agentFolders.map((name) => `${projectFolder}/${name}/`)] : [],
  ),
);

/** Selects the given paths and all below them. */
export function selectBelow(given: readonly string[]): Selection {
  const tops = new Set(given);
  const isSelected: Selection = (file) =>
    tops.has(file) || (path.dirname(file) !== file && isSelected(path.dirname(file)));
  return tops.size === 0 ? () => false : isSelected;
}

/** As in `.gitignore`: a glob with no slash matches at any depth, a folder takes all below it, and the last one wins. */
export function selectByGlobs(globs: readonly string[], base: string): Selection {
  const matchers = globs.map((written) => {
    const isException = written.startsWith("!");
    const glob = written.slice(Number(isException)).replace(/\/+$/, "");
    const relative = path.isAbsolute(glob) && isInside(glob, base) ? slashed(base, glob) : glob.replace(/^\.?\//, "");
    const anchored = glob.includes("/") ? relative : `**/${relative}`;
    return { isException, matches: picomatch([anchored || "**", `${anchored}/**`], { dot: true, nonegate: true }) };
  });
  if (matchers.length === 0) return () => false;
  return (file) =>
    isInside(file, base) && matchers.findLast(({ matches }) => matches(slashed(base, file)))?.isException === false;
}

/** The folders that git ignores, if `folder` is a repository's root. Where git cannot say, all is checked. */
export function listIgnoredFolders(folder: string, environment: Environment, disk: Disk): string[] {
  if (disk.kindOf(path.join(folder, ".git")) === null) return [];
  const asked = openGit(folder, environment)?.(["ls-files", "-zoi", "--exclude-standard", "--directory"]);
  return (asked?.status === 0 ? splitFields(asked.output) : [])
    .filter((entry) => entry.endsWith("/") && !HOSTS_OWN.has(entry))
    .map((entry) => path.resolve(folder, entry));
}

function slashed(base: string, file: string): string {
  return path.relative(base, file).split(path.sep).join("/");
}
