import type { RuleInfo } from "@/lib/model/finding";
import { HOSTS } from "./hosts";

/** Every rule as plain data, in the order of the reference. */
export function ruleReference(): RuleInfo[] {
  return HOSTS.flatMap((host) => host.rules).map(
    ({ id, dialect, severity, strictSeverity, topic, group, summary, reason, cure, examples }) => ({
      id,
      dialect,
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
