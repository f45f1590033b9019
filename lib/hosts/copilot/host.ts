import path from "node:path";
import { childOf } from "@/lib/documents/tree";
import { defineHost } from "@/lib/hosts/kit/define-host";
import { markdown } from "@/lib/hosts/kit/markdown/syntax";
import { catalog } from "./catalog/catalog";
import { listProjects, places } from "./layout/places";
import type { CopilotAgent } from "./loading/agent";
import { load } from "./loading/load";
import { rules } from "./rules/rules";
import { switches } from "./switches/switches";

export const copilot = defineHost<CopilotAgent>({
  id: "copilot",
  label: "Copilot",
  places,
  syntax: markdown,
  listProjects,
  load,
  companions: {
    userSkills: [".agents"],
    projectSkills: [".agents", ".claude"],
    memory: ["copilot-instructions.md", "AGENTS.md"],
  },
  promptFolders: { prompts: "command", instructions: "rule", hooks: "hook" },
  droppedExample: { skills: "one, two" },
  rules,
  switches,
  launchSyntax: {
    parameters: ["agent_type", "agentName"],
    calls: ["task"],
    prefixes: ["@", "--agent ", "--agent="],
    fields: ["agent", "agents"],
  },
  limitFields: ["mcp-servers", "hooks", "disable-model-invocation: true", "infer: false"],
  editingTools: ["create", "edit"],
  // In VS Code, an agent's own hook may refuse its edits.
  readOnly: {
    cure: "List its tools without edit and create",
    isInDoubt: ({ fields }) => childOf(fields, "hooks") !== undefined,
  },
  catalog,
  records: [
    {
      folder: "session-state",
      label: "Copilot CLI sessions",
      importReader: async () => (await import("./usage/read")).readEvents,
    },
  ],
  editor: {
    // The original goes by its plugin's prefix, so switching it off leaves the copy on.
    fork: (agent, text, context) => [
      { kind: "create", path: path.join(places.userFolder.locate(context.environment), "agents", agent.file), text },
      ...switches.turnOff(agent, context).edits,
    ],
  },
});
