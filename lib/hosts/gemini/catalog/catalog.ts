import type { Host } from "@/lib/model/scanning/host";

export const BUILT_IN_AGENTS = ["codebase_investigator", "cli_help", "generalist"];
/** Built in too, but off unless the settings enable it. */
export const BROWSER_AGENT = "browser_agent";

const TRACKER_TOOLS = ["create_task", "update_task", "get_task", "list_tasks", "add_dependency", "visualize"];

export const TOOLS: ReadonlySet<string> = new Set([
  ...["read_file", "read_many_files", "write_file", "replace", "list_directory", "glob", "grep_search"],
  ...["search_file_content", "run_shell_command", "google_web_search", "web_fetch", "write_todos", "activate_skill"],
  ...["ask_user", "get_internal_docs", "enter_plan_mode", "exit_plan_mode", "update_topic", "complete_task"],
  ...["invoke_agent", "read_mcp_resource", "list_mcp_resources", "*", "mcp_*"],
  ...TRACKER_TOOLS.map((name) => `tracker_${name}`),
]);

/** What to write for the tools of a file that was copied from Claude Code. */
export const COUNTERPARTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Read: "read_file",
    Write: "write_file",
    Edit: "replace",
    Glob: "glob",
    Grep: "grep_search",
    Bash: "run_shell_command",
    WebFetch: "web_fetch",
    WebSearch: "google_web_search",
    TodoWrite: "write_todos",
  }),
);

export const catalog: Host["catalog"] = {
  asOf: "2026-12-25",
  currentModels: [],
  absorbers: [
    {
      name: "The built-in codebase_investigator agent",
      job: "Codebase explorer. Searches the codebase to find files and explain how the code works.",
      covers: "Finding things in the code, and how they fit together.",
      doesNotCover: "What only your team knows about the code.",
    },
  ],
};
