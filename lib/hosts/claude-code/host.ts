import { VERDICT_KINDS } from "@/lib/model/reviews/verdict";
import type { Host } from "@/lib/model/scanning/host";
import type { DefaultPlaces } from "@/lib/model/scanning/host-profile";
import { ABSORBERS } from "./catalog/absorbers";
import { CATALOG_DATE, CURRENT_MODELS } from "./catalog/catalog";
import { editor } from "./editor/editor";
import { places } from "./layout/places";
import { discover } from "./loading/discover";
import type { Subject } from "./loading/subject";
import { claudeCodeRules } from "./rules/rules";
import { usage } from "./usage/role";

export const claudeCode: Host<Subject> & { places: DefaultPlaces } = {
  id: "claude-code",
  label: "Claude Code",
  wording: { paidIn: "every session" },
  places,
  discover,
  rules: claudeCodeRules,
  editor,
  usage,
  verdicts: VERDICT_KINDS,
  catalog: { asOf: CATALOG_DATE, absorbers: ABSORBERS, currentModels: CURRENT_MODELS },
  warning: { tokens: 15_000, charactersPerToken: 4 },
};
