import path from "node:path";
import { labelOf } from "@/lib/model/agents/agent";
import { chooseFolder, slugify } from "./destination";
import { offerToggle, type Proposal, type ProposalInput } from "./proposal";
import { proposeRemoval } from "./removal";

export function proposeDissolution(input: ProposalInput, proposal: Proposal, absorber: string): void {
  proposeRemoval(input, proposal);
  const option = {
    id: "record",
    label: "Write a decision record",
    hint: "A short note on why it went, so that nobody adds it again.",
  };
  if (!offerToggle(input, proposal, option, false)) return;

  const { agent, scan, context } = input;
  const usual = ["plain", "file"].includes(scan.target.kind) ? null : path.join(agent.root, "docs", "adr");
  const folder = chooseFolder(input, proposal, { id: "folder", label: "Folder for the record", hint: null }, usual);
  const number = nextNumber(context.disk.list(folder));
  const file = path.join(folder, `${number}-dissolve-${slugify(labelOf(agent))}.md`);
  proposal.edits.push({ kind: "create", path: file, text: writeRecord(input, number, absorber) });
  proposal.newFiles.set(file, "record");
}

/** Five digits at most, so that records named by their date do not count. */
function nextNumber(names: readonly string[]): string {
  const numbers = names.map((name) => Number(/^\d{1,5}(?=[-_](?!\d\d-\d\d))/.exec(name)?.[0] ?? 0));
  return String(Math.max(0, ...numbers) + 1).padStart(4, "0");
}

function writeRecord({ agent, review, judgedAt }: ProposalInput, number: string, absorber: string): string {
  const name = labelOf(agent);
  const successor = absorber.trim() || "The host";
  return `# ${number}. Dissolve the ${name} agent

Date: ${new Date(judgedAt).toISOString().slice(0, 10)}
Status: accepted

## Context

${review.reason.trim()}

## Decision

Remove ${name}. What does its job now: ${successor}

## Consequences

Its description no longer loads in every session. Reconsider if the host stops covering this job.
`;
}
