import { hostWithId } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import { ASPECTS, type Aspect } from "@/lib/model/agents/copies";
import { clip } from "@/lib/model/base/text";
import { QUESTION_IDS, type QuestionId } from "@/lib/model/reviews/questions";
import type { Answer } from "@/lib/model/reviews/review";
import { type Clue, citeClue, isOpenFlag, type ReviewView } from "@/lib/model/reviews/review-view";
import { verdictText } from "@/lib/model/reviews/verdict";
import type { Offer } from "@/lib/model/views/copies";
import { hasSameWords, isAlike } from "@/lib/scan/copies/compare";
import { listSiblings } from "@/lib/scan/copies/find";
import type { Workspace } from "../context";
import { gatherClues } from "./clues";
import { savedReviews } from "./stored";

/** An answer carries over only where the copies agree in what its question is about. */
const RESTS_ON: Record<QuestionId, readonly Aspect[]> = {
  residency: ["description"],
  truthful: ["description", "body"],
  suppression: ["body"],
  constraint: ["body"],
  absorption: [],
  currency: ["body"],
  uniqueness: [],
};
const CITED_LINE = /\bLines? \d+/i;

/** From the most alike of the copies that have a verdict in this audit, and of those the latest. */
export function findOffer(
  workspace: Workspace,
  agent: Agent,
  auditId: number,
  clues: ReviewView["clues"],
): Offer | null {
  const [judged] = listSiblings(workspace.scan, agent)
    .flatMap((sibling) => {
      const [saved] = savedReviews(workspace.db, { agentId: sibling.id });
      // Two wrappers of one prompt can still give opposite orders.
      const differs = ASPECTS.filter((aspect) =>
        aspect === "body" ? !hasSameWords(agent, sibling) : !isAlike(aspect, agent, sibling),
      );
      return saved?.auditId === auditId ? { sibling, saved, differs } : [];
    })
    .sort((a, b) => a.differs.length - b.differs.length || b.saved.id - a.saved.id);
  const verdict = judged?.saved.content.verdict;
  if (!judged || !verdict) return null;

  const { sibling, saved } = judged;
  // Once the sibling has been edited, what was judged can no longer be compared.
  const differs = saved.sha256 === sibling.sha256 ? judged.differs : ASPECTS;
  const theirs = gatherClues(workspace, sibling);
  const answers = QUESTION_IDS.flatMap((id) => {
    const given = RESTS_ON[id].some((aspect) => differs.includes(aspect)) ? undefined : saved.content.answers[id];
    const answer = given && carryOver(given, theirs[id], clues[id]);
    return answer ? [[id, answer] as const] : [];
  });
  return {
    hostLabel: hostWithId(sibling.host).label,
    verdict: { kind: verdict.kind, text: verdictText(verdict) },
    answers: Object.fromEntries(answers),
  };
}

/** A Yes must not pass over a flag that its giver never saw, and a No must not point at another file's line. */
function carryOver({ value, evidence }: Answer, theirs: readonly Clue[], ours: readonly Clue[]): Answer | null {
  const isSame = (a: Clue, b: Clue): boolean => a.text === b.text && a.quote === b.quote;
  if (value === "yes")
    return ours.filter(isOpenFlag).every((flag) => theirs.some((seen) => isSame(seen, flag)))
      ? { value, evidence }
      : null;
  const cited = theirs.find((clue) => clip(citeClue(clue), 400) === evidence);
  const own = cited && ours.find((clue) => isSame(clue, cited) || clue.cite === evidence);
  if (own) return { value, evidence: clip(citeClue(own), 400) };
  return cited || CITED_LINE.test(evidence) ? null : { value, evidence };
}
