import path from "node:path";
import { HOSTS, PLACES } from "@/lib/hosts/hosts";
import { groupBy, unique, uniqueBy } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import { compareText } from "@/lib/model/base/text";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Scan, ScanOptions } from "@/lib/model/scanning/scan";
import { createDisk } from "./disk";
import { findingJson } from "./evidence";
import { EXTENSIONS, layoutsAround } from "./lint-layouts";
import { compareFindings } from "./run-rules";
import { createScanner } from "./scanner";
import { describeVersion, versionsByKey } from "./versions";

export interface LintOptions extends Omit<ScanOptions, "dir"> {
  /** Passes over Markdown that no layout reads, which would otherwise be taken for an agent. */
  skipStrays?: boolean;
}

export interface LintResult
  extends Pick<Scan, "reviewedFiles" | "findings" | "notChecked" | "checklists" | "unreadable" | "problems"> {
  /** Of the hosts whose agents were read. */
  facts: Scan["facts"];
}

type Selection = (file: string) => boolean;

/** Lints each path in the context of the layout around it. With no paths, all that the hosts would load here. */
export function lintPaths(paths: readonly string[], options: LintOptions, environment: Environment): LintResult {
  if (paths.length === 0) return narrowed(createScanner({ ...options, dir: null }, environment).scan(), () => true);

  const disk = createDisk();
  const scans = new Map<string, Scan>();
  function scanOnce(dir: string): Scan {
    const scan = scans.get(dir) ?? createScanner({ ...options, dir }, environment).scan();
    scans.set(dir, scan);
    return scan;
  }

  const placed = unique(paths.map((each) => existing(path.resolve(environment.cwd, each), disk))).flatMap((given) => {
    const isWanted = selectBelow([given]);
    const layout = layoutsAround(given, environment, disk).find(({ dir }) => knows(scanOnce(dir), isWanted));
    if (!layout && options.skipStrays && given.endsWith(".md")) return [];
    const scan = scanOnce(layout?.dir ?? given);
    return { given, scan, isRead: reads(scan, isWanted) };
  });

  const result = merged(
    [...groupBy(placed, ({ scan }) => scan)].map(([scan, inScan]) =>
      narrowed(scan, selectBelow(inScan.map(({ given }) => given))),
    ),
  );
  for (const { given } of placed.filter(({ isRead }) => !isRead))
    result.problems.push({ path: given, line: null, message: whyNotRead(given, disk) });
  return result;
}

/** What a reader should know about the result as a whole, in the hosts' own words. */
export function explainResult({ facts, notChecked }: LintResult): { notChecked: string[]; versions: string[] } {
  const unchecked = HOSTS.filter(({ rules }) => rules.some(({ id }) => notChecked.includes(id)));
  return {
    notChecked: unchecked.flatMap(({ wording }) => wording.notChecked ?? []),
    versions: Object.keys(facts).flatMap((host) => describeVersion(facts, host) ?? []),
  };
}

/** The JSON of the `lint` command. Programs depend on it: add fields, never change one. */
export function lintJson(result: LintResult): Record<string, unknown> {
  return {
    reviewed_files: result.reviewedFiles,
    findings: result.findings.map((finding) => ({ ...findingJson(finding), fix: finding.fix?.label ?? null })),
    not_checked: result.notChecked,
    unreadable: result.unreadable,
    problems: result.problems.map(({ path, line, message }) => ({ path, line, message })),
    ...versionsByKey(result.facts),
    checklists: result.checklists.map(({ path, checks, accepted }) => ({
      path,
      checks: checks.map(({ rule, group, outcome }) => ({ rule, group, outcome })),
      accepted: accepted.map((finding) => ({ ...findingJson(finding), because: finding.because })),
    })),
  };
}

function existing(given: string, disk: Disk): string {
  if (disk.kindOf(given) !== null) return given;
  throw new StocktakeError("not-found", `${given} does not exist. Name a definition, or a folder that holds some.`);
}

function whyNotRead(given: string, disk: Disk): string {
  if (disk.kindOf(given) === "folder") return "It holds no agent definition. Name a folder that does.";
  const agentFile = `an agent's ${[".md", ...EXTENSIONS].join(" or ")} file`;
  const kinds = [agentFile, "a SKILL.md", ...PLACES.flatMap(({ configs }) => configs?.called ?? [])];
  return `No host reads this as a definition. Name ${kinds.slice(0, -1).join(", ")} or ${kinds.at(-1)}.`;
}

/** Selects the given paths and all below them. */
function selectBelow(given: readonly string[]): Selection {
  const tops = new Set(given);
  const isSelected: Selection = (file) =>
    tops.has(file) || (path.dirname(file) !== file && isSelected(path.dirname(file)));
  return isSelected;
}

function reads(scan: Scan, isWanted: Selection): boolean {
  return scan.reviewedFiles.some(isWanted) || scan.unreadable.some((file) => isWanted(file.path));
}

/** A command or a CLAUDE.md has its place in the layout, and must not be judged as a stray agent. */
function knows(scan: Scan, isWanted: Selection): boolean {
  return reads(scan, isWanted) || scan.companions.some((companion) => isWanted(companion.path));
}

/** Problems all stay: a config or settings file elsewhere bears on the selected files too. */
function narrowed(scan: Scan, isWanted: Selection): LintResult {
  const wanted = <Item extends { path: string }>(items: Item[]): Item[] => items.filter((item) => isWanted(item.path));
  const checklists = wanted(scan.checklists);
  const listedUnchecked = uncheckedIn(scan.checklists);
  const stillUnchecked = uncheckedIn(checklists);
  const hosts = new Set(wanted(scan.agents).map((agent) => agent.host));
  return {
    reviewedFiles: scan.reviewedFiles.filter(isWanted),
    findings: wanted(scan.findings),
    notChecked: scan.notChecked.filter((rule) => stillUnchecked.has(rule) || !listedUnchecked.has(rule)),
    checklists,
    unreadable: wanted(scan.unreadable),
    problems: scan.problems,
    facts: Object.fromEntries(Object.entries(scan.facts).filter(([host]) => hosts.has(host))),
  };
}

function uncheckedIn(checklists: Scan["checklists"]): Set<string> {
  const checks = checklists.flatMap((checklist) => checklist.checks);
  return new Set(checks.filter((check) => check.outcome === "not-checked").map((check) => check.rule));
}

/** Paths may overlap, so what two scans both saw is kept once. */
function merged(results: readonly LintResult[]): LintResult {
  const gather = <Key extends Exclude<keyof LintResult, "facts">>(key: Key): LintResult[Key][number][] =>
    results.flatMap((result): LintResult[Key][number][] => result[key]);
  return {
    reviewedFiles: unique(gather("reviewedFiles")).sort(),
    findings: uniqueBy(gather("findings"), (each) => JSON.stringify(findingJson(each))).sort(compareFindings),
    notChecked: unique(gather("notChecked")).sort(),
    checklists: uniqueBy(gather("checklists"), ({ path }) => path).sort((a, b) => compareText(a.path, b.path)),
    unreadable: uniqueBy(gather("unreadable"), ({ path }) => path),
    problems: uniqueBy(gather("problems"), ({ path, message }) => path + message),
    facts: Object.assign({}, ...results.map((result) => result.facts).reverse()),
  };
}
