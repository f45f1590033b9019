import type { Fix, Report, Rule } from "@/lib/model/agents/finding";
import { memoize } from "@/lib/model/base/collections";
import { defineRules, MAX_REPORTS, quoted, type RuleSpec } from "@/lib/rules/define";
import { FIELDS, FIELDS_IGNORED_IN_PLUGINS, UNDOCUMENTED_FIELDS } from "../catalog/catalog";
import { withKeyRenamed } from "../editor/frontmatter-edit";
import { standInFor } from "../loading/skips";
import type { AgentSubject, Subject } from "../loading/subject";
import type { Entry } from "../parsing/frontmatter";
import {
  agentRules,
  atLine,
  entryOf,
  exampleAgent,
  frontmatterExamples,
  inPlugin,
  removingEntry,
  reviewer,
  rewriting,
} from "./checks";
import { nearest, respelled, squashed } from "./nearest";

const GROUP = "Keys";
const CONVENTIONS = ["version", "author"];
const ACCEPTED = new Set<string>([...FIELDS, ...UNDOCUMENTED_FIELDS, ...CONVENTIONS, "origin"]);
const TO_DISABLE = "To switch an agent off, deny it in the settings or rename its file to end in .md.disabled.";

/** By key without case and separators: what its author expects, and the key that does it, if there is one. */
const LOOK_ALIKES = new Map<string, { advice: string; meant?: string }>([
  ["allowedtools", { advice: "That key is for skills; an agent's is tools.", meant: "tools" }],
  ["disallowedtools", { advice: "The key is disallowedTools.", meant: "disallowedTools" }],
  ["userinvocable", { advice: "That key is for skills. Remove it." }],
  ["proactively", { advice: "Say in the description when the agent should be used unasked." }],
  ["disabled", { advice: TO_DISABLE }],
  ["enabled", { advice: TO_DISABLE }],
]);

/** Keys that the host ignores, but for one that already is the reason why the file does not load. */
const findStrayEntries = memoize(({ loaded, source }: AgentSubject): Entry[] => {
  const { entries } = loaded.frontmatter;
  const blamed = (["name", "description"] as const).map((key) =>
    loaded.skip && !entries.has(key) ? standInFor(key, entries) : null,
  );
  return [...entries.values()]
    .filter(
      (entry) => !ACCEPTED.has(entry.key) && !blamed.includes(entry) && !(source.plugin && entry.key === "when-to-use"),
    )
    .slice(0, MAX_REPORTS);
});

function renaming(agent: AgentSubject, entry: Entry, key: string): Fix | undefined {
  const isContested =
    entryOf(agent, key) || findStrayEntries(agent).find((each) => squashed(each.key) === squashed(entry.key)) !== entry;
  return isContested
    ? undefined
    : rewriting(agent, `Rename ${entry.key} to ${key}`, withKeyRenamed(agent.file.text, entry, key));
}

function lookAlikeReport(agent: AgentSubject, entry: Entry): Report[] {
  const lookAlike = LOOK_ALIKES.get(squashed(entry.key));
  if (!lookAlike) return [];
  const { advice, meant } = lookAlike;
  const hasEveryTool = meant === "tools" && agent.loaded.tools.allowed === null;
  const message = `Claude Code ignores ${entry.key}${hasEveryTool ? ", so this agent has every tool" : ""}. ${advice}`;
  // Dropping a key is safe only where it asks for what happens anyway.
  const isRedundant = squashed(entry.key) !== "proactively" && entry.value === (squashed(entry.key) !== "disabled");
  const removal = isRedundant ? removingEntry(agent, entry) : undefined;
  return [{ ...atLine(agent, entry.line), message, fix: meant ? () => renaming(agent, entry, meant) : removal }];
}

function unknownKeyReport(agent: AgentSubject, entry: Entry): Report[] {
  if (LOOK_ALIKES.has(squashed(entry.key))) return [];
  const certain = respelled(entry.key, FIELDS);
  const guess = certain ?? (squashed(entry.key) === "whentouse" ? "description" : nearest(entry.key, FIELDS));
  const message = `Claude Code ignores the key ${quoted(entry.key)}. ${guess ? `Did you mean ${guess}?` : "Remove it, or move its content to the body."}`;
  return [{ ...atLine(agent, entry.line), message, fix: certain ? () => renaming(agent, entry, certain) : undefined }];
}

function reportsOnKeys(agent: AgentSubject, keys: readonly string[], describe: (key: string) => string): Report[] {
  return keys
    .flatMap((key) => entryOf(agent, key) ?? [])
    .map((entry) => ({ ...atLine(agent, entry.line), message: describe(entry.key) }));
}

const exampleSkill = (key: string): string =>
  `---\nname: ship\ndescription: Ships a release.\n${key}: Read, Bash\n---\n\nTag and push.\n`;

const skillTools: RuleSpec<Subject> = {
  id: "skill-tools",
  severity: "warning",
  summary: "A skill has a tools key",
  reason: "That key is for agents, and means nothing in a SKILL.md.",
  cure: "Remove it. Rename it to allowed-tools only if the skill should use those tools without asking.",
  examples: {
    failing: { ...reviewer(exampleAgent()), "skills/ship/SKILL.md": exampleSkill("tools") },
    passing: { ...reviewer(exampleAgent()), "skills/ship/SKILL.md": exampleSkill("allowed-tools") },
  },
  check(subject): Report[] | "not-applicable" {
    if (subject.kind !== "skill") return "not-applicable";
    const { entries } = subject.frontmatter;
    const entry = entries.get("tools");
    if (!entry) return [];
    // No fix: renamed, what was meant as a limit would become a grant.
    const message =
      "Claude Code ignores tools in a skill. Its allowed-tools is no limit, but approves tools in advance.";
    return [{ ...atLine(subject, entry.line), message }];
  },
};

export const keyRules: Rule<Subject>[] = [
  ...agentRules(GROUP, "integrity", [
    {
      id: "ineffective-field",
      severity: "blocking",
      summary: "A key looks as if it did something, and does not",
      reason:
        "allowed-tools, disallowed-tools, user-invocable, proactively, disabled and enabled are all ignored, so their author believes in a limit that is not there.",
      cure: "Use tools or disallowedTools. To switch an agent off, deny it in the settings.",
      examples: frontmatterExamples("allowed-tools: Read, Grep", "tools: Read, Grep"),
      check: (agent) => findStrayEntries(agent).flatMap((entry) => lookAlikeReport(agent, entry)),
    },
    {
      id: "unknown-field",
      severity: "warning",
      strictSeverity: "blocking",
      summary: "The host does not know a key",
      reason: "It is ignored, with a line in the debug log and nowhere else. Often it is a misspelling of a real one.",
      cure: "Correct the key, or remove it.",
      examples: frontmatterExamples("max-turns: 10", "maxTurns: 10"),
      check: (agent) => findStrayEntries(agent).flatMap((entry) => unknownKeyReport(agent, entry)),
    },
    {
      id: "ignored-in-plugin",
      severity: "warning",
      summary: "A plugin agent has a key that plugins may not use",
      reason: `The host ignores ${FIELDS_IGNORED_IN_PLUGINS.join(", ")} in a plugin's agents.`,
      cure: "Remove the key. Hooks and MCP servers can be declared for the plugin as a whole.",
      examples: {
        failing: inPlugin(reviewer(exampleAgent("permissionMode: plan"))),
        passing: reviewer(exampleAgent("permissionMode: plan")),
      },
      check: (agent) =>
        reportsOnKeys(
          agent,
          agent.source.plugin ? FIELDS_IGNORED_IN_PLUGINS : [],
          (key) => `Claude Code ignores ${key} in a plugin's agents. It works only in a user or project agent.`,
        ),
    },
    {
      id: "conventional-field",
      severity: "info",
      summary: "version or author is there for people only",
      reason: "Both are accepted conventions, as origin is. The host ignores them.",
      cure: "Nothing is needed.",
      examples: frontmatterExamples("version: 1.2.0", ""),
      check: (agent) =>
        reportsOnKeys(agent, CONVENTIONS, (key) => `${key} is a convention for readers. Claude Code ignores it.`),
    },
  ]),
  ...defineRules("claude-code", GROUP, [skillTools]),
];
