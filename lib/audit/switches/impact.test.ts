import { expect, test } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { setUp, USER } from "./testing/setup";

test.each([
  ["tools: mcp__plugin_cloud_postgres__query\n", "names the MCP server"],
  ["skills: [up]\n", "names the skill cloud:up"],
  ["skills:\n  - other\n  - up\nmodel: haiku\n", "names the skill cloud:up"],
])("a plugin is not idle while an agent has %j", async (field, words) => {
  const app = await setUp({
    "plugins/cloud/.mcp.json": '{ "mcpServers": { "postgres": { "command": "pg" } } }',
    [`${USER}/agents/busy.md`]: agentFile("busy", "Runs queries.", "Clean up.", field),
  });
  expect(app.groups().launched).toEqual(["cloud"]);
  expect(app.show(app.row("cloud").id).hazards).toEqual([expect.stringContaining(words)]);
});
