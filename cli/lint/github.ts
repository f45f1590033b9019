import type { Severity } from "@/lib/model/agents/finding";
import type { LintResult } from "@/lib/scan/lint";
import { printable } from "../terminal";
import { cureOf, prefixedMessage, type ReportContext, relativeTo } from "./context";
import { idRanges } from "./text";

const COMMANDS: Record<Severity, string> = { blocking: "error", warning: "warning", info: "notice" };

/** Workflow commands, which GitHub Actions shows as annotations on the lines. */
export function githubReport(result: LintResult, context: ReportContext): string {
  const { cwd, variables } = context.environment;
  const fileOf = (path: string): string => relativeTo(variables.GITHUB_WORKSPACE || cwd, path) ?? path;

  const findings = result.findings.map((finding) =>
    annotation(
      finding.severity,
      { file: fileOf(finding.path), line: finding.line, col: finding.column, title: finding.rule },
      `${prefixedMessage(finding)}\n${cureOf(finding, context)}`,
    ),
  );
  const problems = [...result.unreadable.map((file) => ({ ...file, line: null })), ...result.problems].map((problem) =>
    annotation("warning", { file: fileOf(problem.path), line: problem.line ?? 1, title: "Not read" }, problem.message),
  );
  const notChecked =
    result.notChecked.length === 0 ? [] : [annotation("info", { title: "Not checked" }, idRanges(result.notChecked))];
  return [...problems, ...findings, ...notChecked].join("\n");
}

function annotation(severity: Severity, properties: Record<string, string | number>, message: string): string {
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${COMMANDS[severity]} ${pairs.join(",")}::${escaped(message, /[%\r\n]/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}
