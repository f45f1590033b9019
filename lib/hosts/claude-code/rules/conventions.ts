import type { Report } from "@/lib/model/agents/finding";
import { memoize } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import { quoted } from "@/lib/rules/define";
import { type AgentFile, stemOf } from "../loading/definition";
import type { AgentSubject } from "../loading/subject";
import { stringAt } from "../parsing/frontmatter";
import { agentRules, atLine, atValue, entryOf, exampleAgent, frontmatterExamples, reviewer } from "./checks";

const KEBAB_CASE = /^[a-z0-9]+(-[a-z0-9]+)*$/;

const withoutOrigin = memoize((siblings: readonly AgentFile[]) =>
  siblings.filter((each) => each.definition.origin === null),
);

function missingOrigin(agent: AgentSubject): Report[] {
  if (agent.loaded.skip || agent.loaded.unread || agent.definition.origin !== null) return [];
  const lacking = withoutOrigin(agent.siblings);
  const having = agent.siblings.length - lacking.length;
  const cure = "Add one that says where the agent came from.";
  if (having >= lacking.length) {
    const message = `It has no origin, unlike ${plural(having, "other agent")} here. ${cure}`;
    return [{ ...atLine(agent, 1), message, severity: "warning" }];
  }
  if (agent.context.options.strict) return [{ ...atLine(agent, 1), message: `It has no origin. ${cure}` }];
  const message = `No origin is given for ${plural(lacking.length, "agent")} in this folder. That key records where an agent came from.`;
  return lacking[0]?.file === agent.file ? [{ ...atLine(agent, 1), message }] : [];
}

function nameReports(agent: AgentSubject, findFault: (name: string) => string | null): Report[] {
  const entry = entryOf(agent, "name");
  const name = stringAt(agent.loaded.frontmatter, "name");
  const message = name === null || agent.loaded.skip ? null : findFault(name);
  return entry && message !== null ? [{ ...atValue(agent, entry), message }] : [];
}

export const conventionRules = agentRules("Conventions", "integrity", [
  {
    id: "missing-origin",
    severity: "info",
    strictSeverity: "blocking",
    summary: "An agent does not say where it came from",
    reason:
      "origin tells a reviewer whether an edit departs from someone else's copy. Its absence is a warning where most of the folder has one, and is otherwise noted once per folder.",
    cure: "Add origin, with a repository, a person or `local`.",
    examples: frontmatterExamples("", "origin: local"),
    check: missingOrigin,
  },
  {
    id: "name-style",
    severity: "info",
    strictSeverity: "blocking",
    summary: "The name is not kebab-case",
    reason: "It loads, but deny rules and shadowing match names exactly, and one spelling leaves less to get wrong.",
    cure: "Use lower-case words joined by hyphens, and update whatever names the agent.",
    examples: { failing: reviewer(exampleAgent("", undefined, "Code_Reviewer")), passing: reviewer(exampleAgent()) },
    check: (agent) =>
      nameReports(agent, (name) =>
        KEBAB_CASE.test(name)
          ? null
          : `The name ${quoted(name)} loads, but the custom is lower-case words joined by hyphens.`,
      ),
  },
  {
    id: "name-mismatch",
    severity: "info",
    strictSeverity: "blocking",
    summary: "The name differs from the file's",
    reason:
      "The host goes by the name alone, so people who go by the file call the agent something that does not exist.",
    cure: "Rename the file.",
    examples: { failing: reviewer(exampleAgent("", undefined, "critic")), passing: reviewer(exampleAgent()) },
    check(agent): Report[] {
      const stem = stemOf(agent.path);
      return nameReports(agent, (name) =>
        name === stem ? null : `The host calls this agent ${quoted(name)}, not ${quoted(stem)} like its file.`,
      );
    },
  },
]);
