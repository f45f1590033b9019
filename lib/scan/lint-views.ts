import path from "node:path";
import { unique } from "@/lib/model/base/collections";
import type { Config } from "@/lib/model/scanning/config";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Scan, ScanOptions } from "@/lib/model/scanning/scan";
import { readConfig } from "./config";
import { listIgnoredFolders, type Selection, selectBelow, selectByGlobs } from "./exclusions";
import { createScanner } from "./scanner";
import { resolveTarget } from "./target";

/** One layout as `lint` sees it. */
export interface LintView {
  dir: string | null;
  scan: Scan;
  disk: Disk;
  /** By a glob, or in a folder that git ignores. */
  isExcluded: Selection;
  /** What the scan would have checked but for that. */
  excluded: string[];
  configOf(root: string): Config;
  /** Scans another state of the files, with today's config and exclusions. */
  scanOther(disk: Disk, dir: string | null): Scan;
}

/** `given` are the paths that were named, which `--exclude` is matched from, as it is from the working directory. */
export function createViewOpener(
  given: readonly string[],
  { exclude = [], ...options }: Omit<ScanOptions, "dir"> & { exclude?: string[] },
  environment: Environment,
  disk: Disk,
): (dir: string | null) => LintView {
  const folders = given.filter((each) => disk.kindOf(each) === "folder");
  const ignored = folders.flatMap((folder) => listIgnoredFolders(folder, environment, disk));
  // What is named outright is checked, ignored or not.
  const isIgnored = selectBelow(ignored.filter((folder) => !given.some(selectBelow([folder]))));
  const byFlag = unique([environment.cwd, ...folders]).map((base) => selectByGlobs(exclude, base));
  const configs = new Map<string, Config>();
  function configOf(root: string): Config {
    const config = configs.get(root) ?? readConfig(root, disk).config;
    configs.set(root, config);
    return config;
  }
  const selectByConfig = (root: string, base: string | null): Selection =>
    selectByGlobs(configOf(root).exclude, base ?? root);

  return (dir) => {
    const target = resolveTarget(dir, environment, disk);
    const selections = [...byFlag, selectByConfig(target.root, target.kind === "project" ? target.path : null)];
    const isMatched: Selection = (file) => selections.some((isSelected) => isSelected(file));
    const passedOver = new Set<string>();

    /** An excluded file in a host's folder still loads, and bears on the others. One that a search finds does not. */
    function walkOn(files: Disk): Disk["walk"] {
      return (folder, wanted, isSkipped) => {
        // Such a walk only looks for hosts' folders, and what it finds is excluded afterwards.
        if (isSkipped) return files.walk(folder, wanted, (each) => isIgnored(each) || isSkipped(each));
        const walked = files.walk(folder, wanted, isIgnored);
        if (folder !== target.path) return walked;
        const matched = new Set(walked.files.filter((file) => isMatched(path.join(folder, file))));
        if (files === disk) for (const file of matched) passedOver.add(path.join(folder, file));
        return { ...walked, files: walked.files.filter((file) => !matched.has(file)) };
      };
    }
    const scanOther = (files: Disk, where: string | null): Scan =>
      createScanner({ ...options, dir: where }, environment, { ...files, walk: walkOn(files) }, disk).scan();

    const scan = scanOther(disk, dir);
    selections.push(...scan.roots.map((root) => selectByConfig(root.path, root.base)));
    const isExcluded: Selection = (file) => isIgnored(file) || isMatched(file);
    const excluded = [...passedOver, ...scan.reviewedFiles.filter(isExcluded)];
    return { dir, scan, disk, isExcluded, excluded, configOf, scanOther };
  };
}
