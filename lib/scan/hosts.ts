import { agentScript } from "@/lib/dialects/agent-script/dialect";
import { claudeCode } from "@/lib/dialects/claude-code/dialect";
import { openCode } from "@/lib/dialects/opencode/dialect";
import type { DialectId } from "@/lib/model/agent";
import type { Dialect } from "@/lib/model/dialect";
import type { LintSubject, Rule } from "@/lib/model/finding";
import { agentScriptRules } from "@/lib/rules/agent-script/rules";
import { claudeCodeRules } from "@/lib/rules/claude-code/rules";
import { openCodeRules } from "@/lib/rules/opencode/rules";

export interface Host {
  dialect: Dialect;
  rules: readonly Rule<LintSubject>[];
}

/** Proves that the rules take what the dialect hands out, and then forgets which type that is. */
function host<Subject extends LintSubject>(dialect: Dialect<Subject>, rules: readonly Rule<Subject>[]): Host {
  return { dialect, rules };
}

export const HOSTS: readonly Host[] = [
  host(claudeCode, claudeCodeRules),
  host(openCode, openCodeRules),
  host(agentScript, agentScriptRules),
];

export function dialectOf(id: DialectId): Dialect {
  const found = HOSTS.find(({ dialect }) => dialect.id === id);
  if (!found) throw new Error(`The dialect ${id} is not registered.`);
  return found.dialect;
}
