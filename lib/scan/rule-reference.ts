import { HOSTS } from "@/lib/hosts/hosts";
import type { RuleInfo } from "@/lib/model/agents/finding";
import { CHANGE_RULES } from "./change/rules/rules";

export type ListedRule = RuleInfo & { hostLabel: string };

/** Every rule as plain data, in the order of the reference. */
export function ruleReference(): ListedRule[] {
  return [...HOSTS, { label: "Pull request", rules: CHANGE_RULES }].flatMap(({ label, rules }) =>
    rules.map((rule) => ({ ...dropChecks(rule), hostLabel: label })),
  );
}

function dropChecks(rule: RuleInfo & { check: unknown; checkMissingLaunch?: unknown }): RuleInfo {
  const { check: _check, checkMissingLaunch: _checkMissingLaunch, ...info } = rule;
  return info;
}
