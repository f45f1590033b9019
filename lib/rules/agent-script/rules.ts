import type { LintSubject, Rule } from "@/lib/model/finding";

export const agentScriptRules: readonly Rule<LintSubject>[] = [];
