import path from "node:path";
import { HOSTS, PLACES } from "@/lib/hosts/hosts";
import type { AcceptedFinding } from "@/lib/model/agents/finding";
import { groupBy, unique, uniqueBy } from "@/lib/model/base/collections";
import { type Problem, StocktakeError } from "@/lib/model/base/errors";
import { compareText } from "@/lib/model/base/text";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Scan, ScanOptions } from "@/lib/model/scanning/scan";
import { type ChangeSummary, changeJson } from "./change/summary";
import { createDisk } from "./disk";
import { findingJson } from "./evidence";
import { type Selection, selectBelow } from "./exclusions";
import { EXTENSIONS, layoutsAround } from "./lint-layouts";
import { createViewOpener, type LintView } from "./lint-views";
import { compareFindings } from "./run-rules";
import { describeVersion, versionsByKey } from "./versions";

export interface LintOptions extends Omit<ScanOptions, "dir"> {
  /** Passes over Markdown that no layout reads, which would otherwise be taken for an agent. */
  skipStrays?: boolean;
  /** Globs, besides those of the config. */
  exclude?: string[];
}

export interface LintResult
  extends Pick<
    Scan,
    "reviewedFiles" | "findings" | "accepted" | "notChecked" | "checklists" | "unreadable" | "problems"
  > {
  /** Of the hosts whose agents were read. */
  facts: Scan["facts"];
  excluded: string[];
  /** Of installed plugins and the like, which no fix may touch. */
  readOnlyFiles: string[];
  /** Only with a base. */
  change?: ChangeSummary;
}

/** A layout, and the part of it that was asked for. */
export interface PlacedView extends LintView {
  isWanted: Selection;
}

/** Lints each path in the context of the layout around it. With no paths, all that the hosts would load here. */
export function lintPaths(
  paths: readonly string[],
  options: LintOptions,
  environment: Environment,
  disk: Disk = createDisk(),
): LintResult {
  const { views, problems } = placePaths(paths, options, environment, disk);
  const result = mergeResults(views.map(narrowView));
  result.problems.push(...problems);
  return result;
}

/** Finds the layout around each path. The problems name the paths in which nothing is read. */
export function placePaths(
  paths: readonly string[],
  options: LintOptions,
  environment: Environment,
  disk: Disk,
): { views: PlacedView[]; problems: Problem[] } {
  const named = unique(paths.map((each) => existing(path.resolve(environment.cwd, each), disk)));
  const openView = createViewOpener(named, options, environment, disk);
  function select(view: LintView, isNamed: Selection): PlacedView {
    const isWanted: Selection = (file) => isNamed(file) && !view.isExcluded(file);
    return { ...view, isWanted, excluded: view.excluded.filter(isNamed) };
  }
  if (named.length === 0) return { views: [select(openView(null), () => true)], problems: [] };

  const views = new Map<string, LintView>();
  function openOnce(dir: string): LintView {
    const view = views.get(dir) ?? openView(dir);
    views.set(dir, view);
    return view;
  }

  const placed = named.flatMap((given) => {
    const isWanted = selectBelow([given]);
    const layout = layoutsAround(given, environment, disk).find(({ dir }) => knows(openOnce(dir), isWanted));
    if (!layout && options.skipStrays && given.endsWith(".md")) return [];
    const view = openOnce(layout?.dir ?? given);
    return { given, view, isRead: reads(view, isWanted) };
  });
  return {
    views: [...groupBy(placed, ({ view }) => view)].map(([view, inView]) =>
      select(view, selectBelow(inView.map(({ given }) => given))),
    ),
    problems: placed
      .filter(({ isRead }) => !isRead)
      .map(({ given }) => ({ path: given, line: null, message: whyNotRead(given, disk) })),
  };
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
      accepted: accepted.map(acceptedJson),
    })),
    accepted: result.accepted.map(acceptedJson),
    excluded: result.excluded,
    change: result.change && changeJson(result.change),
  };
}

function acceptedJson(finding: AcceptedFinding): Record<string, unknown> {
  return { ...findingJson(finding), because: finding.because };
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

function reads({ scan, excluded }: LintView, isWanted: Selection): boolean {
  return (
    scan.reviewedFiles.some(isWanted) || excluded.some(isWanted) || scan.unreadable.some((file) => isWanted(file.path))
  );
}

/** A command or a CLAUDE.md has its place in the layout, and must not be judged as a stray agent. */
function knows(view: LintView, isWanted: Selection): boolean {
  return reads(view, isWanted) || view.scan.companions.some((companion) => isWanted(companion.path));
}

/** Problems all stay: a config or settings file elsewhere bears on the selected files too. */
export function narrowView({ scan, isWanted, excluded }: PlacedView): LintResult {
  const wanted = <Item extends { path: string }>(items: Item[]): Item[] => items.filter((item) => isWanted(item.path));
  const checklists = wanted(scan.checklists);
  const listedUnchecked = uncheckedIn(scan.checklists);
  const stillUnchecked = uncheckedIn(checklists);
  const hosts = new Set(wanted(scan.agents).map((agent) => agent.host));
  return {
    reviewedFiles: scan.reviewedFiles.filter(isWanted),
    findings: wanted(scan.findings),
    accepted: wanted(scan.accepted),
    excluded,
    readOnlyFiles: [...scan.agents, ...scan.companions].filter(({ editable }) => !editable).map(({ path }) => path),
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
export function mergeResults(results: readonly LintResult[]): LintResult {
  const gather = <Key extends Exclude<keyof LintResult, "facts" | "change">>(key: Key): LintResult[Key][number][] =>
    results.flatMap((result): LintResult[Key][number][] => result[key]);
  return {
    reviewedFiles: unique(gather("reviewedFiles")).sort(),
    findings: uniqueBy(gather("findings"), (each) => JSON.stringify(findingJson(each))).sort(compareFindings),
    accepted: uniqueBy(gather("accepted"), (each) => JSON.stringify(findingJson(each))).sort(compareFindings),
    excluded: unique(gather("excluded")).sort(),
    readOnlyFiles: gather("readOnlyFiles"),
    notChecked: unique(gather("notChecked")).sort(),
    checklists: uniqueBy(gather("checklists"), ({ path }) => path).sort((a, b) => compareText(a.path, b.path)),
    unreadable: uniqueBy(gather("unreadable"), ({ path }) => path),
    problems: uniqueBy(gather("problems"), ({ path, message }) => path + message),
    facts: Object.assign({}, ...results.map((result) => result.facts).reverse()),
  };
}
