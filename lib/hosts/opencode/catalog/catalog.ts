import type { Absorber } from "@/lib/model/scanning/host";

export type Version = 1 | 2;
export type Mode = "primary" | "subagent" | "all";

export const CATALOG_DATE = "2026-12-25";

interface BuiltIn {
  mode: Mode;
  isHidden?: boolean;
  /** In our words: the host's own text is in its code. */
  job: string;
  denied?: string[];
  /** Where everything else is denied. */
  allowed?: string[];
}

export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map<string, BuiltIn>([
  ["build", { mode: "primary", job: "Implements changes: writes and edits code, runs commands, builds and tests." }],
  ["plan", { mode: "primary", job: "Analyses code and plans a change without editing files.", denied: ["edit"] }],
  [
    "general",
    {
      mode: "subagent",
      job: "Researches complex questions and carries out multi-step tasks, several at once if need be.",
      denied: ["todowrite"],
    },
  ],
  [
    "explore",
    {
      mode: "subagent",
      job: "Explores a codebase quickly: finds files by pattern, searches code and explains how it works.",
      allowed: ["read", "glob", "grep", "list", "bash", "webfetch", "websearch"],
    },
  ],
  ["compaction", { mode: "primary", isHidden: true, job: "Condenses a long session.", allowed: [] }],
  ["title", { mode: "primary", isHidden: true, job: "Names a session.", allowed: [] }],
  ["summary", { mode: "primary", isHidden: true, job: "Summarises a session.", allowed: [] }],
]);

function absorber(name: string, covers: string, doesNotCover: string): Absorber {
  return { name: `OpenCode's ${name} agent`, job: BUILT_INS.get(name)?.job ?? "", covers, doesNotCover };
}

export const ABSORBERS: readonly Absorber[] = [
  absorber("build", "Implementation with the whole conversation in view.", "A fresh context, or narrower access."),
  absorber("plan", "Planning and analysis with edits held back.", "Delegation: it is a primary agent."),
  absorber("general", "Any self-contained task in a context of its own.", "A standing checklist, or another model."),
  absorber("explore", "Finding and reading code.", "Changing code, or judging it by a team's own rules."),
];

/** Tools by their permission key in version 1. */
export const TOOLS = [
  "read",
  "edit",
  "glob",
  "grep",
  "list",
  "bash",
  "task",
  "lsp",
  "skill",
  "todowrite",
  "question",
  "webfetch",
  "websearch",
];

/** Permission keys that guard something other than a tool. */
export const GUARDS = ["external_directory", "doom_loop"];

export const KEYS_WITHOUT_PATTERNS = new Set(["todowrite", "question", "webfetch", "websearch", "doom_loop"]);

const RENAMED_IN_2 = new Map([
  ["bash", "shell"],
  ["task", "subagent"],
]);

/** What `version` calls the tool that version 1 calls `key`. */
export function actionIn(version: Version, key: string): string {
  return (version === 2 && RENAMED_IN_2.get(key)) || key;
}

/** What version 1 calls a tool of either version. */
export function keyOfAction(action: string): string {
  return [...RENAMED_IN_2].find(([, renamed]) => renamed === action)?.[0] ?? action;
}

/** The permission key that governs a tool: all that write files share one. */
export function keyOfTool(tool: string): string {
  return ["write", "patch", "multiedit"].includes(tool) ? "edit" : tool;
}

export const THEME_COLORS = ["primary", "secondary", "accent", "success", "warning", "error", "info"];

/** What the host lists for an agent that has no description. */
export const STOCK_DESCRIPTIONS: Record<Version, string> = {
  1: "This subagent should only be called manually by the user.",
  2: "This subagent should only be called when explicitly requested.",
};
