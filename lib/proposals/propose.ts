import { isStocktakeError } from "@/lib/model/base/errors";
import { proposeDemotion } from "./demote";
import { proposeDissolution } from "./dissolve";
import { proposeMerge } from "./merge";
import { type Brief, blankProposal, type Proposal } from "./proposal";
import { proposeRemoval } from "./removal";
import { proposeRevision } from "./revise";

export function propose(brief: Brief): Proposal {
  const proposal = blankProposal();
  try {
    fill(brief, proposal);
    return proposal;
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    return { ...blankProposal(), options: proposal.options, refusal: error.message };
  }
}

function fill(brief: Brief, proposal: Proposal): void {
  const { verdict } = brief;
  switch (verdict.kind) {
    case "improve":
    case "update":
      proposeRevision(brief, proposal);
      break;
    case "merge":
      proposeMerge(brief, proposal, verdict);
      break;
    case "demote":
      proposeDemotion(brief, proposal);
      break;
    case "dissolve":
      proposeDissolution(brief, proposal, verdict.absorber);
      break;
    case "retire":
      proposeRemoval(brief, proposal);
      break;
  }
}
