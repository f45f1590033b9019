import type { Db } from "@/db/client";
import { likelyAbsorbers } from "@/lib/analysis/absorption";
import { hostWithId } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import { sumOf, unique } from "@/lib/model/base/collections";
import { REVIEW_CAUSES } from "@/lib/model/ledger/summary";
import { EMPTY_REVIEW } from "@/lib/model/reviews/review";
import type { ReviewView } from "@/lib/model/reviews/review-view";
import { findOpenAudit } from "../audits";
import { requireAgent, type Workspace } from "../context";
import { draftingStatus } from "../drafts/job";
import { findDraft } from "../drafts/store";
import { showReach } from "../references";
import { isDroppedFromLedger } from "../review/adopt";
import { findOpenDraft } from "../review/carry-draft";
import { gatherClues } from "../review/clues";
import { findReviewLimits } from "../review/limits";
import { findOffer } from "../review/offer";
import { measurePace } from "../review/pace";
import { gatherPressureFacts } from "../review/pressure-facts";
import { buildQueue } from "../review/queue";
import { gatherReasonFacts } from "../review/reason-facts";
import { findLatestReview, savedReviews } from "../review/stored";
import { joinDefiningText, snapshotText } from "../snapshots";
import { readStandings, type Standing } from "../standing/standings";
import { buildHeading, buildSourceView, listLooseFindings, listPastVerdicts, placeFinding } from "./agent-parts";
import { showCopies } from "./copies";
import { listAgentSwitches } from "./savings";

const MAIN_LOOP = "the main loop";

export function reviewView(workspace: Workspace, agentId: string): ReviewView {
  const agent = requireAgent(workspace.scan, agentId);
  const audit = findOpenAudit(workspace);
  const queue = buildQueue(workspace, audit);
  const index = queue.findIndex((item) => item.agent === agent);
  const standing = readStandings(workspace).get(agent.id);

  // A finished review from another audit is shown as the earlier one. An unfinished one goes on.
  const latest = findLatestReview(workspace.db, agent.id);
  const working = latest && (latest.auditId === audit?.id || latest.savedAt === null) ? latest : null;
  const hasMovedOn = working !== null && working.sha256 !== agent.sha256;
  const [saved] = savedReviews(workspace.db, { agentId });
  const judged = saved && saved.auditId === audit?.id && saved.sha256 === agent.sha256 ? saved : null;
  const isDropped = judged !== null && isDroppedFromLedger(workspace.db, judged, standing);
  const startsAfresh = working === null || (working.savedAt !== null && hasMovedOn);

  const integrity = agent.findings
    .filter(({ topic }) => topic === "integrity")
    .map((finding) => placeFinding(workspace, finding));
  const limits = findReviewLimits(workspace, agent);
  const {
    catalog: { absorbers },
    wording,
  } = hostWithId(agent.host);
  const clues = gatherClues(workspace, agent);
  const left = queue.filter(({ isDone }) => !isDone);
  const pace = measurePace(workspace.db);
  const cause = hasMovedOn ? "changed" : standing?.cause;

  return {
    agent: buildHeading(workspace, agent),
    sha256: agent.sha256,
    source: buildSourceView(workspace, agent),
    integrity,
    fileFindings: listLooseFindings(workspace.scan)
      .filter(({ path }) => path === agent.path)
      .map((finding) => placeFinding(workspace, finding)),
    wording: wording.review,
    reach: showReach(workspace, agent),
    clues,
    review: startsAfresh ? EMPTY_REVIEW : working.content,
    revision: latest?.revision ?? 0,
    inForce: judged && !isDropped ? judged.content : null,
    isDroppedFromLedger: isDropped,
    hasHandEdit: Object.keys(findOpenDraft(workspace.db, agent.id)?.draft.edits ?? {}).length > 0,
    queuedBecause: cause && (cause !== "new" || audit?.mode === "changed") ? REVIEW_CAUSES[cause] : null,
    earlier: judged ? null : findEarlierVerdict(workspace.db, agent, standing),
    copies: showCopies(workspace, agent),
    offer: audit && !judged ? findOffer(workspace, agent, audit.id, clues) : null,
    queue: {
      position: index === -1 ? null : index + 1,
      length: queue.length,
      done: queue.length - left.length,
      order: audit?.queueOrder ?? "attention",
      tokensLeft: sumOf(left, (item) => item.agent.listingTokens),
      minutesLeft: pace === null ? null : Math.ceil((left.length * pace) / 60_000),
      previous: queue[index - 1]?.agent.id ?? null,
      next: queue[index + 1]?.agent.id ?? null,
    },
    limits,
    switchLink: listAgentSwitches(workspace, agent).links[0] ?? null,
    absorbers: unique([...[...likelyAbsorbers(agent, absorbers), ...absorbers].map(({ name }) => name), MAIN_LOOP]),
    draft: findDraft(workspace.db, agent),
    drafting: draftingStatus(workspace),
    pressureFacts: gatherPressureFacts(workspace, agent, clues, limits.defects[0] ?? null),
    reasonFacts: gatherReasonFacts(workspace, agent, clues),
  };
}

function findEarlierVerdict(db: Db, agent: Agent, standing: Standing | undefined): ReviewView["earlier"] {
  const [last] = listPastVerdicts(db, agent, standing);
  if (!last) return null;
  const before = last.sha256 && last.sha256 !== agent.sha256 ? snapshotText(db, last.sha256) : null;
  return { ...last, change: before === null ? null : { before, after: joinDefiningText(agent) } };
}
