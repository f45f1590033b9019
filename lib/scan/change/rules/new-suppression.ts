import { bodyTextOf, type SuppressionCandidate } from "@/lib/model/agents/agent";
import { defineChangeRule, writeExample } from "../change";
import { pairUp } from "../matching";

const REVIEWS = "Reviews a pull request for bugs.";
const BEFORE = { "before/agents/reviewer.md": writeExample("reviewer", REVIEWS, "You review code.") };
const after = (line: string): Record<string, string> => ({
  "after/agents/reviewer.md": writeExample("reviewer", REVIEWS, `You review code.\n\n${line}`),
});

const flatten = (text: string): string => text.replace(/\s+/g, " ");

export const newSuppression = defineChangeRule({
  id: "new-suppression",
  severity: "warning",
  summary: "A new line tells an agent to hold findings back",
  reason:
    "A model follows such a line to the letter: it finds the fault and then leaves it out, and its caller never knows.",
  cure: "Have it report all that it finds, with its confidence and the severity, and filter afterwards.",
  examples: {
    failing: { ...BEFORE, ...after("Only report issues that you are at least 90% sure of.") },
    passing: { ...BEFORE, ...after("Report every issue, and say how sure you are of each.") },
  },
  check: ({ after: { agents }, counterparts }) =>
    agents.flatMap((agent) => {
      const old = counterparts.get(agent);
      if (agent.isNote || (old && bodyTextOf(old) === bodyTextOf(agent))) return [];
      const accepted = agent.acceptedCandidates.flatMap((each) => (each.kind === "suppression" ? each : []));
      const candidates: (SuppressionCandidate & { because?: string })[] = [...agent.suppression, ...accepted];
      if (candidates.length === 0) return [];
      // A paragraph that is wrapped anew has other lines. `why` quotes the order itself, or as much as was recognised.
      const oldWords = flatten(old ? bodyTextOf(old) : "");
      const known = pairUp(old?.suppression ?? [], candidates, [
        ({ text }) => text,
        ({ why }) => why,
        ({ text }, isOld) => (isOld || oldWords.includes(flatten(text)) ? "rewrapped" : null),
      ]);
      const acceptedBefore = new Set(old?.acceptedCandidates.map(({ text }) => text));
      return candidates
        .filter((each) => !known.has(each) && !(each.because && acceptedBefore.has(each.text)))
        .map(({ path, line, why, because }) => ({
          about: agent,
          path,
          line,
          column: 1,
          message: why,
          acceptedBecause: because,
        }));
    }),
});
