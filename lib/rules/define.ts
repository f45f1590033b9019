import type { HostId } from "@/lib/model/agents/agent";
import type { LintSubject, Rule, RuleInfo, Topic } from "@/lib/model/agents/finding";
import { clip } from "@/lib/model/base/text";

/** Enough to show the pattern. A list with thousands of faults must not bury the report. */
export const MAX_REPORTS = 50;

/** What a rule says of itself. The rest comes from its group. */
export type RuleText = Omit<RuleInfo, "host" | "group" | "topic"> & { topic?: Topic };

export interface RuleSpec<Subject> extends RuleText {
  check(subject: Subject): ReturnType<Rule<LintSubject>["check"]>;
  checkMissingLaunch?: Rule<LintSubject>["checkMissingLaunch"];
}

/** The rules that stand under one heading of the reference, with the host's prefix on their ids. */
export function defineRules<Subject extends LintSubject>(
  host: HostId,
  group: string,
  specs: readonly RuleSpec<Subject>[],
): Rule<Subject>[] {
  return specs.map(({ id, topic = "integrity", ...spec }) => ({
    id: qualifyId(host, id),
    host,
    group,
    topic,
    ...spec,
  }));
}

/** A number from a published catalog, such as ASV-STR-001, is known by that alone. */
export function qualifyId(host: HostId, id: string): string {
  return /^[A-Z]/.test(id) ? id : `${host}/${id}`;
}

/** A user's text within a message. */
export function quoted(text: string): string {
  return `"${clip(text.slice(0, 400), 100)}"`;
}
