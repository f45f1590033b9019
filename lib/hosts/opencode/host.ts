import { VERDICT_KINDS } from "@/lib/model/reviews/verdict";
import type { Host } from "@/lib/model/scanning/host";
import { ABSORBERS, CATALOG_DATE } from "./catalog/catalog";
import { openCodeEditor } from "./editor/editor";
import { discover, type OpenCodeSubject } from "./loading/discover";
import { openCodeRules } from "./rules/rules";

export const openCode: Host<OpenCodeSubject> = {
  id: "opencode",
  discover,
  rules: openCodeRules,
  editor: openCodeEditor,
  verdicts: VERDICT_KINDS,
  // Models come from any provider, so there is no list of current ones.
  catalog: { asOf: CATALOG_DATE, absorbers: ABSORBERS, currentModels: [] },
  hasChecklist: false,
};
