import type { Dialect, Editor } from "@/lib/model/dialect";
import { VERDICT_KINDS } from "@/lib/model/verdict";
import { ABSORBERS } from "./absorbers";
import { CATALOG_DATE, CURRENT_MODELS } from "./catalog";
import { discover } from "./discover";
import type { Subject } from "./subject";

export const claudeCode: Dialect<Subject> = {
  id: "claude-code",
  discover,
  editor: {} as Editor,
  verdicts: VERDICT_KINDS,
  catalog: { asOf: CATALOG_DATE, absorbers: ABSORBERS, currentModels: CURRENT_MODELS },
  hasChecklist: false,
};
