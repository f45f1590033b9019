import type { Absorber } from "@/lib/model/scanning/host";

/** Features of the host, as of the catalog's date, that may do an agent's job. */
export const ABSORBERS: readonly Absorber[] = [
  {
    name: "/code-review",
    job: "Code reviewer. Reviews a diff or pull request for bugs, logic errors and code quality before merging.",
    covers: "Finding bugs in the current diff or a pull request. The model can start it, and /review is its alias.",
    doesNotCover: "A team's own checklist, a particular framework's conventions, or code outside the change.",
  },
  {
    name: "/security-review",
    job: "Security reviewer. Audits code changes for vulnerabilities such as injection, leaked secrets and broken authentication.",
    covers: "A security pass over the branch's diff. The model can start it.",
    doesNotCover: "The whole codebase, infrastructure or compliance, and repositories without an origin remote.",
  },
  {
    name: "/simplify",
    job: "Code simplifier. Refactors and cleans up changed code for clarity and reuse, removing duplication without changing behaviour.",
    covers: "Tidying recent changes and reusing what exists. The model can start it.",
    doesNotCover: "Looking for bugs, or restructuring code that has not changed.",
  },
  {
    name: "/run",
    job: "App runner. Starts and launches the project's application or dev server to see it running.",
    covers: "Launching the app. The model can start it.",
    doesNotCover: "Deploying it, or writing tests for it.",
  },
  {
    name: "/verify",
    job: "Verifier. Verifies that a completed change really works by running the application and checking its behaviour.",
    covers: "Confirming that a change does what it should. Only a person can start it.",
    doesNotCover: "Writing tests, or a check that the model should start unasked.",
  },
  {
    name: "/deep-research",
    job: "Web researcher. Researches a question across web sources and writes a report with citations.",
    covers: "Research on the web, with its sources cited. Only a person can start it.",
    doesNotCover: "Private sources, or research that the model should delegate unasked.",
  },
  {
    name: "/batch",
    job: "Carries out a large migration or mechanical change across many files with parallel workers.",
    covers: "Splitting one large change into parts that run side by side. Only a person can start it.",
    doesNotCover: "Orchestrating different kinds of work, or steps that depend on each other.",
  },
  {
    name: "/init",
    job: "Analyses a repository and writes its CLAUDE.md project memory file.",
    covers: "Writing a project's CLAUDE.md. The model can start it.",
    doesNotCover: "Any other documentation.",
  },
  {
    name: "/dataviz",
    job: "Data visualization. Designs charts, graphs and dashboards from data.",
    covers: "Making charts. The model can start it.",
    doesNotCover: "Gathering or analysing the data.",
  },
  {
    name: "/claude-api",
    job: "Claude API expert. Answers Anthropic SDK reference questions and migrates code to newer Claude models.",
    covers: "Reference for the Claude API, and moving between its models. The model can start it.",
    doesNotCover: "Other providers' APIs.",
  },
  {
    name: "/update-config",
    job: "Configures Claude Code settings.json: permissions, hooks and environment variables.",
    covers: "Changing Claude Code's own settings. The model can start it.",
    doesNotCover: "The configuration of the project or of other tools.",
  },
  {
    name: "Plan agent",
    job: "Planner and software architect. Designs a step-by-step implementation plan for a feature or refactoring before coding.",
    covers: "Implementation plans, as a built-in agent or in the main loop through /plan.",
    doesNotCover: "A plan format of your own, roadmaps, or an independent critique of a plan.",
  },
  {
    name: "Explore agent",
    job: "Codebase explorer. Searches the codebase read-only to find files, symbols and code patterns and explain how they work.",
    covers: "Searching and reading the codebase in a context of its own.",
    doesNotCover: "Changing files, or judging what it finds.",
  },
  {
    name: "/autofix-pr",
    job: "Fixes failing CI checks and resolves review comments on a pull request.",
    covers: "Answering CI failures and review comments, in a cloud session. It is documented but was not observed.",
    doesNotCover: "Builds that fail on your own machine.",
  },
  {
    name: "/debug",
    job: "Troubleshoots the current Claude Code session from its own log.",
    covers: "Problems with Claude Code's own session. Only a person can start it.",
    doesNotCover: "Bugs in your code: despite its name, it does not replace a debugger agent.",
  },
  {
    name: "/doctor",
    job: "Checks the health of the Claude Code installation and setup.",
    covers: "A checkup of Claude Code's setup. Only a person can start it.",
    doesNotCover: "The health of the project.",
  },
  {
    name: "claude-code-guide agent",
    job: "Answers questions about Claude Code features, hooks, slash commands and MCP servers.",
    covers: "Questions about Claude Code itself, in interactive sessions.",
    doesNotCover: "Headless runs, where it is not offered.",
  },
  {
    name: "statusline-setup agent",
    job: "Sets up the Claude Code status line.",
    covers: "Configuring the status line.",
    doesNotCover: "Any other setting.",
  },
];
