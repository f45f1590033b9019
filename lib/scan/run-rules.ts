import { findAcceptance } from "@/lib/analysis/acceptances";
import type { Definition } from "@/lib/model/agents/agent";
import {
  type AcceptedFinding,
  type Checklist,
  type Finding,
  type LintSubject,
  type Report,
  type RuleInfo,
  SEVERITIES,
  type Severity,
} from "@/lib/model/agents/finding";
import { groupBy, memoize, once } from "@/lib/model/base/collections";
import { compareText, type Passage, spanOf } from "@/lib/model/base/text";
import type { Config } from "@/lib/model/scanning/config";
import type { Disk, TextFile } from "@/lib/model/scanning/disk";
import type { Graph } from "@/lib/model/scanning/graph";
import type { Host, ScanContext } from "@/lib/model/scanning/host";

interface OwnedFinding {
  finding: Finding;
  agentId: string | undefined;
}

export interface RuleRun {
  findings: OwnedFinding[];
  accepted: AcceptedFinding[];
  notChecked: string[];
  checklists: Checklist[];
}

export function runRules(host: Host, subjects: readonly LintSubject[], context: ScanContext): RuleRun {
  const run: RuleRun = { findings: [], accepted: [], notChecked: [], checklists: [] };
  const strict = context.options.strict ?? false;

  const listRulesOn = memoize(({ rules: levels }: Config) =>
    host.rules.filter((rule) => (levels.get(rule.id) ?? defaultLevel(rule, strict)) !== "off"),
  );

  /** Files each report as a finding or as accepted, and returns the worst that stands. */
  function record(rule: RuleInfo, reports: Report[], config: Config, checklist: Checklist): Severity | "passed" {
    const severities = new Set<Severity>();
    for (const report of reports) {
      const severity = config.rules.get(rule.id) ?? defaultLevel(rule, strict, report);
      if (severity === "off") continue;
      const finding = toFinding(rule, report, severity);
      const because = findAcceptedReason(finding, report, context.disk);
      if (because !== undefined) {
        checklist.accepted.push({ ...finding, because });
      } else {
        run.findings.push({ finding, agentId: report.agentId });
        severities.add(severity);
      }
    }
    return SEVERITIES.find((each) => severities.has(each)) ?? "passed";
  }

  for (const subject of subjects) {
    const config = context.configOf(subject.root);
    const checklist: Checklist = { path: subject.path, checks: [], accepted: [] };
    for (const rule of listRulesOn(config)) {
      const result = rule.check(subject);
      if (result === "not-checked") run.notChecked.push(rule.id);
      // Nearly every rule passes, and without a checklist that leaves nothing to record.
      if (result.length === 0 && !host.hasChecklist) continue;
      const outcome = Array.isArray(result) ? record(rule, result, config, checklist) : result;
      if (host.hasChecklist)
        checklist.checks.push({ rule: rule.id, group: rule.group, summary: rule.summary, outcome });
    }
    run.accepted.push(...checklist.accepted);
    if (host.hasChecklist) run.checklists.push(checklist);
  }
  return run;
}

/** Adds to a host's run. A name that its other findings already speak of on a line is not reported again. */
export function judgeMissingLaunches(host: Host, graph: Graph, run: RuleRun, context: ScanContext): OwnedFinding[] {
  const rule = host.rules.find((each) => each.checkMissingLaunch);
  if (!rule) return [];
  const known = [...run.findings.map(({ finding }) => finding), ...run.accepted];
  const byLine = groupBy(known, ({ line, path }) => `${line} ${path}`);
  const added = graph.missing.flatMap((launch) => {
    const report = launch.host === host.id && rule.checkMissingLaunch?.(launch);
    const onLine = byLine.get(`${launch.line} ${launch.path}`) ?? [];
    if (!report || onLine.some(({ message }) => message.includes(launch.name))) return [];
    const level = context.configOf(launch.root).rules.get(rule.id);
    const severity = level ?? defaultLevel(rule, context.options.strict ?? false, report);
    if (severity === "off") return [];
    const finding = toFinding(rule, report, severity);
    const because = findAcceptedReason(finding, report, context.disk);
    if (because === undefined) return { finding, agentId: undefined };
    run.accepted.push({ ...finding, because });
    return [];
  });
  run.findings = run.findings.concat(added);
  return added;
}

function defaultLevel(rule: RuleInfo, strict: boolean, report?: Report): Severity | "off" {
  const strictLevel = strict ? (report?.strictSeverity ?? rule.strictSeverity) : undefined;
  return strictLevel ?? report?.severity ?? rule.severity;
}

const asPassage = memoize(({ path, text }: TextFile): Passage => ({ path, text, firstLine: 1, folded: false }));

/** The reason in the comment that accepts a finding. A blocking one cannot be accepted. */
export function findAcceptedReason(
  { rule, severity, path, line }: Finding,
  report: Report,
  disk: Disk,
): string | undefined {
  if (severity === "blocking") return undefined;
  const file = disk.read(path);
  return report.acceptedBecause ?? (file.ok ? findAcceptance(asPassage(file), [rule], line) : undefined);
}

export function toFinding(rule: RuleInfo, { path, line, column, message, fix }: Report, severity: Severity): Finding {
  const finding = { rule: rule.id, severity, topic: rule.topic, path, line, column, message, fix: null };
  if (typeof fix !== "function") return Object.assign(finding, { fix: fix ?? null });
  return Object.defineProperty(finding, "fix", { get: once(() => fix() ?? null) });
}

export function compareFindings(a: Finding, b: Finding): number {
  return compareText(a.path, b.path) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule);
}

/** Returns a look-up of the findings that name an agent or lie in its text. */
export function findingsByAgent(findings: readonly OwnedFinding[]): (agent: Definition) => Finding[] {
  const named = groupBy(findings, ({ agentId }) => agentId);
  const byFile = groupBy(named.get(undefined) ?? [], ({ finding }) => finding.path);
  const byLine = memoize((inFile: OwnedFinding[]) => groupBy(inFile, ({ finding }) => finding.line));

  function within(passage: Passage): OwnedFinding[] {
    const inFile = byFile.get(passage.path);
    if (!inFile) return [];
    const { start, end } = spanOf(passage);
    // Whichever is shorter, since one file can hold thousands of agents as well as of findings.
    if (inFile.length <= end - start)
      return inFile.filter(({ finding }) => finding.line >= start && finding.line <= end);
    return Array.from({ length: end - start + 1 }, (_, offset) => byLine(inFile).get(start + offset) ?? []).flat();
  }

  return (agent) => {
    const owned = new Set([...(named.get(agent.id) ?? []), ...[agent.excerpt, ...agent.body].flatMap(within)]);
    return [...owned].map(({ finding }) => finding).sort(compareFindings);
  };
}
