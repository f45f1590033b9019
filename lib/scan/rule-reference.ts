import { HOSTS } from "@/lib/hosts/hosts";
import type { RuleInfo } from "@/lib/model/agents/finding";

export type ListedRule = RuleInfo & { hostLabel: string };

/** Every rule as plain data, in the order of the reference. */
export function ruleReference(): ListedRule[] {
  return HOSTS.flatMap(({ label, rules }) =>
    rules.map(({ check: _check, ...info }) => ({ ...info, hostLabel: label })),
  );
}
