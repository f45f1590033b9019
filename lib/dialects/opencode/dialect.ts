import type { Dialect } from "@/lib/model/dialect";
import { VERDICT_KINDS } from "@/lib/model/verdict";
import { ABSORBERS, CATALOG_DATE } from "./catalog";
import { discover, type OpenCodeSubject } from "./discover";
import { openCodeEditor } from "./editor/editor";

export const openCode: Dialect<OpenCodeSubject> = {
  id: "opencode",
  discover,
  editor: openCodeEditor,
  verdicts: VERDICT_KINDS,
  // Models come from any provider, so there is no list of current ones.
  catalog: { asOf: CATALOG_DATE, absorbers: ABSORBERS, currentModels: [] },
  hasChecklist: false,
};
