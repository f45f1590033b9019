import { HOSTS, hostWithId } from "@/lib/hosts/hosts";
import type { RuleInfo } from "@/lib/model/agents/finding";

export type ListedRule = RuleInfo & { hostLabel: string };

/** Every rule as plain data, in the order of the reference. */
export function ruleReference(): ListedRule[] {
  return HOSTS.flatMap((host) => host.rules).map(
    ({ id, host, severity, strictSeverity, topic, group, summary, reason, cure, examples }) => ({
      id,
      host,
      hostLabel: hostWithId(host).label,
      severity,
      ...(strictSeverity && { strictSeverity }),
      topic,
      group,
      summary,
      reason,
      cure,
      examples,
    }),
  );
}
