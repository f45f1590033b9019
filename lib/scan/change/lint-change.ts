import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import type { AcceptedFinding, Finding } from "@/lib/model/agents/finding";
import { StocktakeError } from "@/lib/model/base/errors";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";
import { createDisk } from "../disk";
import { type LintOptions, type LintResult, mergeResults, narrowView, type PlacedView, placePaths } from "../lint";
import { findAcceptedReason, toFinding } from "../run-rules";
import { type BaseCommit, openBaseCommit } from "./base-commit";
import { createBaseDisk } from "./base-disk";
import type { Change, Side } from "./change";
import { findAlike, findNewFindings, findRenames, matchAgents, pairUp } from "./matching";
import { brokenLaunch } from "./rules/broken-launch";
import { CHANGE_RULES } from "./rules/rules";
import { summarize } from "./summary";

export interface ChangeOptions extends LintOptions {
  base: string;
  budget?: number;
}

/** Lints the working tree, and keeps what is not so at `options.base`. `today` may have fixes laid over `real`. */
export function lintChange(
  paths: readonly string[],
  { base, budget, ...options }: ChangeOptions,
  environment: Environment,
  real: Disk = createDisk(),
  today: Disk = real,
): LintResult {
  const { views, problems } = placePaths(paths, options, environment, today);
  const commit = openCommitFor(paths, base, environment, real);
  const baseDisk = createBaseDisk(real, commit);
  const compared = views.map((view) => ({ view, change: compare(view, baseDisk, commit, budget) }));

  const result = mergeResults(compared.map(({ view, change }) => keepNew(narrowView(view), change)));
  const change = summarize(
    compared.map((each) => each.change),
    base,
    commit.id,
  );
  // A folder that the change has emptied is no slip of the user's.
  if (change.filesBefore === 0) result.problems.push(...problems);
  if (!commit.isAncestor) {
    const cure = `To see this branch's work alone, use --base "$(git merge-base ${base} HEAD)".`;
    const message = `${base} has commits that HEAD lacks, and what they brought counts as undone here. ${cure}`;
    result.problems.push({ path: commit.top, line: null, message });
  }
  return { ...result, change };
}

function openCommitFor(paths: readonly string[], base: string, environment: Environment, disk: Disk): BaseCommit {
  const [first = environment.cwd, ...others] = paths
    .map((each) => path.resolve(environment.cwd, each))
    .map((each) => disk.realPath(disk.kindOf(each) === "folder" ? each : path.dirname(each)));
  const commit = openBaseCommit(base, first, environment);
  const stray = others.find((folder) => !isInside(folder, commit.top));
  if (stray)
    throw new StocktakeError("usage", `${stray} is outside the repository ${commit.top}. Lint it in a run of its own.`);
  return commit;
}

function compare(view: PlacedView, baseDisk: Disk, commit: BaseCommit, budget: number | undefined): Change {
  const toSide = (scan: Scan, disk: Disk): Side => ({
    scan,
    disk,
    agents: scan.agents.filter((agent) => !view.isExcluded(agent.path)),
  });
  const dir = view.dir === null || baseDisk.kindOf(view.dir) ? view.dir : findFormerPlace(view, baseDisk, commit);
  // Where there was nothing, a disk with no file at all gives an empty scan.
  const scan =
    dir === undefined ? view.scanOther(createEmptyDisk(baseDisk, view), view.dir) : view.scanOther(baseDisk, dir);
  const [before, after] = [toSide(scan, baseDisk), toSide(view.scan, view.disk)];
  const renamed = findRenames(before, after);
  const counterparts = matchAgents(before, after, renamed);
  const isWanted = (file: string): boolean =>
    view.isWanted(file) || (typeof dir === "string" && dir !== view.dir && isInside(file, dir));
  return {
    before,
    after,
    renamed,
    counterparts,
    budget,
    isWanted,
    isExcluded: view.isExcluded,
    configOf: view.configOf,
  };
}

/** Where the folder or file was, if the change has moved the whole of it. */
function findFormerPlace({ dir, scan, disk }: PlacedView, baseDisk: Disk, commit: BaseCommit): string | undefined {
  const endings = new Set(scan.reviewedFiles.map((file) => path.extname(file)));
  const gone = [...commit.files.keys()].filter((file) => endings.has(path.extname(file)) && !disk.kindOf(file));
  const alike = findAlike(
    gone.map((file) => baseDisk.read(file)).filter((file) => file.ok),
    scan.reviewedFiles.map((file) => disk.read(file)).filter((file) => file.ok),
  );
  for (const [file, old] of alike) {
    if (file.path === dir) return old.path;
    const tail = file.path.slice(dir?.length);
    const former = old.path.slice(0, -tail.length);
    if (old.path.endsWith(tail) && !disk.kindOf(former)) return former;
  }
  return undefined;
}

function createEmptyDisk(baseDisk: Disk, { dir }: PlacedView): Disk {
  return { ...baseDisk, kindOf: (entry) => (entry === dir ? "folder" : baseDisk.kindOf(entry)) };
}

function keepNew(result: LintResult, change: Change): LintResult {
  const fresh = new Set(findNewFindings(change));
  const { findings, accepted } = runChangeRules(change);
  // A host's own rule for a launch of an unknown name would say the same again, without the cause.
  const broken = new Set(
    findings.filter(({ rule }) => rule === brokenLaunch.id).map(({ path, line }) => `${path}:${line}`),
  );
  const isRepeat = ({ rule, path, line }: Finding): boolean =>
    rule.endsWith("/missing-agent") && broken.has(`${path}:${line}`);
  const oldAccepted = pairUp(change.before.scan.accepted, result.accepted, [
    ({ rule, path: file, because }, isOld) => [rule, (isOld && change.renamed.get(file)) || file, because].join("\n"),
  ]);
  return {
    ...result,
    findings: [...result.findings.filter((finding) => fresh.has(finding) && !isRepeat(finding)), ...findings],
    accepted: [...result.accepted.filter((finding) => !oldAccepted.has(finding)), ...accepted],
    // They tell how every rule came out, on old faults too.
    checklists: [],
  };
}

function runChangeRules(change: Change): Pick<LintResult, "findings" | "accepted"> {
  const findings: Finding[] = [];
  const accepted: AcceptedFinding[] = [];
  for (const rule of CHANGE_RULES) {
    for (const report of rule.check(change)) {
      const severity = change.configOf(report.about.root).rules.get(rule.id) ?? report.severity ?? rule.severity;
      if (severity === "off" || !(change.isWanted(report.path) || change.isWanted(report.about.path))) continue;
      const finding = toFinding(rule, report, severity);
      const because = findAcceptedReason(finding, report, change.after.disk);
      if (because === undefined) findings.push(finding);
      else accepted.push({ ...finding, because });
    }
  }
  return { findings, accepted };
}
