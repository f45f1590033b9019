import { compareText } from "@/lib/model/base/text";
import type { ScriptRule } from "./checks";
import { connectionRules } from "./connections";
import { identityRules } from "./identity";
import { orgRules } from "./org";
import { qualityRules } from "./quality";
import { referenceRules } from "./references";
import { actionRules } from "./runtime-actions";
import { agentRules } from "./runtime-agent";
import { statementRules } from "./runtime-statements";
import { blockRules } from "./structure-blocks";
import { logicRules } from "./structure-logic";
import { variableRules } from "./structure-variables";
import { syntaxRules } from "./syntax";

/** In the order of the report: by group, and then by number. */
export const agentScriptRules: readonly ScriptRule[] = [
  ...syntaxRules,
  ...referenceRules,
  ...byId([...blockRules, ...variableRules, ...logicRules]),
  ...identityRules,
  ...connectionRules,
  ...orgRules,
  ...byId([...actionRules, ...statementRules, ...agentRules]),
  ...qualityRules,
];

function byId(rules: ScriptRule[]): ScriptRule[] {
  return rules.sort((a, b) => compareText(a.id, b.id));
}
