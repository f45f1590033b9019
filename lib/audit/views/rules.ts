import { groupBy } from "@/lib/model/base/collections";
import type { RuleView } from "@/lib/model/views/rules";
import { ruleReference } from "@/lib/scan/rule-reference";
import type { Workspace } from "../context";

export function rulesView({ scan }: Workspace): RuleView[] {
  const findings = groupBy(scan.findings, ({ rule }) => rule);
  return ruleReference().map((rule) => ({ ...rule, found: findings.get(rule.id)?.length ?? 0 }));
}
