import type { LintSubject, Rule } from "@/lib/model/finding";

export const openCodeRules: readonly Rule<LintSubject>[] = [];
