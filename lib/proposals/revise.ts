import type { Fix } from "@/lib/model/agents/finding";
import type { Choice } from "@/lib/model/changes/decision";
import { buildOverlay, type Edit } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";
import { addInversions } from "./inversion";
import { placeMarks } from "./marks";
import { offerModelEdit } from "./model-edit";
import { editAgent } from "./own-copy";
import { leaveOut, offerCheckboxes, type Proposal, type ProposalInput, tryAdding } from "./proposal";
import { addRewrittenLines } from "./rewrites";
import { withShorterDescription } from "./shortening";

const FIXES = "fixes";

/** Improve and Update: whatever the product can mend itself, with the rest marked. */
export function proposeRevision(input: ProposalInput, proposal: Proposal): void {
  const { agent } = input;
  const isImprove = input.verdict.kind === "improve";
  const edits = [...offerModelEdit(input, proposal)];
  addRewrittenLines(input, proposal, edits);
  for (const fix of chooseFixes(input, proposal)) {
    const why = tryAdding(edits, () => fix.edits);
    if (why !== null) leaveOut(proposal, FIXES, fix.id, why);
  }
  if (isImprove) addInversions(input, proposal, edits);

  proposal.marks.push(...placeMarks(input, proposal.marks));
  const all = isImprove || input.rewrites.length > 0 ? withShorterDescription(input, proposal, edits) : edits;
  proposal.awaitsEdit = !agent.editable && !changesAnything(all, input.context.disk);
  editAgent(input, proposal, agent, all);
}

/** Repairs first, since they win where two fixes touch the same text. */
function chooseFixes(input: ProposalInput, proposal: Proposal): (Choice & Fix)[] {
  const fixes = input.agent.findings
    .toSorted((a, b) => Number(b.severity === "blocking") - Number(a.severity === "blocking"))
    .flatMap(({ rule, line, column, message, fix }): (Choice & Fix)[] =>
      fix ? [{ ...fix, id: `${rule}:${line}:${column}`, hint: `Line ${line}: ${message}` }] : [],
    );
  return offerCheckboxes(input, proposal, { id: FIXES, label: "Fixes", hint: null }, fixes);
}

function changesAnything(edits: readonly Edit[], disk: Disk): boolean {
  return [...buildOverlay(edits, disk)].some(([path, text]) => {
    const file = disk.read(path);
    return !file.ok || file.text !== text;
  });
}
