import type { Report } from "@/lib/model/agents/finding";
import { isRecord } from "@/lib/model/base/json";
import { quoted } from "@/lib/rules/define";
import { FIELDS_IGNORED_IN_PLUGINS, type FieldName } from "../catalog/catalog";
import { isMatcherList } from "../loading/skips";
import type { AgentSubject } from "../loading/subject";
import { agentRules, atValue, entryOf, frontmatterExamples, replacingWord } from "./checks";
import { respelled } from "./nearest";

interface Expectation {
  /** Completes "must be". */
  wording: string;
  accepts(value: unknown): boolean;
  choices?: readonly string[];
}

const isText = (value: unknown): boolean => typeof value === "string";
const TEXT: Expectation = { wording: "text", accepts: isText };
const NAMES: Expectation = {
  wording: "a list of names",
  accepts: (value) => (Array.isArray(value) ? value.every(isText) : isText(value)),
};
const BOOLEAN: Expectation = {
  wording: "true or false",
  accepts: (value) => [true, false, "true", "false"].some((each) => each === value),
};
const EFFORTS = oneOf("low", "medium", "high", "xhigh", "max");

function oneOf(...choices: string[]): Expectation {
  return {
    wording: `one of ${choices.join(", ")}`,
    accepts: (value) => choices.some((each) => each === value),
    choices,
  };
}

function integerFrom(least: number): Expectation {
  const accepts = (value: unknown): boolean =>
    (isText(value) || typeof value === "number") && Number.isInteger(Number(value)) && Number(value) >= least;
  return { wording: `a whole number of at least ${least}`, accepts };
}

function isHookMap(value: unknown): boolean {
  return (
    isRecord(value) &&
    Object.entries(value).every(([event, matchers]) => /^[A-Z]/.test(event) && isMatcherList(matchers))
  );
}

const EXPECTATIONS: Record<FieldName, Expectation> = {
  name: TEXT,
  description: {
    wording: "text with words in it",
    accepts: (value) => typeof value === "string" && value.trim() !== "",
  },
  tools: NAMES,
  disallowedTools: NAMES,
  model: { ...TEXT, wording: "one alias or id" },
  permissionMode: oneOf("default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"),
  maxTurns: integerFrom(1),
  skills: NAMES,
  mcpServers: {
    wording: "a list of server names or definitions",
    accepts: (value) => Array.isArray(value) && value.every((item) => isText(item) || isRecord(item)),
  },
  hooks: {
    wording: "a map from events such as PostToolUse to lists of matchers, each with its own hooks list",
    accepts: isHookMap,
  },
  memory: oneOf("user", "project", "local"),
  background: BOOLEAN,
  effort: {
    ...EFFORTS,
    wording: `${EFFORTS.wording}, or a whole number`,
    accepts: (value) => EFFORTS.accepts(value) || Number.isInteger(value),
  },
  isolation: oneOf("worktree", "remote"),
  color: oneOf("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"),
  initialPrompt: TEXT,
  experimental: {
    wording: "a map whose cacheTtl is 5m or 1h",
    accepts: (value) => isRecord(value) && [undefined, "5m", "1h"].some((each) => each === value.cacheTtl),
  },
  omitClaudeMd: BOOLEAN,
  autoCompactWindow: integerFrom(100_000),
};

/** Where another rule says more about the same value. */
function isReportedElsewhere({ loaded, source }: AgentSubject, key: string): boolean {
  if (source.plugin && FIELDS_IGNORED_IN_PLUGINS.includes(key)) return true;
  return Boolean(loaded.skip?.cause.endsWith(`-${key}`)) || (key === "tools" && loaded.tools.allowed?.length === 0);
}

function isField(key: string): key is FieldName {
  return Object.hasOwn(EXPECTATIONS, key);
}

function isInvalid(agent: AgentSubject, key: FieldName): boolean {
  const value = entryOf(agent, key)?.value ?? null;
  return value !== null && !EXPECTATIONS[key].accepts(value) && !isReportedElsewhere(agent, key);
}

function valueReports(agent: AgentSubject, key: FieldName): Report[] {
  const entry = entryOf(agent, key);
  const { wording, choices = [] } = EXPECTATIONS[key];
  if (!entry) return [];
  const meant = typeof entry.value === "string" ? respelled(entry.value, choices) : undefined;
  const message = `${key} must be ${wording}. ${entry.line === entry.endLine ? quoted(entry.raw) : "What does not fit"} has no effect.`;
  // Once it works, memory also grants Write and Edit.
  const isCertain = meant !== undefined && key !== "memory";
  const fix = isCertain ? replacingWord(agent, `Change ${key} to ${meant}`, entry, meant) : undefined;
  return [{ ...atValue(agent, entry), message, fix }];
}

export const valueRules = agentRules("Keys", "integrity", [
  {
    id: "invalid-value",
    severity: "warning",
    summary: "A field has the wrong type or value",
    reason: "The agent loads as if the field were not there.",
    cure: "Use one of the values that the message names.",
    examples: frontmatterExamples("permissionMode: accept-edits", "permissionMode: acceptEdits"),
    check: (agent) =>
      [...agent.loaded.frontmatter.entries.keys()]
        .filter(isField)
        .filter((key) => isInvalid(agent, key))
        .flatMap((key) => valueReports(agent, key)),
  },
]);
