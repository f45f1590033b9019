import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { agentsById, type Workspace } from "@/lib/audit/context";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { StocktakeError } from "@/lib/model/base/errors";
import { clip } from "@/lib/model/base/text";

type Json = Record<string, unknown>;

/** A tool's handler, run on the files as they are now. The SDK turns a thrown error into a reply with its message. */
export function answering<Input>(
  workspace: Workspace,
  work: (input: Input) => Json | Promise<Json>,
): (input: Input) => Promise<CallToolResult> {
  return async (input) => {
    // Not `rescan`, which also writes whatever is waiting for the ledger.
    workspace.scan = workspace.scanner.scan();
    const reply = await work(input);
    return { content: [{ type: "text", text: JSON.stringify(reply) }], structuredContent: reply };
  };
}

/** By id, or by name. Among namesakes, a name means the one that loads. */
export function findAgent({ scan }: Workspace, key: string): Agent {
  const byId = agentsById(scan).get(key);
  if (byId) return byId;
  const namesakes = scan.agents.filter((agent) => labelOf(agent) === key);
  const active = namesakes.filter(({ status }) => status === "active");
  const [agent, ...others] = active.length > 0 ? active : namesakes;
  if (!agent) throw new StocktakeError("not-found", `No agent is called “${clip(key, 100)}”. See agent_list.`);
  if (others.length === 0) return agent;
  const choices = [agent, ...others].slice(0, 10).map(({ id, path }) => `${id} (${path})`);
  throw new StocktakeError("usage", `Several agents have that name. Give an id: ${choices.join(", ")}.`);
}
