import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { openWorkspace } from "@/lib/audit/workspace";
import { currentEnvironment } from "../environment";
import { parseWorkspaceOptions } from "../flags";
import { createServer } from "../mcp/server";
import { warnOfUnread } from "../problems";

/** stdout belongs to the protocol. The process ends when the client closes stdin. */
export async function run(dir: string | undefined, flags: unknown): Promise<void> {
  const workspace = openWorkspace(parseWorkspaceOptions(dir, flags), currentEnvironment());
  process.on("exit", () => workspace.close());
  warnOfUnread(workspace.scan);
  await createServer(workspace).connect(new StdioServerTransport());
}
