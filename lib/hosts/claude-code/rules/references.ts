import path from "node:path";
import { defineRules } from "@/lib/rules/define";
import { createMissingAgentRule } from "@/lib/rules/launches";
import type { PlacedBody } from "@/lib/rules/placed-body";
import { createReferenceRules } from "@/lib/rules/references";
import type { AgentSubject } from "../loading/subject";
import { locateNames } from "../parsing/tool-spans";
import { currentNameOf } from "../parsing/tools";
import { agentRules, entryOf, exampleAgent } from "./checks";

/** What the host and its agents write as they run. */
const RUNTIME_STATE =
  /^(projects|plans|todos|tasks|teams|sessions?|cache|logs?|tmp|state|metrics|artifacts|worktrees|plugins|memory|agent-memory[\w-]*)(\/|$)|^settings[\w.]*$|\.(jsonl|log)$/;

/** The names within `Agent(a, b)` in its tools. */
function listDelegates(agent: AgentSubject): { name: string; start: number }[] {
  const entry = entryOf(agent, "tools");
  return locateNames(agent.file.text, entry?.raw.includes("(") ? entry : undefined)
    .filter(({ name }) => name.endsWith(")") && currentNameOf(name) === "Agent")
    .flatMap(({ name, start }) =>
      [...name.matchAll(/(?<=[(, ])[\w:-]+(?=[,) ])/g)].map((match) => ({
        name: match[0],
        start: start + match.index,
      })),
    );
}

const specs = createReferenceRules<AgentSubject>({
  projectFolder: ".claude",
  homeFolder: ".claude",
  harnessVariable: "CLAUDE_PLUGIN_ROOT",
  projectVariable: "CLAUDE_PROJECT_DIR",
  runtimeState: RUNTIME_STATE,
  example: { folder: "", written: "~/.claude", agent: (body, name) => exampleAgent("", body, name) },
  place({ file, definition, source, context }): PlacedBody | undefined {
    const [body] = definition.body;
    const { harness, root, scope, isLoose } = source;
    const { userRoot } = context.target;
    // A folder of another name may be a plugin without a manifest.
    const leavesVariable = !source.plugin && path.basename(harness) === ".claude";
    const isProject = scope === "project";
    return body && { file, body, harness, base: root.base, userRoot, isProject, isLoose, leavesVariable, context };
  },
  skills: {
    exists: ({ knownNames }, name) => knownNames.hasSkill(name),
    listed: (agent) => locateNames(agent.file.text, entryOf(agent, "skills")),
  },
  agents: { exists: ({ knownNames }, name) => knownNames.hasAgent(name), listed: listDelegates },
});

export const referenceRules = agentRules("References", "reference", specs).concat(
  defineRules("claude-code", "References", [
    createMissingAgentRule({
      launcher: {
        "agents/reviewer.md": exampleAgent("", "Review the change.", "reviewer"),
        "commands/check.md": 'Call the Agent tool with `subagent_type: "test-runner"`.\n',
      },
      agent: { "agents/test-runner.md": exampleAgent("", "Run the tests.", "test-runner") },
    }),
  ]),
);
