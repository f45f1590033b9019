import { z } from "zod";
import { type FieldType, type FieldTypes, FLAG, TEXT, TEXT_LIST } from "@/lib/hosts/kit/fields";
import type { Host } from "@/lib/model/scanning/host";

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra"];

const TABLE: FieldType = { schema: z.looseObject({}), called: "a table" };
const NUMBER: FieldType = { schema: z.int(), called: "a whole number" };
const WORDS: FieldType = { schema: z.string().regex(/\S/), called: "text that is not blank" };
const ANYTHING: FieldType = { schema: z.unknown(), called: "anything" };
const APPROVALS = allowOnly("untrusted", "on-failure", "on-request", "never");

function allowOnly(...values: string[]): FieldType {
  return { schema: z.enum(values), called: `one of ${values.join(", ")}` };
}

function giveType(type: FieldType, keys: string): FieldTypes {
  return Object.fromEntries(keys.split(/\s+/).map((key) => [key, type]));
}

const LISTED: FieldTypes = {
  description: WORDS,
  nickname_candidates: { schema: z.array(WORDS.schema).min(1), called: "a list of names that is not empty" },
};

/** Of an `[agents.<name>]` table, where any other key is ignored. */
export const TABLE_KEYS: FieldTypes = { ...LISTED, config_file: TEXT };

/** The keys of an agent's file that count for something. */
export const OBEYED_KEYS: FieldTypes = {
  ...LISTED,
  ...giveType(TEXT, "name model service_tier"),
  ...giveType(WORDS, "developer_instructions model_reasoning_effort"),
  skills: TABLE,
  features: { schema: z.record(z.string(), z.union([FLAG.schema, TABLE.schema])), called: "a table of true or false" },
  model_reasoning_summary: allowOnly("auto", "concise", "detailed", "none"),
  model_verbosity: allowOnly("low", "medium", "high"),
  personality: allowOnly("none", "friendly", "pragmatic"),
};

/** The other keys of `config.toml` that we know. An agent's file may have them, to no effect. */
export const IDLE_KEYS: FieldTypes = {
  sandbox_mode: allowOnly("read-only", "workspace-write", "danger-full-access"),
  approval_policy: { ...APPROVALS, schema: z.union([APPROVALS.schema, TABLE.schema]) },
  web_search: allowOnly("disabled", "cached", "indexed", "live"),
  ...giveType(
    TEXT,
    `approvals_reviewer chatgpt_base_url cli_auth_credentials_store compact_prompt default_permissions
    experimental_compact_prompt_file file_opener forced_login_method instructions log_dir mcp_oauth_callback_url
    mcp_oauth_credentials_store model_catalog_json model_instructions_file model_provider openai_base_url oss_provider
    plan_mode_reasoning_effort profile review_model sqlite_home`,
  ),
  ...giveType(
    NUMBER,
    `background_terminal_max_timeout mcp_oauth_callback_port model_auto_compact_token_limit model_context_window
    project_doc_max_bytes tool_output_token_limit`,
  ),
  ...giveType(
    FLAG,
    `allow_login_shell check_for_update_on_startup disable_paste_burst experimental_use_unified_exec_tool
    hide_agent_reasoning include_apps_instructions include_environment_context include_permissions_instructions
    model_supports_reasoning_summaries show_raw_agent_reasoning suppress_unstable_features_warning`,
  ),
  ...giveType(TEXT_LIST, "notify project_doc_fallback_filenames project_root_markers"),
  ...giveType(
    TABLE,
    `agents analytics apps audio auto_review feedback ghost_snapshot history hooks marketplaces mcp_servers memories
    model_providers notice otel permissions plugins profiles projects realtime sandbox_workspace_write
    shell_environment_policy tool_suggest tools tui windows`,
  ),
  forced_chatgpt_workspace_id: ANYTHING,
};

/** Keys of other hosts, and guesses, that are surely none of Codex's. Any other unknown key may be a newer one. */
export const FOREIGN_KEYS =
  /^(color|enabled|metadata|mode|prompt|readonly|temperature|config_file|system_prompt|.*[A-Z-].*)$/;

export const catalog: Host["catalog"] = {
  asOf: "2026-12-25",
  currentModels: [],
  absorbers: [
    {
      name: "The built-in explorer agent",
      job: "Codebase explorer. Searches the codebase to find files and explain how the code works.",
      covers: "Finding things in the code, and how they fit together.",
      doesNotCover: "What only your team knows about the code.",
    },
    {
      name: "The built-in worker agent",
      job: "General developer. Implements a feature, fixes a bug or refactors code as told.",
      covers: "Carrying out a well-defined piece of work.",
      doesNotCover: "Conventions that stand only in this agent's instructions.",
    },
  ],
};
