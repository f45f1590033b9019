import type { Fix, Report } from "@/lib/model/agents/finding";
import { LIMITS } from "@/lib/model/scanning/limits";
import { repairAgent } from "../editor/repair";
import { stemOf } from "../loading/definition";
import type { SkipCause } from "../loading/skips";
import type { AgentSubject } from "../loading/subject";
import {
  type AgentRuleSpec,
  agentRules,
  atLine,
  atOffset,
  exampleAgent,
  replacing,
  reviewer,
  rewriting,
} from "./checks";

interface SkipSpec extends Pick<AgentRuleSpec, "summary" | "reason" | "cure"> {
  cause: SkipCause;
  /** What the repair is called. */
  label: string;
  failing: string;
  passing?: string;
  /** The same fault in a file that loads all the same. */
  whenLoaded?(agent: AgentSubject): Report[];
}

const SOUND = exampleAgent();
const withDescription = (description: string): string => SOUND.replace("Reviews a change.", description);

function skipRule({ cause, label, failing, passing = SOUND, whenLoaded, ...info }: SkipSpec): AgentRuleSpec {
  return {
    ...info,
    id: cause,
    severity: "blocking",
    examples: { failing: reviewer(failing), passing: reviewer(passing) },
    check(agent): Report[] {
      const { skip, unread } = agent.loaded;
      const fault = skip ?? unread;
      if (!fault) return whenLoaded?.(agent) ?? [];
      if (fault.cause !== cause) return [];
      const effect = skip
        ? "This agent does not load."
        : "This agent loads with every tool and a placeholder for a description.";
      return [
        { ...atLine(agent, fault.line), message: `${effect} ${fault.message}`, fix: () => proposeRepair(agent, label) },
      ];
    },
  };
}

function proposeRepair(agent: AgentSubject, label: string): Fix | undefined {
  const { text, path, encoding } = agent.file;
  const repaired = repairAgent(text, stemOf(path), agent.source.plugin !== null);
  if (encoding.startsWith("utf-16")) return replacing(agent, label, { start: 0, end: text.length }, repaired ?? text);
  return repaired === null ? undefined : rewriting(agent, label, repaired);
}

function cutButLoaded(agent: AgentSubject): Report[] {
  const { span, intendedEnd } = agent.loaded.frontmatter;
  if (!span || intendedEnd === null) return [];
  const lostKeys = agent.file.text.slice(span.end, intendedEnd).match(/(?<=\n)[\w-]+(?=:)/g) ?? [];
  const lost =
    lostKeys.length > 0 ? `, so ${lostKeys.slice(0, 10).join(", ")} ${lostKeys.length > 1 ? "are" : "is"} lost` : "";
  const message = `This --- ends the frontmatter, and the rest of it becomes body text${lost}. Write the dashes another way.`;
  return [{ ...atOffset(agent, span.end), message, fix: () => proposeRepair(agent, "Escape the dashes") }];
}

function placeholderInPlugin(agent: AgentSubject): Report[] {
  if (!agent.source.plugin || agent.definition.description !== `Agent from ${agent.source.plugin.name} plugin`)
    return [];
  const message = `It is listed as "${agent.definition.description}", which gives the model no reason to choose it. Add a description.`;
  return [{ ...atLine(agent, 1), message, severity: "warning" }];
}

export const loadingRules = agentRules("Loading", "integrity", [
  skipRule({
    cause: "utf-16",
    summary: "The file is UTF-16",
    reason: "Claude Code reads every agent as UTF-8. Windows PowerShell's > writes UTF-16.",
    cure: "Save the file as UTF-8.",
    label: "Save as UTF-8",
    failing: `\xff\xfe${SOUND.replace(/./gs, "$&\0")}`,
  }),
  skipRule({
    cause: "no-frontmatter",
    summary: "The file has no frontmatter",
    reason: "Without a name and a description the host passes the file over, and says so only in its debug log.",
    cure: "Start the file with both, between two lines of ---.",
    label: "Add frontmatter",
    failing: "You are a code reviewer.\n",
  }),
  skipRule({
    cause: "text-before-frontmatter",
    summary: "Something stands before the frontmatter",
    reason: "The host looks for frontmatter on the first line only. One blank line or comment hides it.",
    cure: "Make --- the first line.",
    label: "Move the frontmatter to the top",
    failing: `<!-- Copied from the wiki -->\n${SOUND}`,
  }),
  skipRule({
    cause: "unclosed-frontmatter",
    summary: "The frontmatter is never closed",
    reason: "Without a second --- the host sees no frontmatter at all.",
    cure: "Add a line of --- after the last key.",
    label: "Close the frontmatter",
    failing: SOUND.replace("---\n\n", "\n"),
  }),
  skipRule({
    cause: "frontmatter-cut-short",
    summary: "Three dashes inside the frontmatter end it early",
    reason:
      "The host stops at the next ---, even within a line or a quoted value. If tools comes after it, the agent gets every tool.",
    cure: "Use a real dash, or write -\\x2d- inside double quotes.",
    label: "Escape the dashes",
    failing: withDescription("Reviews a change --- any change.\ntools: Read"),
    passing: withDescription("Reviews a change, any change.\ntools: Read"),
    whenLoaded: cutButLoaded,
  }),
  skipRule({
    cause: "invalid-yaml",
    summary: "The frontmatter is not valid YAML",
    reason:
      "The host retries with awkward one-line values quoted, and skips the file if that fails too. Examples over several lines are the usual cause.",
    cure: "Put text of several lines under `|-`, indented, and close every quote.",
    label: "Rewrite the frontmatter as valid YAML",
    failing: withDescription('Reviews a change.\n<example>\nuser: "Check this"\n</example>'),
    passing: withDescription('|-\n  Reviews a change.\n  <example>\n  user: "Check this"\n  </example>'),
  }),
  skipRule({
    cause: "over-limit",
    summary: "The frontmatter is too involved to read",
    reason: `Reading stops at ${LIMITS.nesting} levels of nesting, at aliases that multiply and at tens of thousands of entries, so that one file cannot stall a scan.`,
    cure: "Flatten it. No field needs more than a few levels.",
    label: "Flatten the frontmatter",
    failing: exampleAgent(`skills: ${"[".repeat(LIMITS.nesting + 2)}${"]".repeat(LIMITS.nesting + 2)}`),
  }),
  skipRule({
    cause: "missing-name",
    summary: "There is no name",
    reason: "Outside a plugin, the file's name does not stand in for it. Keys are case-sensitive.",
    cure: "Add a name key, in lower case.",
    label: "Add the name",
    failing: SOUND.replace("name: reviewer\n", ""),
  }),
  skipRule({
    cause: "invalid-name",
    summary: "The host rejects the name",
    reason: "A name must be text of at most 256 characters, without a colon or a leading hyphen.",
    cure: "Use letters, digits and inner hyphens.",
    label: "Make the name valid",
    failing: SOUND.replace("reviewer", "team:reviewer"),
  }),
  skipRule({
    cause: "missing-description",
    summary: "There is no description",
    reason:
      "The host skips such a file. In a plugin it loads under a placeholder, which is a warning; only there does when-to-use count.",
    cure: "Add a description that says when to use the agent.",
    label: "Add the description",
    failing: SOUND.replace("description", "when-to-use"),
    whenLoaded: placeholderInPlugin,
  }),
  skipRule({
    cause: "invalid-description",
    summary: "The description is not text",
    reason: "YAML reads brackets as a list, braces as a map and digits as a number, and the host then skips the file.",
    cure: "Put the description in quotes.",
    label: "Quote the description",
    failing: withDescription("[reviews, audits]"),
  }),
  skipRule({
    cause: "malformed-hooks",
    summary: "Malformed hooks keep the agent from loading",
    reason:
      "The host skips the file if hooks is text, or if a PreToolUse or PermissionRequest entry has the wrong shape.",
    cure: "Give each event a list of matchers, each with a hooks list whose items have a type.",
    label: "Reshape the hooks",
    failing: exampleAgent("hooks:\n  PreToolUse:\n    - matcher: Bash\n      command: ./guard.sh"),
    passing: exampleAgent(
      "hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: ./guard.sh",
    ),
  }),
]);
