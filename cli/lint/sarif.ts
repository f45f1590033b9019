import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Finding, RuleInfo, Severity } from "@/lib/model/agents/finding";
import type { LintResult } from "@/lib/scan/lint";
import { name, version } from "@/package.json";
import { prefixedMessage, type ReportContext, relativeTo } from "./context";

type Json = Record<string, unknown>;

const LEVELS: Record<Severity, string> = { blocking: "error", warning: "warning", info: "note" };
const SOURCE_ROOT = "%SRCROOT%";

export function sarifReport(result: LintResult, { rules, environment }: ReportContext): Json {
  const indexes = new Map([...rules.keys()].map((id, index) => [id, index]));

  function artifactLocation(file: string): Json {
    const relative = relativeTo(environment.cwd, file);
    if (relative === null) return { uri: pathToFileURL(file).href };
    return { uri: relative.split("/").map(encodeURIComponent).join("/"), uriBaseId: SOURCE_ROOT };
  }
  const locations = (file: string, region?: Json): Json[] => [
    { physicalLocation: { artifactLocation: artifactLocation(file), region } },
  ];
  const toResult = (finding: Finding): Json => ({
    ruleId: finding.rule,
    ruleIndex: indexes.get(finding.rule),
    level: LEVELS[finding.severity],
    message: toMessage(prefixedMessage(finding)),
    locations: locations(finding.path, { startLine: finding.line, startColumn: finding.column }),
  });

  const accepted = result.accepted.map((finding) => ({
    ...toResult(finding),
    suppressions: [{ kind: "inSource", justification: finding.because }],
  }));
  const toolExecutionNotifications = [
    ...[...result.unreadable, ...result.problems].map((problem) => ({
      level: "warning",
      message: toMessage(problem.message),
      locations: locations(problem.path),
    })),
    ...result.notChecked.map((id) => ({
      level: "note",
      message: { text: `${id} was not checked.` },
      associatedRule: { id, index: indexes.get(id) },
    })),
  ];
  return sarifLog([...rules.values()], {
    originalUriBaseIds: { [SOURCE_ROOT]: { uri: pathToFileURL(path.join(environment.cwd, path.sep)).href } },
    columnKind: "utf16CodeUnits",
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    artifacts: result.reviewedFiles.map((file) => ({ location: artifactLocation(file) })),
    results: [...result.findings.map(toResult), ...accepted],
  });
}

/** Without a `run`, it is SARIF's form for exporting rules. */
export function sarifLog(rules: readonly RuleInfo[], run: Json = {}): Json {
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name, version, rules: rules.map(toDescriptor) } }, ...run }],
  };
}

/** In SARIF, a single brace opens or closes a placeholder. */
function toMessage(text: string): Json {
  return { text: text.replace(/[{}]/g, "$&$&") };
}

function toDescriptor(rule: RuleInfo): Json {
  return {
    id: rule.id,
    shortDescription: toMessage(rule.summary),
    fullDescription: toMessage(rule.reason),
    help: toMessage(rule.cure),
    defaultConfiguration: rule.severity === "off" ? { enabled: false } : { level: LEVELS[rule.severity] },
    properties: { tags: [rule.host, rule.group] },
  };
}
