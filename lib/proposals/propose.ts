import { isStocktakeError } from "@/lib/model/base/errors";
import { proposeDemotion } from "./demote";
import { proposeDissolution } from "./dissolve";
import { proposeMerge } from "./merge";
import { offerAddition } from "./opening";
import { blankProposal, type Proposal, type ProposalInput } from "./proposal";
import { proposeRemoval } from "./removal";
import { proposeRevision } from "./revise";
import { warnOfSharedText } from "./shared-text";

export function propose(input: ProposalInput): Proposal {
  const proposal = blankProposal();
  try {
    fill(input, proposal);
    warnOfSharedText(input, proposal);
    return proposal;
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    return { ...blankProposal(), options: proposal.options, refusal: error.message };
  }
}

function fill(input: ProposalInput, proposal: Proposal): void {
  const { verdict } = input;
  switch (verdict.kind) {
    case "improve":
    case "update":
      proposeRevision(input, proposal);
      offerAddition(input, proposal, input.agent);
      break;
    case "merge":
      proposeMerge(input, proposal, verdict);
      break;
    case "demote":
      proposeDemotion(input, proposal);
      break;
    case "dissolve":
      proposeDissolution(input, proposal, verdict.absorber);
      break;
    case "retire":
      proposeRemoval(input, proposal);
      break;
  }
}
