import { findReadOnlyPromise } from "@/lib/analysis/read-only";
import type { Report, Rule } from "@/lib/model/agents/finding";
import { isRecord } from "@/lib/model/base/json";
import { fileLineOf } from "@/lib/model/base/text";
import { defineRules, MAX_REPORTS, quoted } from "@/lib/rules/define";
import type { AgentSubject, Subject } from "../loading/subject";
import { locateNames } from "../parsing/tool-spans";
import { currentNameOf, mcpServerOf, namesOf } from "../parsing/tools";
import { agentRules, atLine, atOffset, entryOf, exampleAgent, frontmatterExamples, reviewer } from "./checks";
import { reportsOnNames } from "./tool-names";

const GROUP = "Restrictions that do nothing";
const WRITE_TOOLS = ["Write", "Edit"];

function reportPatterns(agent: AgentSubject): Report[] {
  const { grant } = agent.definition;
  const allowed = agent.loaded.tools.allowed ?? [];
  const reported = new Set<string>();
  return reportsOnNames(agent, "tools", ({ name, base }) => {
    // The list in Agent(a, b) does count when the agent runs as the main session.
    if (name === base || currentNameOf(name) === "Agent" || mcpServerOf(name) !== null) return null;
    const isMeantWhole = allowed.includes(base) || allowed.includes(`${base}(*)`);
    if (isMeantWhole || reported.has(base) || grant.kind !== "only" || !grant.tools.includes(base)) return null;
    reported.add(base);
    return {
      message: `${quoted(name)} grants all of ${base}: under tools, the part in parentheses is ignored. Enforce the limit with a PreToolUse hook or with permissions in the settings.`,
    };
  });
}

function reportBrokenPromise(agent: AgentSubject): Report[] {
  const { definition, loaded, source } = agent;
  const { grant, body, description, descriptionLines } = definition;
  const held = WRITE_TOOLS.filter((tool) =>
    grant.kind === "only" ? grant.tools.includes(tool) : !grant.except.includes(tool),
  );
  const hooks = entryOf(agent, "hooks")?.value;
  const mayBeGuarded = !source.plugin && (loaded.tools.inPlanMode || (isRecord(hooks) && "PreToolUse" in hooks));
  const [passage] = body;
  const promise = held.length > 0 && !mayBeGuarded && passage && findReadOnlyPromise(description, passage.text);
  if (!promise) return [];

  const tools = entryOf(agent, "tools");
  const names = held.join(" and ");
  const isListed = tools && namesOf(tools).some((name) => held.includes(currentNameOf(name)));
  const fromMemory = `memory gives it ${names}, for every file. Remove memory, or reword the promise.`;
  const fromList = isListed ? `its tools hold ${names}. Remove them, or reword the promise.` : fromMemory;
  const cause =
    grant.kind === "all" ? `it inherits ${names}. List its tools, or put those under disallowedTools.` : fromList;
  const line = promise.line === null ? (descriptionLines?.start ?? 1) : fileLineOf(passage, promise.line);
  return [{ ...atLine(agent, line), message: `It promises to be read-only (${quoted(promise.words)}), but ${cause}` }];
}

function exampleSkill(more: string): Record<string, string> {
  return {
    ...reviewer(exampleAgent("skills: [style-guide]")),
    "skills/style-guide/SKILL.md": `---\ndescription: The house style.\n${more}---\n\nShort words.\n`,
  };
}

function exampleSettings(days: number): Record<string, string> {
  const settings = { cleanupPeriodDays: days, permissions: { deny: ["Bash(rm:*)"] } };
  return { ...reviewer(exampleAgent()), "settings.json": `${JSON.stringify(settings, null, 2)}\n` };
}

export const restrictionRules: Rule<Subject>[] = [
  ...defineRules<Subject>("claude-code", GROUP, [
    {
      id: "ignored-settings",
      severity: "blocking",
      summary: "A settings file is ignored whole",
      reason: "One value of the wrong type or range voids the file, with its deny rules, hooks and plugins.",
      cure: "Mend the value that is named.",
      examples: { failing: exampleSettings(0), passing: exampleSettings(30) },
      check(subject): Report[] | "not-applicable" {
        if (subject.kind !== "settings") return "not-applicable";
        const { cause, line, column } = subject.fault;
        const message = `Claude Code ignores this whole file, so any deny rules in it do nothing: ${cause}. Mend this line.`;
        return [{ path: subject.path, line, column, message }];
      },
    },
  ]),
  ...agentRules(GROUP, "integrity", [
    {
      id: "tool-pattern",
      severity: "warning",
      summary: "A pattern in tools grants the whole tool",
      reason:
        "The listing shows the pattern, but an agent with `Bash(git diff:*)` can run any command that the session may.",
      cure: "Enforce the limit with a PreToolUse hook or with permissions in the settings, and name the tool plainly.",
      examples: frontmatterExamples("tools: Read, Bash(git diff:*)", "tools: Read, Bash"),
      check: reportPatterns,
    },
    {
      id: "not-read-only",
      severity: "warning",
      summary: "An agent that promises to be read-only can write",
      reason:
        "Words restrict nothing, and `memory` adds Write and Edit to any list. A promise with a condition is passed over, as is an agent that is told to write a file, runs in plan mode or has a PreToolUse hook.",
      cure: "Take Write and Edit away, or reword the promise.",
      examples: {
        failing: reviewer(exampleAgent("tools: Read\nmemory: project", "You are a read-only reviewer.")),
        passing: reviewer(exampleAgent("tools: Read", "You are a read-only reviewer.")),
      },
      check: reportBrokenPromise,
    },
    {
      id: "manual-skill",
      severity: "warning",
      topic: "reference",
      summary: "A skill to preload has disable-model-invocation",
      reason: "The host preloads only skills that the model may invoke, so the agent starts without it.",
      cure: "Remove that key from the skill, or have the body read the skill's file.",
      examples: { failing: exampleSkill("disable-model-invocation: true\n"), passing: exampleSkill("") },
      check: (agent) =>
        locateNames(agent.file.text, entryOf(agent, "skills"))
          .slice(0, MAX_REPORTS)
          .filter(({ name }) => agent.knownNames.isManualSkill(name))
          .map(({ name, start }) => ({
            ...atOffset(agent, start),
            message: `The skill ${quoted(name)} has disable-model-invocation, so it is never preloaded. Remove that key from it, or have the body read its file.`,
          })),
    },
  ]),
];
