import { fieldRules } from "./fields";
import { loadingRules } from "./loading";
import { restrictionRules } from "./restrictions";
import type { OpenCodeRule } from "./rule";
import { slimConfigRules } from "./slim-config";
import { slimTeamRules } from "./slim-team";
import { versionRules } from "./versions";

export const openCodeRules: readonly OpenCodeRule[] = [
  ...loadingRules,
  ...restrictionRules,
  ...versionRules,
  ...fieldRules,
  ...slimConfigRules,
  ...slimTeamRules,
];
