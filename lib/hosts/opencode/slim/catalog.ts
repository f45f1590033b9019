import type { Mode } from "../catalog/catalog";

export const PLUGIN = "oh-my-opencode-slim";
export const PRESET_VARIABLE = "OH_MY_OPENCODE_SLIM_PRESET";

interface SlimBuiltIn {
  mode: Mode;
  /** In our words, and as long as the plugin's own where that was counted. */
  job: string;
  /** The length of the plugin's own description in version 2.2.24. */
  words: number | null;
  mcps?: string[];
}

export const SLIM_BUILT_INS: ReadonlyMap<string, SlimBuiltIn> = new Map<string, SlimBuiltIn>([
  [
    "orchestrator",
    {
      mode: "primary",
      job: "Leads the team: plans the work, hands each part to a specialist and joins results.",
      words: 15,
      mcps: ["*", "!context7"],
    },
  ],
  [
    "explorer",
    {
      mode: "subagent",
      job: "Searches the codebase for files, symbols and patterns, and reports where things are, without changing any of the code.",
      words: 19,
    },
  ],
  [
    "librarian",
    {
      mode: "subagent",
      job: "Researches the documentation of libraries and outside services, and brings back current usage examples with sources.",
      words: 16,
      mcps: ["context7", "gh_grep"],
    },
  ],
  [
    "oracle",
    {
      mode: "subagent",
      job: "Advises on architecture and hard debugging, and reviews code for flaws, risks and needless complexity.",
      words: 15,
    },
  ],
  [
    "designer",
    {
      mode: "subagent",
      job: "Designs and builds user interfaces: layout, styling, components and their polish.",
      words: null,
    },
  ],
  [
    "fixer",
    {
      mode: "subagent",
      job: "Carries out code changes that are already well specified, without research or planning.",
      words: 13,
    },
  ],
  [
    "observer",
    {
      mode: "subagent",
      job: "Reads images, screenshots, diagrams and PDF files, and reports what they show as text, so that the caller need not load those files by itself.",
      words: 25,
    },
  ],
  [
    "council",
    { mode: "all", job: "Puts one question to several models and combines their answers into one.", words: null },
  ],
  ["councillor", { mode: "subagent", job: "Gives one independent answer for the council to weigh.", words: null }],
]);

export const COUNCIL_AGENTS = new Set(["council", "councillor"]);
export const PROTECTED_AGENTS = new Set(["orchestrator", "councillor"]);
export const DISABLED_BY_DEFAULT = ["observer"];
export const SEAT_PREFIX = "councillor-";

export const ALIASES: ReadonlyMap<string, string> = new Map([
  ["explore", "explorer"],
  ["frontend-ui-ux-engineer", "designer"],
]);

export const ORCHESTRATOR_TOOLS = [
  "task_cancel",
  "task_message",
  "task_revive",
  "task_status",
  "task_result",
  "wait_for_user",
];

/** For custom agents, wrappers and display names alike. */
export const AGENT_NAME = /^[a-z][\w-]*$/i;
