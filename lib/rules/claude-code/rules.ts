import type { LintSubject, Rule } from "@/lib/model/finding";

export const claudeCodeRules: readonly Rule<LintSubject>[] = [];
