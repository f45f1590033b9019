import type { Rule } from "@/lib/model/agents/finding";
import type { Subject } from "../loading/subject";
import { conventionRules } from "./conventions";
import { fileRules } from "./files";
import { keyRules } from "./keys";
import { loadingRules } from "./loading";
import { modelRules } from "./models";
import { referenceRules } from "./references";
import { restrictionRules } from "./restrictions";
import { toolRules } from "./tools";
import { valueRules } from "./values";

export const claudeCodeRules: readonly Rule<Subject>[] = [
  ...loadingRules,
  ...fileRules,
  ...keyRules,
  ...valueRules,
  ...toolRules,
  ...restrictionRules,
  ...modelRules,
  ...referenceRules,
  ...conventionRules,
];
