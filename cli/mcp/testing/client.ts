import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { BIN } from "@/cli/testing/run";

/** The SDK's own client on the built command. `noise` gathers whatever on stdout was not protocol. */
export async function connect(box, args = []) {
  const client = new Client({ name: "test", version: "1" });
  const noise = [];
  client.onerror = (error) => noise.push(error);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, "mcp", ...args],
      cwd: box.at("project"),
      env: box.environment.variables,
      stderr: "ignore",
    }),
  );
  onTestFinished(() => client.close());

  /** The reply's JSON. A refusal is thrown, with its message. */
  async function call(name, input = {}) {
    const { isError, content } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  }

  async function allPages(name, input = {}) {
    const replies = [await call(name, input)];
    for (let page = 2; page <= replies[0].pages; page++) replies.push(await call(name, { ...input, page }));
    return replies;
  }
  return { client, noise, call, allPages };
}
