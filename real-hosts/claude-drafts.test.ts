import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { BIN } from "@/cli/testing/run";
import { AGENTS, appAt } from "@/lib/audit/decide/testing/app";
import { draftingStatus, startDrafting } from "@/lib/audit/drafts/job";
import { findDraft } from "@/lib/audit/drafts/store";
import { CHECKER, improvement } from "@/lib/audit/drafts/testing/drafts";
import { findProgram } from "@/lib/programs/find-program";
import { agentFile } from "@/lib/testing/sandbox";
import { HOSTS, pointClaudeAt, prepareBox, runClaude } from "./testing/hosts";
import { callEveryTool, expectEveryAnswer } from "./testing/mcp";
import { callTool, DONE, readResults, startModel } from "./testing/model";

const FILES = { [`${AGENTS}/checker.md`]: CHECKER, [`${AGENTS}/planner.md`]: agentFile("planner") };

test("every MCP tool answers Claude Code", async () => {
  const box = prepareBox(FILES);
  const mcpServers = { "agent-stocktake": { command: process.execPath, args: [BIN, "mcp"] } };
  const { results } = await runClaude(box, {
    args: ["--mcp-config", JSON.stringify({ mcpServers }), "--allowedTools", "mcp__agent-stocktake"],
    variables: { ENABLE_TOOL_SEARCH: "false", MCP_TIMEOUT: "240000" },
    waitFor: "agent_list",
    calls: callEveryTool("checker", (tool, input) => [`mcp__agent-stocktake__${tool}`, input]),
  });
  expectEveryAnswer(box, "checker", results);
});

/** Drafts the named agents through the real `claude`, with a model that gives `answer`. */
async function draft(names, answer, { box = prepareBox(FILES), variables = {} } = {}) {
  const model = await startModel(answer);
  fs.symlinkSync(HOSTS.claude.program, box.at("bin", "claude"));
  Object.assign(box.environment.variables, pointClaudeAt(model), variables);
  expect(fs.realpathSync(findProgram("claude", box.environment))).toBe(fs.realpathSync(HOSTS.claude.program));

  const { workspace, agentNamed } = appAt(box);
  startDrafting(workspace, { agentIds: names.map((name) => agentNamed(name).id) });
  await vi.waitUntil(() => !draftingStatus(workspace).job.isRunning, { timeout: 700_000 });
  const stored = findDraft(workspace.db, agentNamed(names[0]));
  return { job: draftingStatus(workspace).job, stored, requests: model.requests };
}

const giveDraft = (request) => (readResults(request).length > 0 ? DONE : [callTool("StructuredOutput", improvement())]);

test.each([false, true])("a reply becomes a draft, and nothing else is sent or run (verbose: %s)", async (verbose) => {
  const box = prepareBox({ ...FILES, "home/.claude/CLAUDE.md": "PRIVATE memory", "secret.txt": "PRIVATE file" });
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch", args: [box.at("hook-ran")] }] }] };
  box.write("home/.claude/settings.json", JSON.stringify({ hooks, verbose }));
  box.write(`${AGENTS}/checker.md`, `${CHECKER}See @${box.at("secret.txt")} too.\n`);

  const { job, stored, requests } = await draft(["checker"], giveDraft, { box });
  expect(job).toMatchObject({ done: 1, failures: [] });
  expect(stored).toMatchObject({ source: "claude", verdict: { kind: "improve" } });
  expect(requests.map(({ tools }) => tools.map(({ name }) => name))).toEqual([["StructuredOutput"]]);
  expect(JSON.stringify(requests)).toContain("90% sure");
  expect(JSON.stringify(requests)).not.toContain("PRIVATE");
  expect(["hook-ran", "home/.claude/projects"].filter(box.exists)).toEqual([]);
});

const error = (status, type, message) => () => ({ status, type, message });

test.each([
  ["no login", giveDraft, /not logged in/, { ANTHROPIC_API_KEY: undefined }],
  ["a refused key", error(401, "authentication_error", "invalid x-api-key"), /not logged in/],
  ["no credit", error(400, "invalid_request_error", "Your credit balance is too low to access the API."), /credit/i],
  ["a billing fault", error(402, "billing_error", "Payment is due."), /Payment is due/],
  ["no permission", error(403, "permission_error", "This key may not do that."), /may not do that/],
  [
    "an unknown model",
    error(404, "not_found_error", "model: claude-none"),
    /model/,
    { ANTHROPIC_MODEL: "claude-none" },
  ],
  ["a rate limit", error(429, "rate_limit_error", "Too many requests."), /429|Too many requests/],
])("drafting stops at the first agent on %s", async (_, answer, message, variables) => {
  const { job, stored } = await draft(["checker", "planner"], answer, { variables });
  expect(job).toMatchObject({ done: 1, failures: [{ message: expect.stringMatching(message) }], untried: ["planner"] });
  expect(stored).toBeNull();
});

test.each([
  ["a reply without a draft", () => DONE, /without giving a draft/],
  ["a prompt that is too long", error(400, "invalid_request_error", "prompt is too long"), /too long/],
])("drafting goes on to the next agent after %s", async (_, answer, message) => {
  const { job } = await draft(["checker", "planner"], answer);
  const failure = { message: expect.stringMatching(message) };
  expect(job).toMatchObject({ done: 2, failures: [failure, failure], untried: [] });
});
