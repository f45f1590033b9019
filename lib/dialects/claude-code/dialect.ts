import type { Dialect } from "@/lib/model/dialect";
import { VERDICT_KINDS } from "@/lib/model/verdict";
import { ABSORBERS } from "./absorbers";
import { CATALOG_DATE, CURRENT_MODELS } from "./catalog";
import { discover } from "./discover";
import { editor } from "./editor";
import type { Subject } from "./subject";

export const claudeCode: Dialect<Subject> = {
  id: "claude-code",
  discover,
  editor,
  verdicts: VERDICT_KINDS,
  catalog: { asOf: CATALOG_DATE, absorbers: ABSORBERS, currentModels: CURRENT_MODELS },
  hasChecklist: false,
};
