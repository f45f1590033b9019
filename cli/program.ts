import { Command, Option } from "commander";
import type { HostFlag } from "@/lib/model/scanning/host-profile";
import { version } from "@/package.json";

type Action = (...args: never[]) => void | Promise<void>;

/** Loads a command's code only when it runs, which keeps the hooks quick. */
function lazy(load: () => Promise<{ run: Action }>): (...args: unknown[]) => Promise<void> {
  return async (...args) => (await load()).run(...(args as never[]));
}

const DIR_HELP = "a config root, project, plugin or folder of definitions (default: all that loads here)";

function withHostFlags(command: Command, flags: readonly HostFlag[]): Command {
  for (const { name, value, help, choices } of flags) {
    const option = new Option(`--${name} <${value}>`, help);
    command.addOption(choices ? option.choices(choices) : option).on(`option:${name}`, (given: string) => {
      command.setOptionValue("hostFlags", { ...command.getOptionValue("hostFlags"), [name]: given });
    });
  }
  return command;
}

export function createProgram(hostFlags: readonly HostFlag[], hostIds: readonly string[]): Command {
  const onlineFlags = hostFlags.filter((flag) => flag.isOnline);
  const scanFlags = hostFlags.filter((flag) => !flag.isOnline);

  function withScanOptions(command: Command): Command {
    command
      .addOption(new Option("--host <id>", "read for this host alone; repeatable").choices(hostIds))
      .on("option:host", (id: string) =>
        command.setOptionValue("hosts", [...(command.getOptionValue("hosts") ?? []), id]),
      )
      .option("--strict", "raise rules to the levels for gating commits");
    return withHostFlags(command, scanFlags);
  }

  function withWorkspaceOptions(command: Command): Command {
    const collect = (file: string, files: string[] = []): string[] => [...files, file];
    return withScanOptions(command.argument("[dir]", DIR_HELP))
      .option("--usage <file>", "a usage log to read instead of the default; repeatable", collect)
      .option("--ledger <file>", "one results.json for every root")
      .option("--data-dir <dir>", "where the database lives");
  }

  const program = new Command("agent-stocktake")
    .description("Audit your AI agent definitions. Without a command, opens the dashboard.")
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError("Run with --help to see the commands and options.")
    .exitOverride();

  withWorkspaceOptions(program)
    .option("--port <number>", "the port to listen on; 0 for any (default: 4870 or the next free one)")
    .option("--no-open", "do not open the browser")
    .option("--demo", "audit a temporary copy of the bundled example")
    .action(lazy(() => import("./commands/serve")));
  withHostFlags(program, onlineFlags);

  withScanOptions(program.command("evidence").argument("[dir]", DIR_HELP))
    .description("print the evidence as JSON; writes nothing")
    .option("--root <dir>", "another spelling of [dir]")
    .option("--known-tools <file>", "tool names, one per line, in place of the built-in list")
    .option("--dup-threshold <x>", "the Jaccard index at which descriptions are near-duplicates (default: 0.5)")
    .action(lazy(() => import("./commands/evidence")));

  const lint = withScanOptions(
    program.command("lint").argument("[path...]", "files or folders (default: all that loads here)"),
  )
    .description("check definitions; exits 1 on a blocking finding")
    .addOption(
      new Option("--format <format>", "how to print")
        .choices(["text", "json", "sarif", "github", "markdown"])
        .default("text"),
    )
    .option("--out <file>", "write the report to a file")
    .option("--base <ref>", "report only what is not so at this git commit")
    .option("--budget <words>", "with --base: block a change that takes the descriptions above this")
    .option("--max-warnings <n>", "exit 1 above this many warnings")
    .option("--exclude <glob>", "leave out these files or folders; repeatable", (glob, globs: string[] = []) => [
      ...globs,
      glob,
    ])
    .option("--fix", "apply the certain fixes; History can undo them")
    .option("--dry-run", "with --fix: print the diff and write nothing")
    .option("--data-dir <dir>", "with --fix: where the database lives")
    .option("--list-rules", "print the rules instead")
    .option("--config-schema", "print the JSON Schema of stocktake/config.json instead")
    .action(lazy(() => import("./commands/lint")));
  withHostFlags(lint, onlineFlags);

  withWorkspaceOptions(program.command("usage"))
    .description("take in new usage records and print launch counts")
    .option("--json", "print JSON")
    .action(lazy(() => import("./commands/usage")));

  withWorkspaceOptions(program.command("report"))
    .description("print the summary from the scan and the ledger")
    .addOption(new Option("--format <format>", "how to print").choices(["md", "json", "csv", "html"]).default("md"))
    .option("--changed", "only the agents that need a review")
    .action(lazy(() => import("./commands/report")));

  program
    .command("new")
    .description("scaffold a Claude Code agent")
    .argument("<name>", "lower-case letters, digits and dashes")
    .requiredOption("--description <text>", "when the host should delegate to it")
    .option("--tools <csv>", "its tools (default: all)")
    .option("--model <model>", "an alias such as sonnet, or a model id")
    .option("--instance <name>", "the upstream CLI that it dispatches to by default")
    .addOption(new Option("--user", "create it in the user's agents folder (default)").conflicts("local"))
    .option("--local", "create it in ./.claude/agents")
    .option("--force", "replace an existing file; History can restore it")
    .option("--dry-run", "print the file and write nothing")
    .option("--data-dir <dir>", "where the database lives")
    .action(lazy(() => import("./commands/new")));

  const hook = program.command("hook").description("add or remove the Claude Code hooks");
  const hookCommand = (name: string, description: string): Command =>
    hook
      .command(name)
      .description(description)
      .addArgument(hook.createArgument("<hook>", "which one").choices(["usage", "lint"]));
  for (const [name, description] of [
    ["install", "add a hook to the user's settings"],
    ["uninstall", "remove a hook from the user's settings"],
  ] as const) {
    hookCommand(name, description)
      .option("--dry-run", "show the change and write nothing")
      .option("--data-dir <dir>", "where the database lives")
      .action(lazy(() => import("./commands/hook-install")));
  }
  hookCommand("run", "what an installed hook calls; reads the event on stdin").action(
    lazy(() => import("./commands/hook-run")),
  );

  withWorkspaceOptions(program.command("mcp"))
    .description("serve MCP over stdio")
    .action(lazy(() => import("./commands/mcp")));

  return program;
}
