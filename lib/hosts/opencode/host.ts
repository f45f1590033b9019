import { VERDICT_KINDS } from "@/lib/model/reviews/verdict";
import type { Host } from "@/lib/model/scanning/host";
import { ABSORBERS, CATALOG_DATE } from "./catalog/catalog";
import { openCodeEditor } from "./editor/editor";
import { places } from "./layout/places";
import { launchSyntax } from "./layout/reach";
import { discover, type OpenCodeSubject } from "./loading/discover";
import { openCodeRules } from "./rules/rules";
import { switches } from "./switches/switches";
import { usage } from "./usage/role";

export const openCode: Host<OpenCodeSubject> = {
  id: "opencode",
  label: "OpenCode",
  wording: { paidIn: "every session" },
  places,
  flags: [
    {
      name: "opencode",
      value: "version",
      help: "the OpenCode version to read files as (default: inferred)",
      choices: ["1", "2"],
    },
  ],
  discover,
  rules: openCodeRules,
  editor: openCodeEditor,
  switches,
  launchSyntax,
  usage,
  verdicts: VERDICT_KINDS,
  // Models come from any provider, so there is no list of current ones.
  editingTools: ["edit"],
  catalog: { asOf: CATALOG_DATE, absorbers: ABSORBERS, currentModels: [] },
  mergesFields: true,
  versionKey: "opencode",
};
