import { defineHost } from "@/lib/hosts/kit/define-host";
import type { Records } from "@/lib/hosts/kit/spec";
import { catalog } from "./catalog/catalog";
import { syntax } from "./editor/syntax";
import { listProjects, places } from "./layout/places";
import { load } from "./loading/load";
import type { CodexAgent } from "./loading/role";
import { rules } from "./rules/rules";

const importReader: Records["importReader"] = async () => (await import("./usage/read")).readRollouts;

export const codex = defineHost<CodexAgent>({
  id: "codex",
  label: "Codex",
  places,
  syntax,
  listProjects,
  load,
  companions: { userSkills: [".agents"], projectSkills: [".agents"], memory: ["AGENTS.md"] },
  promptFolders: { prompts: "command" },
  droppedExample: { color: "blue" },
  rules,
  switches: {
    whyNone: "Codex has no switch for one agent. It stops loading only when its file or its table is taken away.",
  },
  launchSyntax: { parameters: ["agent_type"], calls: ["spawn_agent"] },
  editingTools: ["apply_patch"],
  readOnly: { cure: "Start the session itself read-only" },
  limitFields: ["features", "skills"],
  catalog,
  mergesFields: true,
  records: [
    { folder: "sessions", label: "Codex sessions", importReader },
    { folder: "archived_sessions", label: "Archived Codex sessions", importReader, isOptional: true },
  ],
});
