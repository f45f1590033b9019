import { defineHost } from "@/lib/hosts/kit/define-host";
import { markdown } from "@/lib/hosts/kit/markdown/syntax";
import { places } from "./layout/places";
import { type CursorAgent, load, WRITING_TOOLS } from "./loading/load";
import { rules } from "./rules/rules";

const SKILL_FOLDERS = [".agents", ".claude", ".codex"];

export const cursor = defineHost<CursorAgent>({
  id: "cursor",
  label: "Cursor",
  places,
  syntax: markdown,
  listProjects: ({ environment }) => [environment.cwd],
  load,
  companions: { userSkills: SKILL_FOLDERS, projectSkills: SKILL_FOLDERS, memory: ["AGENTS.md"] },
  promptFolders: { commands: "command", rules: "rule" },
  rules,
  launchSyntax: { parameters: ["subagent_type"], calls: ["Task"] },
  switches: { whyNone: "Cursor documents no way to switch one agent off." },
  editingTools: [WRITING_TOOLS],
  readOnly: { cure: "Set readonly: true", isInDoubt: ({ doubts }) => doubts.length > 0 },
  catalog: { asOf: "2026-12-25", currentModels: [], absorbers: [] },
});
