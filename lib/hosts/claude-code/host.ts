import { VERDICT_KINDS } from "@/lib/model/reviews/verdict";
import type { Host } from "@/lib/model/scanning/host";
import { ABSORBERS } from "./catalog/absorbers";
import { CATALOG_DATE, CURRENT_MODELS } from "./catalog/catalog";
import { editor } from "./editor/editor";
import { discover } from "./loading/discover";
import type { Subject } from "./loading/subject";
import { claudeCodeRules } from "./rules/rules";

export const claudeCode: Host<Subject> = {
  id: "claude-code",
  discover,
  rules: claudeCodeRules,
  editor,
  verdicts: VERDICT_KINDS,
  catalog: { asOf: CATALOG_DATE, absorbers: ABSORBERS, currentModels: CURRENT_MODELS },
  hasChecklist: false,
};
