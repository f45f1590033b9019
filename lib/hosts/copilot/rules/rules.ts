import { childOf, memberOf } from "@/lib/documents/tree";
import { listNames } from "@/lib/hosts/kit/markdown/read";
import { markdown } from "@/lib/hosts/kit/markdown/syntax";
import { createExampleWriter, reportOn } from "@/lib/hosts/kit/rules";
import type { Subject } from "@/lib/hosts/kit/spec";
import type { Report } from "@/lib/model/agents/finding";
import { clip } from "@/lib/model/base/text";
import { quoted, type RuleSpec } from "@/lib/rules/define";
import { BUILT_IN_AGENTS } from "../catalog/catalog";
import { places } from "../layout/places";
import { type CopilotAgent, listGranted } from "../loading/agent";

const example = createExampleWriter(places, markdown);

export const rules: RuleSpec<Subject<CopilotAgent>>[] = [
  {
    id: "ignored-restriction",
    severity: "warning",
    summary: "disallowedTools does not take the tools away",
    reason:
      "Copilot ignores the key, so an agent that is read-only in Claude Code can edit files and run commands here.",
    cure: "Name the tools that it may use under tools, which both hosts obey.",
    examples: { failing: example({ disallowedTools: "Write, Edit" }), passing: example({ tools: "Read, Grep" }) },
    check(subject): Report[] {
      const { fields, grant, isForEditorOnly } = subject.agent;
      const member = memberOf(fields, "disallowedTools");
      const kept = listNames(member?.node)
        .map(({ name }) => name)
        .filter((name) => listGranted(name).some((tool) => grant.kind === "all" || grant.tools.includes(tool)));
      if (kept.length === 0 || isForEditorOnly) return [];
      const message = `Copilot ignores disallowedTools, so there this agent can still use ${clip(kept.join(", "), 100)}. Name only the tools that it may use under tools.`;
      return [reportOn(subject, message, member)];
    },
  },
  {
    id: "ignored-switch",
    severity: "warning",
    summary: "A switch leaves the agent listed",
    reason: "Copilot reads neither disabled in the file, nor subagents.disabledSubagents in a project's settings.",
    cure: "Set disable-model-invocation: true in the file, or switch the agent off in your own settings.",
    examples: { failing: example({ disabled: true }), passing: example({ "disable-model-invocation": true }) },
    check(subject): Report[] {
      const { fields, isDisabledInVain, isForEditorOnly, listingLine } = subject.agent;
      const member = childOf(fields, "disabled")?.data === true ? memberOf(fields, "disabled") : undefined;
      if (listingLine === null || isForEditorOnly || !(member || isDisabledInVain)) return [];
      const ignored = member ? "disabled: true" : "disabledSubagents in a project's settings";
      const message = `Copilot ignores ${ignored}, and still lists this agent. Set disable-model-invocation: true.`;
      return [reportOn(subject, message, member)];
    },
  },
  {
    id: "no-tools",
    severity: "warning",
    summary: "No entry of tools is known, so the agent gets none",
    reason:
      "The CLI passes over names that it does not know, such as VS Code's own, and grants nothing in their place.",
    cure: "Use read, edit, search, execute, agent, web, todo or server/tool.",
    examples: { failing: example({ tools: ["codebase"] }), passing: example({ tools: ["read"] }) },
    check(subject): Report[] {
      const { fields, grant, isForEditorOnly } = subject.agent;
      const isForEditor = isForEditorOnly || childOf(fields, "target")?.data === "vscode";
      const [first] = listNames(childOf(fields, "tools"));
      if (!first || isForEditor || grant.kind === "all" || grant.tools.length > 0) return [];
      const message = `The Copilot CLI knows none of these tools, such as ${quoted(first.name)}, so there the agent has no tools. Use read, edit, search, execute, agent, web or todo.`;
      return [reportOn(subject, message, first.at)];
    },
  },
  {
    id: "built-in-name",
    severity: "warning",
    summary: "The agent has the name of a built-in one",
    reason: "It is listed and paid for, but a call to that name runs the built-in agent.",
    cure: "Rename it.",
    examples: { failing: example({ name: "code-review" }), passing: example() },
    check(subject): Report[] {
      const { name, fields, isForEditorOnly } = subject.agent;
      if (isForEditorOnly || !BUILT_IN_AGENTS.includes(name ?? "")) return [];
      const message = `Copilot has a built-in agent called ${name}, which runs in place of this one. Rename it.`;
      return [reportOn(subject, message, memberOf(fields, "name"))];
    },
  },
];
