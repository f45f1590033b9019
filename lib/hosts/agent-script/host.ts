import type { Host } from "@/lib/model/scanning/host";
import { editor } from "./editor/editor";
import { places } from "./layout/places";
import { discover } from "./loading/discover";
import type { ScriptSubject } from "./loading/subject";
import { agentScriptRules } from "./rules/rules";
import { wording } from "./wording";

export const agentScript: Host<ScriptSubject> = {
  id: "agent-script",
  label: "Agent Script",
  wording,
  places,
  flags: [{ name: "org", value: "alias", help: 'the Salesforce org to check against, or "default"', isOnline: true }],
  discover,
  rules: agentScriptRules,
  editor,
  switches: { whyNone: "Agent Script has no setting that turns a block off: it is in its script, or it is removed." },
  // Agentforce has no skills to demote a block to, and no built-in that would take its job.
  verdicts: ["keep", "improve", "update", "merge", "retire"],
  catalog: { asOf: "2026-12-25", absorbers: [], currentModels: [] },
  routingTools: ["@utils.transition"],
  hasChecklist: true,
};
