import { type MarkdownLine, readLines } from "@/lib/documents/markdown";
import type { NamedCommand } from "@/lib/model/agents/signals";

function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

const SCRIPT_FENCES = wordSet("bash sh shell zsh");
/** These mix commands with their output, so only lines behind a prompt count. */
const SESSION_FENCES = wordSet("console terminal shell-session");

const BUILTINS = wordSet(`alias bg break builtin case cd command continue declare done echo esac eval exit export false
  fg fi for function getopts hash in jobs kill let local mapfile popd printf pushd pwd read readarray readonly return
  select set shift shopt source test trap true type typeset ulimit umask unalias unset wait`);
/** Words after which the command is still to come. */
const PREFIXES = wordSet("if then else elif while until do time exec sudo env nohup ! {");
/** Stand-ins, and subcommands that are often quoted without their program. */
const NOT_PROGRAMS = wordSet(`foo bar baz cmd tool program script example your-command my-command activate build check
  deactivate deploy init lint migrate run`);

/** Inline code counts without a flag only if it starts with one of these, since `user id` looks like `git diff`. */
const WELL_KNOWN = wordSet(`ansible aws az black brew bun bundle cargo cmake composer conda curl dart deno docker dotnet
  eslint flutter gcloud gh git go gradle helm jest jq kubectl make mix mvn mypy node npm npx php pip pip3 pipx
  playwright pnpm poetry prettier pytest python python3 rails rake rg ruby ruff rustup semgrep sf swift terraform tsc uv
  uvx vitest wget xcodebuild yarn`);

const PROGRAM = /^[a-z][a-z0-9+-]{0,38}[a-z0-9+]$/;
const ASSIGNMENT = /^\w+\+?=/;
const FLAG = /^--?[a-z]/i;
const PROMPT = /^\s*\$ /;
const HEREDOC = /(?<!<)<<-? ?["']?(\w+)/;
const FUNCTION = /^\s*(?:function )?([\w-]+) ?\(\)/;
/** A quotation may be left open at the end of the line, which the second group then shows. */
const QUOTE_OR_COMMENT = /\\.|(["'])(?:\\.|(?!\1)[^\\])*(\1|\\?$)|(?:^|\s)#.*/g;
const MAX_LINE_LENGTH = 2000;

/** The programs that a body tells the agent to run, each once. */
export function namedCommands(body: string): NamedCommand[] {
  const lines = readLines(body);
  const defined = new Set(lines.map(({ text }) => FUNCTION.exec(text)?.[1]));
  const named = [...inScripts(lines), ...lines.flatMap(inInlineCode)].sort((a, b) => a.line - b.line);
  const first = new Map<string, NamedCommand>();
  for (const each of named) {
    if (!first.has(each.command) && !defined.has(each.command)) first.set(each.command, each);
  }
  return [...first.values()];
}

function inScripts(lines: readonly MarkdownLine[]): NamedCommand[] {
  const named: NamedCommand[] = [];
  let state = AT_COMMAND;
  for (const { line, text, fence } of lines) {
    const language = fence && line > fence.line ? fence.title : "";
    const isShell = SCRIPT_FENCES.has(language) || (SESSION_FENCES.has(language) && PROMPT.test(text));
    if (!isShell || text.length > MAX_LINE_LENGTH) {
      state = AT_COMMAND;
    } else if (state.heredoc !== null) {
      if (text.trim() === state.heredoc) state = AT_COMMAND;
    } else {
      const read = readLine(text.replace(PROMPT, ""), state);
      named.push(...read.programs.map((command) => ({ command, line })));
      state = read.state;
    }
  }
  return named;
}

/** What one line of a script leaves open for the next. */
interface ShellState {
  quote: string;
  heredoc: string | null;
  continued: boolean;
}

const AT_COMMAND: ShellState = { quote: "", heredoc: null, continued: false };

function readLine(text: string, before: ShellState): { programs: string[]; state: ShellState } {
  let quote = "";
  const code = (before.quote + text).replace(QUOTE_OR_COMMENT, (_match, opening?: string, closing?: string) => {
    if (opening !== undefined && closing !== opening) quote = opening;
    return opening === undefined ? " " : "_";
  });
  const commands = code.split(/\|\|?|&&|;|\$\((?!\()/).slice(before.continued ? 1 : 0);
  const isCasePattern = /^[^(]*\)/.test(code);
  return {
    programs: isCasePattern ? [] : commands.flatMap(findProgram),
    state: { quote, heredoc: HEREDOC.exec(text)?.[1] ?? null, continued: /(?<![|&;] ?)\\$/.test(code) },
  };
}

function findProgram(command: string): string[] {
  const words = command.trim().split(/\s+/);
  const start = words.findIndex((word) => !PREFIXES.has(word) && !ASSIGNMENT.test(word));
  const program = words[start]?.replace(/\)$/, "") ?? "";
  const isProgram = PROGRAM.test(program) && !BUILTINS.has(program) && !NOT_PROGRAMS.has(program);
  return isProgram && words[start + 1] !== "=" ? [program] : [];
}

function inInlineCode({ line, text, fence }: MarkdownLine): NamedCommand[] {
  if (fence) return [];
  const spans = text.split("`").filter((_, index, pieces) => index % 2 === 1 && index < pieces.length - 1);
  return spans
    .filter(isCommandLine)
    .flatMap((span) => readLine(span, AT_COMMAND).programs.slice(0, 1))
    .map((command) => ({ command, line }));
}

function isCommandLine(span: string): boolean {
  if (span.length > MAX_LINE_LENGTH) return false;
  const [program = "", ...rest] = span.split(" ");
  // `go func()` and `make([]int)` are code of another kind.
  if (rest.length === 0 || /\w\(/.test(span)) return false;
  return WELL_KNOWN.has(program) || rest.slice(0, 3).some((word) => FLAG.test(word));
}
