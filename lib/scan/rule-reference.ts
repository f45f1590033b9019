import { HOSTS } from "@/lib/hosts/hosts";
import type { RuleInfo } from "@/lib/model/agents/finding";

/** Every rule as plain data, in the order of the reference. */
export function ruleReference(): RuleInfo[] {
  return HOSTS.flatMap((host) => host.rules).map(
    ({ id, host, severity, strictSeverity, topic, group, summary, reason, cure, examples }) => ({
      id,
      host,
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
