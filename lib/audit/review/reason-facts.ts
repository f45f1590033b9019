import { type Agent, residentWords } from "@/lib/model/agents/agent";
import { listAdvice } from "@/lib/model/reviews/fault";
import type { ReasonFacts } from "@/lib/model/reviews/reason";
import { prefillFromClue, type ReviewView } from "@/lib/model/reviews/review-view";
import type { Workspace } from "../context";
import { displayText } from "../display";
import { listPeers } from "../listings";
import { reportUsage } from "../usage/report";
import { listDefects } from "./limits";
import { describeUseOnRecord } from "./pressure-facts";

export function gatherReasonFacts(workspace: Workspace, agent: Agent, clues: ReviewView["clues"]): ReasonFacts {
  const peers = listPeers(workspace.scan, agent);
  const citable = Object.values(clues)
    .flat()
    .filter(({ weight, cite }) => weight === "flag" || cite);
  return {
    descWords: agent.descWords,
    listingTokens: agent.listingTokens,
    totalWords: residentWords(peers),
    listedAgents: peers.length,
    defects: listDefects(workspace, agent),
    advice: agent.findings.flatMap(({ message }) => listAdvice(displayText(workspace, message))),
    use: describeUseOnRecord(reportUsage(workspace).byAgent.get(agent.id)),
    prefills: citable.map((clue) => {
      const text = prefillFromClue(clue);
      return { text, states: clue.states ?? text, twin: clue.neighbour?.name };
    }),
  };
}
