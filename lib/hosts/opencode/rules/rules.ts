import { fieldRules } from "./fields";
import { loadingRules } from "./loading";
import { referenceRules } from "./references";
import { restrictionRules } from "./restrictions";
import { slimConfigRules } from "./slim-config";
import { slimTeamRules } from "./slim-team";
import { versionRules } from "./versions";

export const openCodeRules = [
  ...loadingRules,
  ...restrictionRules,
  ...versionRules,
  ...fieldRules,
  ...referenceRules,
  ...slimConfigRules,
  ...slimTeamRules,
];
