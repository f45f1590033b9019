import type { Host } from "@/lib/model/scanning/host";

export const BUILT_IN_AGENTS = ["explore", "task", "general-purpose", "code-review", "research", "security-review"];

/** What each entry of `tools` grants, by its spelling in lower case. */
export const TOOL_GRANTS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    "read view notebookread": ["view"],
    "edit write multiedit notebookedit": ["create", "edit"],
    create: ["create"],
    "execute bash shell powershell": ["bash"],
    "search grep glob": ["grep", "glob"],
    "agent task custom-agent": ["task"],
    "todo todowrite update_todo": ["update_todo"],
    "web webfetch websearch web_fetch web_search": ["web"],
  }).flatMap(([spellings, tools]) => spellings.split(" ").map((spelling) => [spelling, tools] as const)),
);

export const catalog: Host["catalog"] = {
  asOf: "2026-12-25",
  currentModels: [],
  absorbers: [
    {
      name: "The built-in code-review agent",
      job: "Code reviewer. Reviews a diff or pull request for bugs, logic errors and code quality before merging.",
      covers: "A general review of a change.",
      doesNotCover: "A team's own checklist, or a particular framework's conventions.",
    },
    {
      name: "The built-in security-review agent",
      job: "Security reviewer. Audits code changes for vulnerabilities such as injection, leaked secrets and broken authentication.",
      covers: "A general security pass over a change.",
      doesNotCover: "A team's own threat model, infrastructure or compliance.",
    },
    {
      name: "The built-in explore agent",
      job: "Codebase explorer. Searches the codebase to find files and explain how the code works.",
      covers: "Finding things in the code.",
      doesNotCover: "What only your team knows about the code.",
    },
  ],
};
