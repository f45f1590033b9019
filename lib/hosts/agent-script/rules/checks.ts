import type { Report, Rule } from "@/lib/model/agents/finding";
import { defineRules, qualifyId, type RuleSpec, type RuleText } from "@/lib/rules/define";
import { acceptanceAt } from "../loading/acceptances";
import type { Script } from "../loading/script";
import type { ScriptSubject } from "../loading/subject";

type Group = "Structure" | "Agent identity" | "Connections" | "Targets & permissions" | "Runtime gotchas" | "Quality";

export type ScriptRule = Rule<ScriptSubject>;

/** A report that is placed by a node, a word or an expression. */
export interface Flag extends Pick<Report, "message" | "severity" | "strictSeverity" | "fix"> {
  at: { start: number };
}

export type Result = Flag[] | "not-applicable" | "not-checked";

export interface Spec extends Omit<RuleText, "examples"> {
  failing: string;
  passing: string;
  check(script: Script, subject: ScriptSubject): Result;
}

/** The place of a finding about the file as a whole. */
export const FILE = { start: 0 };

/** For a case that the catalog blocks on, and today's compiler takes. */
export const RELAXED = { severity: "warning", strictSeverity: "blocking" } as const;

export function scriptRules(group: Group, specs: readonly Spec[]): ScriptRule[] {
  return defineRules("agent-script", group, specs.map(onScript));
}

function onScript({ failing, passing, check, ...info }: Spec): RuleSpec<ScriptSubject> {
  return {
    ...info,
    examples: { failing: { "Desk.agent": failing }, passing: { "Desk.agent": passing } },
    check: (subject) => {
      const { script, path } = subject;
      if (!script.isAgentforce && info.id.startsWith("ASV-")) return "not-applicable";
      const verdict = check(script, subject);
      if (!Array.isArray(verdict)) return verdict;
      return verdict.map(({ at, ...report }) => ({
        ...report,
        ...script.locate(at.start),
        path,
        acceptedBecause: acceptanceAt(script, qualifyId("agent-script", info.id), at.start),
      }));
    },
  };
}

/** Checks each item. With none, the rule does not apply. */
export function each<Item>(items: readonly Item[], check: (item: Item) => Flag | Flag[] | null): Result {
  return items.length === 0 ? "not-applicable" : items.flatMap((item) => check(item) ?? []);
}
