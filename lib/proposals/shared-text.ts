import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { removes } from "@/lib/model/reviews/verdict";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Proposal, ProposalInput } from "./proposal";

/** Says where a file that is to be edited holds the prompt or the description of several agents. */
export function warnOfSharedText({ agent, verdict, scan, context }: ProposalInput, proposal: Proposal): void {
  const isRemoval = removes(verdict);
  const edited = proposal.edits.filter(({ kind }) => kind !== "delete").map(({ path }) => path);
  const staying = scan.agents.filter(({ id, status }) => (id === agent.id ? !isRemoval : status === "active"));
  for (const path of unique([...edited, ...proposal.open])) {
    const names = unique(listUsers(path, staying, context.disk).map(labelOf));
    if (names.length < 2) continue;
    const sentence = `${new Intl.ListFormat("en-GB").format(names)} share the text of ${path}, so an edit there changes each of them.`;
    // Improve and Update open a file in order to have it edited by hand.
    (edited.includes(path) || !isRemoval ? proposal.hazards : proposal.notes).push(sentence);
  }
}

/** None where no agent takes the file in whole: a config gives each of its agents a span of its own. */
function listUsers(path: string, agents: readonly Agent[], disk: Disk): Agent[] {
  const file = disk.read(path);
  if (!file.ok) return [];
  const [real, text] = [disk.realPath(path), file.text.trim()];
  const takesIn = ({ body, description, path: own }: Agent): boolean =>
    body.some((passage) => !passage.folded && passage.path !== own && disk.realPath(passage.path) === real) ||
    (text !== "" && description.trim() === text);
  return agents.some(takesIn) ? agents.filter((agent) => takesIn(agent) || disk.realPath(agent.path) === real) : [];
}
