import type { Example, Report } from "@/lib/model/agents/finding";
import { quoted, type RuleSpec } from "./define";
import { joinExamples } from "./example";

/** `launcher` is a file that launches an agent called `test-runner`, and `agent` a file that defines it. */
export function createMissingAgentRule<Subject>(example: { launcher: Example; agent: Example }): RuleSpec<Subject> {
  return {
    id: "missing-agent",
    severity: "warning",
    topic: "reference",
    summary: "A command, skill or other file launches an agent that does not exist",
    reason:
      "The host refuses the launch, so the step is skipped or goes to some other agent. Built-in agents, placeholders, examples and agents of plugins that are out of view are not reported.",
    cure: "Add the agent, or correct the name.",
    examples: { failing: example.launcher, passing: joinExamples(example.launcher, example.agent) },
    check: () => [],
    checkMissingLaunch: ({ name, path, line, column }): Report => ({
      path,
      line,
      column,
      message: `It launches the agent ${quoted(name)}, which was not found. Add that agent or correct the name, unless it comes from a folder or plugin outside this scan.`,
    }),
  };
}
