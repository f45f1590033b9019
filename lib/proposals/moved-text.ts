import type { Agent } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { refusal } from "@/lib/model/base/errors";
import type { Proposal, ProposalInput } from "./proposal";

/** Text that was not decoded whole would be damaged in its new place, while the sound original goes. */
export function assertMovable({ context }: Pick<ProposalInput, "context">, agent: Agent): void {
  const paths = [agent.path, ...[...agent.body, ...agent.fields].flatMap(({ path }) => path ?? [])];
  for (const file of unique(paths).map((path) => context.disk.read(path))) {
    if (file.ok && (file.encoding === "other" || file.text.includes("\0")))
      throw refusal(`${file.path} is not UTF-8, so moving its text would damage it. Save it as UTF-8 first.`);
  }
}

/** `text` of `agent`, as it has to read in a new file. */
export function detachText(input: ProposalInput, proposal: Proposal, agent: Agent, text: string): string {
  return detach(input, proposal, agent, text, null).text;
}

/** The same for `heir`, with the names of what cannot move along with the text. */
export function detach(
  input: ProposalInput,
  proposal: Proposal,
  agent: Agent,
  text: string,
  heir: Agent | null,
): { text: string; losses: string[] } {
  const moved = input.editorOf(agent.host).detach?.(agent, text, heir, input.context);
  proposal.notes.push(...(moved?.notes ?? []));
  return { text: moved?.text ?? text, losses: moved?.losses ?? [] };
}
