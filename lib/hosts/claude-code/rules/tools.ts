import type { Fix, Report } from "@/lib/model/agents/finding";
import { isRecord } from "@/lib/model/base/json";
import { quoted } from "@/lib/rules/define";
import { CATALOG_DATE, TOOL_ALIASES, TOOLS, TOOLS_OFF_BY_DEFAULT } from "../catalog/catalog";
import { inPlaceOf } from "../editor/frontmatter-edit";
import { describeKind } from "../loading/skips";
import type { AgentSubject } from "../loading/subject";
import type { Entry } from "../parsing/frontmatter";
import { currentNameOf, isDeadMcpPattern, isRecognised, isWithheld, mcpServerOf, namesOf } from "../parsing/tools";
import {
  agentRules,
  atValue,
  entryOf,
  exampleAgent,
  frontmatterExamples,
  removingEntry,
  replacing,
  reviewer,
} from "./checks";
import { nearest, respelled } from "./nearest";
import { deadNameFault, type Fault, type ListedName, reportsOnNames } from "./tool-names";

const MEANS_EVERY_TOOL = /^(all|all tools|inherit)$/i;

function cannotLaunch({ loaded, known }: AgentSubject): boolean {
  const { allowed } = loaded.tools;
  return allowed !== null && allowed.length > 0 && !allowed.some((tool) => isRecognised(tool, known));
}

/** A list of the tools that `names` plainly mean, if every one of them means one. */
function respelling(agent: AgentSubject, entry: Entry, names: readonly string[]): Fix | undefined {
  const meant = names.map((name) => respelled(name.replace(/[[\]"']/g, ""), TOOLS));
  if (meant.length === 0 || meant.includes(undefined)) return undefined;
  const lines = inPlaceOf(agent.file.text, entry, `tools: ${meant.join(", ")}`);
  return replacing(agent, `Change tools to ${meant.join(", ")}`, entry, lines);
}

function launchReports(agent: AgentSubject): Report[] {
  const entry = entryOf(agent, "tools");
  if (!entry || !cannotLaunch(agent)) return [];
  const names = namesOf(entry);
  const wantsAll = MEANS_EVERY_TOOL.test(names.join(" "));
  const cure = wantsAll ? "For every tool, leave the key out." : "Name real tools, with their capitals.";
  const message = `The agent is listed but cannot launch: nothing in ${quoted(names.join(", "))} is a known tool. ${cure}`;
  return [
    {
      ...atValue(agent, entry),
      message,
      fix: wantsAll ? removingEntry(agent, entry) : respelling(agent, entry, names),
    },
  ];
}

function noToolsReports(agent: AgentSubject): Report[] {
  const entry = entryOf(agent, "tools");
  if (!entry || agent.loaded.tools.allowed?.length !== 0) return [];
  const { value } = entry;
  const state =
    value === null || typeof value === "string" || Array.isArray(value) ? "names no tool" : `is ${describeKind(value)}`;
  const message = `tools ${state}, so the agent gets none, although the listing says "All tools". Name some, or leave the key out for all.`;
  const switchedOn = isRecord(value) ? Object.keys(value).filter((key) => value[key] === true) : [];
  return [
    {
      ...atValue(agent, entry),
      message,
      fix: value === true ? removingEntry(agent, entry) : respelling(agent, entry, switchedOn),
    },
  ];
}

function offByDefault({ base }: ListedName): Fault | null {
  const message = `${base} is switched off by default on current models, so naming it usually grants nothing.`;
  return TOOLS_OFF_BY_DEFAULT.includes(base) ? { message, severity: "info" } : null;
}

function unverified(agent: AgentSubject, listed: ListedName): Fault | null {
  if (mcpServerOf(listed.name) !== null || agent.known.names.has(listed.base) || deadNameFault(agent, listed))
    return null;
  const list = agent.context.options.knownTools ? "the given list of tools" : `the catalog of ${CATALOG_DATE}`;
  const guess = nearest(
    listed.base,
    TOOLS.filter((tool) => tool !== listed.base),
  );
  const advice = guess ? `Did you mean ${guess}?` : 'If it is a newer tool, add it to "tools" in the config.';
  return { message: `${quoted(listed.base)} is not in ${list}, and the host drops unknown names silently. ${advice}` };
}

function unknownServers(agent: AgentSubject): Report[] {
  const reported = new Set<string>();
  return reportsOnNames(agent, "tools", ({ name }) => {
    const server = mcpServerOf(name);
    if (server === null || isDeadMcpPattern(name) || reported.has(server) || agent.known.hasServer(server) !== false)
      return null;
    reported.add(server);
    return {
      message: `No local config has the MCP server ${quoted(server)}. It may be a connector, which no file shows.`,
    };
  });
}

const docsAgent = reviewer(exampleAgent("tools: Read, mcp__docs__search"));

export const toolRules = agentRules("Tools", "currency", [
  {
    id: "cannot-launch",
    severity: "blocking",
    summary: "No name in tools is a tool",
    reason:
      "The agent is listed, and every launch is refused. `all`, `inherit` and `none` are taken for tool names, and names are case-sensitive.",
    cure: "Name real tools, or leave the key out for all. A tool newer than the catalog goes under `tools` in the config.",
    examples: frontmatterExamples("tools: read, grep", "tools: Read, Grep"),
    check: launchReports,
  },
  {
    id: "no-tools",
    severity: "blocking",
    summary: "The agent gets no tools, but is listed with all",
    reason: "An empty value, a boolean or a map grants nothing. The model delegates as if the agent could do anything.",
    cure: "Name the tools, or leave the key out for all.",
    examples: frontmatterExamples("tools:\n  read: true\n  bash: false", "tools: Read"),
    check: noToolsReports,
  },
  {
    id: "dead-tool",
    severity: "warning",
    summary: "A name in a tool list stands for no tool",
    reason:
      "The host drops removed, misspelt and half-matched names without a word. Tools that are only off by default get a note.",
    cure: "Use the current name, or remove it.",
    examples: frontmatterExamples("tools: Read, MultiEdit", "tools: Read, Edit"),
    check: (agent) => [
      ...(cannotLaunch(agent)
        ? []
        : reportsOnNames(agent, "tools", (listed) => deadNameFault(agent, listed) ?? offByDefault(listed))),
      ...reportsOnNames(agent, "disallowedTools", (listed) =>
        listed.name === "mcp__*" ? null : deadNameFault(agent, listed),
      ),
    ],
  },
  {
    id: "main-session-tool",
    severity: "warning",
    summary: "A tool never reaches a subagent",
    reason:
      "Only the main session can ask the user, change modes or run workflows. A body that counts on it cannot work as a subagent.",
    cure: "Remove it, unless the agent is run with --agent, and have the agent return its question to the caller.",
    examples: frontmatterExamples("tools: Read, AskUserQuestion", "tools: Read"),
    check: (agent) =>
      reportsOnNames(agent, "tools", ({ base }) =>
        isWithheld(base, agent.loaded.tools)
          ? { message: `${base} is never given to a subagent. Remove it, unless this agent runs as the main session.` }
          : null,
      ),
  },
  {
    id: "tool-in-both-lists",
    severity: "warning",
    summary: "A tool is both allowed and disallowed",
    reason: "disallowedTools wins, so the entry in tools misleads.",
    cure: "Remove it from one list.",
    examples: frontmatterExamples("tools: Read, Bash\ndisallowedTools: Bash", "tools: Read\ndisallowedTools: Bash"),
    check(agent): Report[] {
      const denied = new Set(agent.loaded.tools.disallowed.map((tool) => TOOL_ALIASES.get(tool) ?? tool));
      return reportsOnNames(agent, "tools", ({ name, removed }) =>
        denied.has(currentNameOf(name))
          ? {
              message: `${quoted(name)} is in disallowedTools too, which wins. Remove it from one list.`,
              fix: removed(),
            }
          : null,
      );
    },
  },
  {
    id: "disallowed-pattern",
    severity: "warning",
    summary: "A pattern in disallowedTools removes the whole tool",
    reason: "The host ignores the part in parentheses, while the listing still shows the tool.",
    cure: "Put the pattern under permissions.deny in the settings, or in a PreToolUse hook.",
    examples: frontmatterExamples("tools: Read, Bash\ndisallowedTools: Bash(rm:*)", "tools: Read, Bash"),
    check: (agent) =>
      reportsOnNames(agent, "disallowedTools", ({ name, base }) =>
        name === base
          ? null
          : {
              message: `${quoted(name)} takes all of ${quoted(base)} away, not only the pattern. Deny the pattern in the settings instead.`,
            },
      ),
  },
  {
    id: "renamed-tool",
    severity: "info",
    summary: "A tool goes by its old name",
    reason: "Task still stands for Agent, and KillShell and KillBash for TaskStop.",
    cure: "Use the current name.",
    examples: frontmatterExamples("tools: Read, Task", "tools: Read, Agent"),
    check: (agent) =>
      (["tools", "disallowedTools"] as const).flatMap((key) =>
        reportsOnNames(agent, key, ({ base, renamed }) => {
          const current = TOOL_ALIASES.get(base);
          return current
            ? { message: `${base} still works, but is now called ${current}.`, fix: renamed(current) }
            : null;
        }),
      ),
  },
  {
    id: "unverified-tool",
    severity: "info",
    summary: "A tool is not in the catalog",
    reason: "It may be newer than the catalog. If it is not, the agent runs without it and nothing says so.",
    cure: "Correct the name, or add it to `tools` in the config.",
    examples: frontmatterExamples("tools: Read, WebFech", "tools: Read, WebFetch"),
    check: (agent) =>
      cannotLaunch(agent) ? [] : reportsOnNames(agent, "tools", (listed) => unverified(agent, listed)),
  },
  {
    id: "unknown-mcp-server",
    severity: "info",
    summary: "A tool's MCP server is in no local config",
    reason: "Without the server the agent lacks its tools. Connectors appear in no file, so this is only a hint.",
    cure: "Add the server, or remove its tools.",
    examples: {
      failing: { ...docsAgent, ".mcp.json": '{ "mcpServers": {} }\n' },
      passing: { ...docsAgent, ".mcp.json": '{ "mcpServers": { "docs": { "command": "docs-server" } } }\n' },
    },
    check: unknownServers,
  },
]);
