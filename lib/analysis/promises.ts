import type { Grant } from "@/lib/model/agents/agent";
import type { BrokenPromise } from "@/lib/model/agents/signals";
import { splitExamples } from "./description";
import { anyOf } from "./patterns";
import { splitSentences, WHEN_NOT } from "./sentences";

const WRITE_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit", "patch", "apply_patch"];
const SHELL_TOOLS = ["Bash", "PowerShell", "shell"];
const WEB_TOOLS = ["WebSearch", "WebFetch"];
const DELEGATION_TOOLS = ["Agent", "Task", "subagent"];

const READ_ONLY = anyOf(
  /\bread[- ]only\b(?! (?:replicas?|quer(?:y|ies)|sql|database|endpoints?|fields?|propert|file ?system|transactions?|volumes?))/,
  /\b(?:never|does not|doesn['’]t|will not|won['’]t|without) (?:edit|modif[yi]|chang|writ)(?:e|es|s|ing)? (?:any |the )?(?:files?|code|anything)\b/,
  /\bmakes no (?:changes|edits)\b/,
  /読み取り専用|只读|唯讀|읽기 전용/,
);

/** A verb where it says what the agent does: first in a clause, and not "after you edit files". */
function doing(act: RegExp): RegExp {
  return new RegExp(`(?<=^|[,;:—] |\\b(?:and|then|agent to|that|automatically) )(?:${act.source})\\b`);
}

const ABILITIES = [
  {
    lack: "write files",
    tools: [...WRITE_TOOLS, ...SHELL_TOOLS],
    promise: anyOf(
      doing(/(?:edits?|modif(?:y|ies)|rewrites?|refactors?|updates?) (?:the )?(?:\w{1,20} )?(?:files|code|docs)/),
      doing(/(?:writes?|creates?) (?:the )?(?:\w{1,20} )?(?:files|tests)/),
      doing(/appl(?:y|ies) (?:the )?(?:fixes|changes|patches)|fixes (?:them|it|(?:\w{1,20} )?(?:bugs|errors|issues))/),
      /自動修正|自动修复|자동 수정/,
    ),
  },
  {
    lack: "run commands",
    tools: SHELL_TOOLS,
    promise: anyOf(
      doing(
        /(?:runs?|executes?) (?:the )?(?:\w{1,20} )?(?:tests|test suite|builds?|linters?|commands|scripts|benchmarks)/,
      ),
      /テストを実行|运行测试|테스트를? 실행/,
    ),
  },
  {
    lack: "reach the web",
    tools: [...WEB_TOOLS, ...SHELL_TOOLS],
    promise: anyOf(
      /\b(?:search|brows)(?:e|es|ing)? (?:the web|the internet|online)\b|\b(?:web|online) (?:research|searches)\b/,
      /(?:web|ウェブ)検索|联网搜索|网络搜索|웹 검색/,
    ),
  },
];

/** What a description promises that the agent's tools contradict. */
export function brokenPromises(description: string, grant: Grant): BrokenPromise[] {
  const { slim } = splitExamples(description);
  return [...brokenRestraint(slim, grant), ...missingAbilities(slim, grant)];
}

function brokenRestraint(description: string, grant: Grant): BrokenPromise[] {
  const promise = READ_ONLY.exec(description)?.[0];
  if (promise === undefined) return [];
  if (grant.kind === "only") {
    const held = grant.tools.filter((tool) => isAmong(tool, WRITE_TOOLS));
    return held.length === 0 ? [] : [{ promise, why: `It holds ${held.join(" and ")}, so it can change files.` }];
  }
  // Where a host has a permission called `edit`, it covers every tool that writes.
  const cannotWrite = grant.except.includes("edit") || !holdsAny(grant, ["Write", "Edit"]);
  return cannotWrite ? [] : [{ promise, why: "It inherits the tools that change files." }];
}

function missingAbilities(description: string, grant: Grant): BrokenPromise[] {
  // An MCP tool or another agent could do anything on its behalf.
  const hasMcpTool = grant.kind === "only" && grant.tools.some((tool) => tool.startsWith("mcp__"));
  if (hasMcpTool || (grant.kind === "only" && holdsAny(grant, DELEGATION_TOOLS))) return [];

  const claims = splitSentences(description).map((sentence) => claimIn(sentence.trim()));
  return ABILITIES.filter(({ tools }) => !holdsAny(grant, tools)).flatMap(({ promise: pattern, lack }) => {
    const promise = claims.map((claim) => pattern.exec(claim)?.[0]).find((found) => found !== undefined);
    return promise === undefined ? [] : [{ promise, why: `None of its tools can ${lack}.` }];
  });
}

const DISCLAIMER = anyOf(WHEN_NOT, /\b(?:not|never|no|without|cannot|after|before|when)\b|n['’]t\b/);

/** The sentence up to where it turns to what the agent does not do, or to what others do. */
function claimIn(sentence: string): string {
  return sentence.split(DISCLAIMER, 1)[0] ?? "";
}

function holdsAny(grant: Grant, tools: readonly string[]): boolean {
  if (grant.kind === "only") return grant.tools.some((tool) => isAmong(tool, tools));
  const denied = grant.except.map((tool) => tool.toLowerCase());
  return tools.some((tool) => !denied.includes(tool.toLowerCase()));
}

/** `Bash(git:*)` counts as Bash. */
function isAmong(tool: string, tools: readonly string[]): boolean {
  const name = tool.split("(", 1)[0]?.toLowerCase();
  return tools.some((each) => each.toLowerCase() === name);
}
