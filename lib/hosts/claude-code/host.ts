import { VERDICT_KINDS } from "@/lib/model/reviews/verdict";
import type { DefaultHost } from "@/lib/model/scanning/host";
import { ABSORBERS } from "./catalog/absorbers";
import { CATALOG_DATE, CURRENT_MODELS } from "./catalog/catalog";
import { editor } from "./editor/editor";
import { findUserRoot, places } from "./layout/places";
import { launchSyntax } from "./layout/reach";
import { discover } from "./loading/discover";
import { readListed } from "./loading/listed";
import type { Subject } from "./loading/subject";
import { claudeCodeRules } from "./rules/rules";
import { switches } from "./switches/switches";
import { usage } from "./usage/role";

export const claudeCode: DefaultHost<Subject> = {
  id: "claude-code",
  label: "Claude Code",
  wording: { paidIn: "every session" },
  places,
  findUserRoot,
  discover,
  readListed,
  rules: claudeCodeRules,
  editor,
  launchSyntax,
  switches,
  usage,
  verdicts: VERDICT_KINDS,
  editingTools: ["Write", "Edit"],
  catalog: { asOf: CATALOG_DATE, absorbers: ABSORBERS, currentModels: CURRENT_MODELS },
  warning: { tokens: 15_000, charactersPerToken: 4 },
};
