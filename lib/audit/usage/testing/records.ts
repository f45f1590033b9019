import fs from "node:fs";
import { DAY_MS, launchesOf, WINDOWS } from "@/lib/model/usage";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { ingestUsage } from "../ingest";
import { listUsageRows } from "../output";
import { reportUsage } from "../report";

export const LOG = "home/.claude/metrics/agent-usage.jsonl";
export const PROJECTS = "home/.claude/projects";

/** Makes a transcript large enough for a later read to carry on where the last one stopped. */
export const BULK = { type: "attachment", text: "x".repeat(150_000) };

/** Noon UTC, `number` days from the tests' today. */
export const day = (number) => Date.UTC(2026, 5, 15, 12) + number * DAY_MS;
export const iso = (number) => new Date(day(number)).toISOString();
export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
export const invoke = (number, more = {}) => ({ ts: iso(number), event: "invoke", agent: "scout", ...more });
export const windowsOf = (usage) => WINDOWS.map((days) => launchesOf(usage.windows[days]));

/** A sandbox whose user has the agents `scout` and `idle`. */
export function home(files = {}) {
  const box = sandbox({
    "home/.claude/agents/first.md": agentFile("scout"),
    "home/.claude/agents/second.md": agentFile("idle"),
    ...files,
  });
  return { ...box, append: (file, content) => fs.appendFileSync(box.at(file), content) };
}

/** Reads with the clock at `now`, in a workspace of its own as each run of the command has. */
export async function read(box, now = day(0), options = {}) {
  const workspace = workspaceOf(box, options);
  workspace.now = () => now;
  await ingestUsage(workspace);
  return view(workspace);
}

export function view(workspace) {
  const report = reportUsage(workspace);
  return {
    workspace,
    report,
    agents: Object.fromEntries(listUsageRows(workspace.scan, report).map(({ label, usage }) => [label, usage])),
    ...Object.fromEntries(report.sources.map((source) => [source.kind, source])),
  };
}

export function call(id, name, number, more = {}) {
  const content = [{ type: "tool_use", id, name: "Agent", input: { subagent_type: name, prompt: "Look around." } }];
  return { type: "assistant", timestamp: iso(number), cwd: "/work", sessionId: "s", message: { content }, ...more };
}

export function result(id, block = {}, toolUseResult = undefined) {
  return { type: "user", message: { content: [{ type: "tool_result", tool_use_id: id, ...block }] }, toolUseResult };
}

/** A session in the current layout, with one launch whose run is called `id`. */
export function writeLaunch(box, id, number, { name = "scout", cwd = "/work" } = {}) {
  const session = `${PROJECTS}/slug/${id}`;
  box.write(`${session}.jsonl`, jsonl([call(`call-${id}`, name, number, { cwd })]));
  box.write(`${session}/subagents/agent-${id}.jsonl`, jsonl([{ type: "user", timestamp: iso(number), cwd }]));
  box.write(`${session}/subagents/agent-${id}.meta.json`, JSON.stringify({ agentType: name, toolUseId: `call-${id}` }));
}
