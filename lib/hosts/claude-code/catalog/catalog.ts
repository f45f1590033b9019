/** What Claude Code 2.1.358 knew on this day. A root's config can add newer tools and models. */
export const CATALOG_DATE = "2026-12-25";

export const FIELDS = [
  "name",
  "description",
  "tools",
  "disallowedTools",
  "model",
  "permissionMode",
  "maxTurns",
  "skills",
  "mcpServers",
  "hooks",
  "memory",
  "background",
  "effort",
  "isolation",
  "color",
  "initialPrompt",
  "experimental",
  "omitClaudeMd",
  "autoCompactWindow",
] as const;
export type FieldName = (typeof FIELDS)[number];

/** Accepted without a warning, though the host's manual leaves them out. */
export const UNDOCUMENTED_FIELDS: readonly string[] = ["observer", "observerMessage", "observeSubagents"];
export const FIELDS_IGNORED_IN_PLUGINS: readonly string[] = ["hooks", "mcpServers", "permissionMode", "initialPrompt"];
export const MAX_NAME_LENGTH = 256;

export const TOOLS: readonly string[] = [
  "Agent",
  "Artifact",
  "ArtifactCheck",
  "ArtifactComments",
  "ArtifactData",
  "AskUserQuestion",
  "Bash",
  "CronCreate",
  "CronDelete",
  "CronList",
  "Edit",
  "EndConversation",
  "EnterPlanMode",
  "EnterWorktree",
  "ExitPlanMode",
  "ExitWorktree",
  "Glob",
  "Grep",
  "ListAgents",
  "ListMcpResourcesTool",
  "LSP",
  "Monitor",
  "NotebookEdit",
  "PowerShell",
  "PushNotification",
  "Read",
  "ReadMcpResourceDirTool",
  "ReadMcpResourceTool",
  "RemoteTrigger",
  "ReportFindings",
  "ScheduleWakeup",
  "SendMessage",
  "SendUserFile",
  "ShareOnboardingGuide",
  "Skill",
  "StructuredOutput",
  "SubagentHandback",
  "TaskCreate",
  "TaskGet",
  "TaskList",
  "TaskStop",
  "TaskUpdate",
  "TodoWrite",
  "ToolSearch",
  "WaitForMcpServers",
  "WebFetch",
  "WebSearch",
  "Workflow",
  "Write",
];

/** Old names that still grant the tool. */
export const TOOL_ALIASES: ReadonlyMap<string, string> = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
  ["KillBash", "TaskStop"],
]);

/** Old names that grant nothing, each with the tool that took over its job, if one did. */
export const REMOVED_TOOLS: ReadonlyMap<string, string | null> = new Map([
  ["MultiEdit", "Edit"],
  ["LS", "Glob"],
  ["NotebookRead", "Read"],
  ["SlashCommand", "Skill"],
  ["TodoRead", null],
  ["BashOutput", null],
  ["TaskOutput", null],
  ["TeamCreate", null],
  ["TeamDelete", null],
]);

export const MAIN_SESSION_TOOLS: readonly string[] = [
  "AskUserQuestion",
  "EndConversation",
  "EnterPlanMode",
  "ExitPlanMode",
  "ScheduleWakeup",
  "WaitForMcpServers",
  "Workflow",
];
export const TOOLS_OFF_BY_DEFAULT: readonly string[] = ["TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TodoWrite"];
/** What `memory` adds to a list of tools, in the host's order. */
export const MEMORY_TOOLS: readonly string[] = ["Write", "Edit", "Read"];

export const MODEL_ALIASES: readonly string[] = ["sonnet", "opus", "haiku", "fable", "inherit", "opusplan", "best"];

export const CURRENT_MODELS: readonly string[] = [
  "opus-5-6",
  "opus-5-5",
  "opus-5",
  "opus-4-8",
  "opus-4-7",
  "opus-4-6",
  "sonnet-5-6",
  "sonnet-5-5",
  "sonnet-5",
  "sonnet-4-6",
  "haiku-5-5",
  "haiku-4-5",
  "haiku-4-5-20251001",
  "fable-5-2",
  "fable-5-1",
  "fable-5",
  "mythos-5-2",
  "mythos-5-1",
  "mythos-5",
].map((model) => `claude-${model}`);

/** By id without its date, with the last day of service where one is announced. */
export const DEPRECATED_MODELS: ReadonlyMap<string, string | null> = new Map([
  ["claude-opus-4-5", "2027-01-22"],
  ["claude-mythos-preview", null],
]);

/** By id without its date. Every model older than Claude 4 is retired too. */
export const RETIRED_MODELS: readonly string[] = [
  "claude-sonnet-4-5",
  "claude-opus-4-1",
  "claude-opus-4",
  "claude-opus-4-0",
  "claude-sonnet-4",
  "claude-sonnet-4-0",
];

export const BUILT_IN_AGENTS: readonly string[] = [
  "claude",
  "claude-code-guide",
  "Explore",
  "fork",
  "general-purpose",
  "Plan",
  "statusline-setup",
];

export const BUILT_IN_SKILLS: readonly string[] = [
  "batch",
  "claude-api",
  "code-review",
  "dataviz",
  "debug",
  "deep-research",
  "doctor",
  "init",
  "review",
  "run",
  "security-review",
  "simplify",
  "update-config",
  "verify",
];

export const DEFAULT_CLEANUP_PERIOD_DAYS = 30;
