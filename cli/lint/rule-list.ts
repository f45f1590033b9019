import type { RuleInfo } from "@/lib/model/agents/finding";
import { groupBy } from "@/lib/model/base/collections";
import type { ListedRule } from "@/lib/scan/rule-reference";
import type { Paint } from "../colour";
import { OUTCOME_STYLES } from "./text";

export function ruleListText(rules: readonly ListedRule[], paint: Paint): string {
  const sections = groupBy(rules, (rule) => `${rule.hostLabel}: ${rule.group}`);
  return [...sections]
    .map(([heading, members]) => {
      const width = Math.max(...members.map((rule) => rule.id.length));
      return [paint(heading, "bold"), ...members.map((rule) => ruleLine(rule, width, paint))].join("\n");
    })
    .join("\n\n");
}

function ruleLine({ id, severity, strictSeverity, summary }: RuleInfo, width: number, paint: Paint): string {
  const level = paint(severity.padEnd("blocking".length), severity === "off" ? "dim" : OUTCOME_STYLES[severity]);
  const strict = strictSeverity && strictSeverity !== severity ? paint(` (--strict: ${strictSeverity})`, "dim") : "";
  return `  ${id.padEnd(width)}  ${level}  ${summary}${strict}`;
}

export function ruleListJson(rules: readonly RuleInfo[]): Record<string, unknown>[] {
  return rules.map(({ id, severity, summary, strictSeverity, host, group, reason, cure }) => ({
    id,
    severity,
    summary,
    strict_severity: strictSeverity ?? severity,
    dialect: host,
    group,
    reason,
    cure,
  }));
}
