import type { Subject } from "@/lib/dialects/claude-code/subject";
import type { Rule } from "@/lib/model/finding";
import { conventionRules } from "./conventions";
import { fileRules } from "./files";
import { keyRules } from "./keys";
import { loadingRules } from "./loading";
import { modelRules } from "./models";
import { referenceRules } from "./references";
import { toolRules } from "./tools";
import { valueRules } from "./values";

export const claudeCodeRules: readonly Rule<Subject>[] = [
  ...loadingRules,
  ...fileRules,
  ...keyRules,
  ...valueRules,
  ...toolRules,
  ...modelRules,
  ...referenceRules,
  ...conventionRules,
];
