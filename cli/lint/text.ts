import { type Checklist, type Finding, type Outcome, SEVERITIES } from "@/lib/model/agents/finding";
import { groupBy, unique } from "@/lib/model/base/collections";
import { clip, formatNumber, plural } from "@/lib/model/base/text";
import { explainResult, type LintResult } from "@/lib/scan/lint";
import type { Paint, Style } from "../colour";
import { describeCost } from "./change";
import { cureOf, isCatalogRule, prefixedMessage, type ReportContext, shortPath } from "./context";
import { cutExcerpt } from "./excerpt";

export const OUTCOME_STYLES: Record<Outcome, Style> = {
  blocking: "red",
  warning: "yellow",
  info: "cyan",
  passed: "green",
  "not-applicable": "dim",
  "not-checked": "yellow",
};
const OUTCOMES = [...SEVERITIES, "passed", "not-applicable", "not-checked"] as const;
const MESSAGE_LENGTH = 600;

export function textReport(result: LintResult, context: ReportContext): string {
  const findings = groupBy(result.findings, (finding) => finding.path);
  const checklists = new Map(result.checklists.map((checklist) => [checklist.path, checklist]));
  const sections = unique([...findings.keys(), ...checklists.keys()])
    .sort()
    .map((file) => fileSection(file, findings.get(file) ?? [], checklists.get(file), context));
  return [...sections, summary(result, context.paint)].map((lines) => lines.join("\n")).join("\n\n");
}

export function fileSection(
  file: string,
  findings: readonly Finding[],
  checklist: Checklist | undefined,
  context: ReportContext,
): string[] {
  const { paint } = context;
  const read = context.disk.read(file);
  const source = read.ok ? read.text.split("\n") : [];
  const heading = paint(oneLine(shortPath(file, context.environment)), "bold");
  const formatFinding = (finding: Finding): string[] => findingLines(finding, source[finding.line - 1], context);
  if (!checklist) return [heading, ...findings.flatMap(formatFinding).map(indented)];

  const groupOf = (finding: Finding): string | undefined => context.rules.get(finding.rule)?.group;
  const groups = [...groupBy(checklist.checks, (check) => check.group)].flatMap(([group, checks]) => {
    const accepted = checklist.accepted.filter((finding) => groupOf(finding) === group);
    const details = [
      ...outcomeLines(checks, new Set(accepted.map((finding) => finding.rule)), paint),
      ...findings.filter((finding) => groupOf(finding) === group).flatMap(formatFinding),
      ...accepted.flatMap((finding) => acceptedLines(finding, paint)),
    ];
    return [paint(group, "bold"), ...details.map(indented)];
  });
  return [heading, ...groups.map(indented)];
}

function findingLines(finding: Finding, sourceLine: string | undefined, context: ReportContext): string[] {
  const { paint } = context;
  const style = OUTCOME_STYLES[finding.severity];
  const id = isCatalogRule(finding.rule) ? "" : `  ${paint(finding.rule, "dim")}`;
  const message = paint(clip(prefixedMessage(finding), MESSAGE_LENGTH));
  const lines = [`${finding.line}:${finding.column}  ${paint(finding.severity, style)}  ${message}${id}`];
  if (sourceLine?.trim()) {
    const { text, indent } = cutExcerpt(sourceLine, finding.column);
    const bar = paint("  |", "dim");
    lines.push(`${bar} ${text}`, `${bar} ${" ".repeat(indent)}${paint("^", style)}`);
  }
  const cure = cureOf(finding, context);
  return finding.message.includes(cure) ? lines : [...lines, paint(`  = ${oneLine(cure)}`, "dim")];
}

function acceptedLines(finding: Checklist["accepted"][number], paint: Paint): string[] {
  const message = paint(clip(prefixedMessage(finding), MESSAGE_LENGTH));
  return [
    `${finding.line}:${finding.column}  ${paint("accepted", "green")}  ${message}`,
    paint(`  = Because: ${clip(finding.because, MESSAGE_LENGTH)}`, "dim"),
  ];
}

/** Every check of a group on one line, by outcome. A check whose findings were all accepted did not simply pass. */
function outcomeLines(checks: Checklist["checks"], accepted: ReadonlySet<string>, paint: Paint): string[] {
  const quiet = checks.filter(({ rule, outcome }) => !(outcome === "passed" && accepted.has(rule)));
  const parts = OUTCOMES.flatMap((outcome) => {
    const ids = quiet.filter((check) => check.outcome === outcome).map((check) => check.rule);
    if (ids.length === 0) return [];
    return [`${paint(outcome.replace("-", " "), OUTCOME_STYLES[outcome])} ${paint(idRanges(ids), "dim")}`];
  });
  return parts.length === 0 ? [] : [parts.join("; ")];
}

/** "STR-001..003, 007" for four ids of the catalog. Other ids stay whole. */
export function idRanges(ids: readonly string[]): string {
  const numbered = groupBy(ids.filter(isCatalogRule).sort(), (id) => id.slice(id.indexOf("-") + 1, -3));
  const families = [...numbered].map(([family, members]) => {
    const numbers = new Set(members.map((id) => Number(id.slice(-3))));
    const padded = (number: number): string => String(number).padStart(3, "0");
    const ranges = [...numbers]
      .filter((number) => !numbers.has(number - 1))
      .map((first) => {
        let last = first;
        while (numbers.has(last + 1)) last++;
        return first === last ? padded(first) : `${padded(first)}..${padded(last)}`;
      });
    return family + ranges.join(", ");
  });
  return [...ids.filter((id) => !isCatalogRule(id)), ...families].join(", ");
}

/** "1 blocking, 3 warnings". */
export function countFindings(result: LintResult, paint: Paint): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const count = result.findings.filter((finding) => finding.severity === severity).length;
    const text = severity === "warning" ? plural(count, severity) : `${formatNumber(count)} ${severity}`;
    return count === 0 ? [] : [paint(text, OUTCOME_STYLES[severity])];
  });
  return counts.length === 0 ? paint(result.change ? "no new findings" : "no findings", "green") : counts.join(", ");
}

function summary(result: LintResult, paint: Paint): string[] {
  const { change, accepted, excluded } = result;
  const checked = `${plural(result.reviewedFiles.length, "file")} checked${change ? ` against ${paint(oneLine(change.base))}` : ""}`;
  const lines = [
    `${checked}: ${countFindings(result, paint)}${accepted.length > 0 ? `, ${accepted.length} accepted` : ""}.`,
  ];
  if (change) lines.push(describeCost(change));
  if (excluded.length > 0) lines.push(`${plural(excluded.length, "file")} excluded.`);
  if (result.unreadable.length > 0)
    lines.push(paint(`${plural(result.unreadable.length, "file")} could not be read.`, "yellow"));
  const { notChecked, versions } = explainResult(result);
  if (result.notChecked.length > 0)
    lines.push([`Not checked: ${idRanges(result.notChecked)}.`, ...notChecked].join(" "));
  return [...lines, ...versions.map((line) => paint(line))];
}

/** A line break in a name could pass for a line of the report. */
function oneLine(text: string): string {
  return text.replaceAll("\n", "\\n");
}

function indented(line: string): string {
  return `  ${line}`;
}
