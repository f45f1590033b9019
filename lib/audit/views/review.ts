import type { Db } from "@/db/client";
import { likelyAbsorbers } from "@/lib/analysis/absorption";
import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, isListed, labelOf, residentWords } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import { REVIEW_CAUSES } from "@/lib/model/ledger/summary";
import type { PressureFacts } from "@/lib/model/reviews/pressure-test";
import { EMPTY_REVIEW } from "@/lib/model/reviews/review";
import type { ReviewView } from "@/lib/model/reviews/review-view";
import { findOpenAudit } from "../audits";
import { requireAgent, type Workspace } from "../context";
import { referencesTo } from "../decide/view";
import { draftingStatus } from "../drafts/job";
import { findDraft } from "../drafts/store";
import { isDroppedFromLedger } from "../review/adopt";
import { gatherClues } from "../review/clues";
import { findReviewLimits } from "../review/limits";
import { buildQueue } from "../review/queue";
import { findLatestReview, savedReviews } from "../review/stored";
import { joinDefiningText, snapshotText } from "../snapshots";
import { readStandings, type Standing } from "../standing/standings";
import { reportUsage } from "../usage/report";
import { buildHeading, buildSourceView, listPastVerdicts, placeFinding } from "./agent-parts";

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
  const peers = workspace.scan.agents.filter((other) => other.host === agent.host && isListed(other));
  const { absorbers } = hostWithId(agent.host).catalog;
  const cause = hasMovedOn ? "changed" : standing?.cause;

  return {
    agent: buildHeading(workspace, agent),
    sha256: agent.sha256,
    source: buildSourceView(workspace, agent),
    integrity,
    clues: gatherClues(workspace, agent),
    review: startsAfresh ? EMPTY_REVIEW : working.content,
    revision: latest?.revision ?? 0,
    inForce: judged && !isDropped ? judged.content : null,
    isDroppedFromLedger: isDropped,
    queuedBecause: cause && (cause !== "new" || audit?.mode === "changed") ? REVIEW_CAUSES[cause] : null,
    earlier: judged ? null : findEarlierVerdict(workspace.db, agent, standing),
    queue: {
      position: index === -1 ? null : index + 1,
      length: queue.length,
      done: queue.filter(({ isDone }) => isDone).length,
      previous: queue[index - 1]?.agent.id ?? null,
      next: queue[index + 1]?.agent.id ?? null,
    },
    limits,
    absorbers: unique([...[...likelyAbsorbers(agent, absorbers), ...absorbers].map(({ name }) => name), MAIN_LOOP]),
    draft: findDraft(workspace.db, agent),
    drafting: draftingStatus(workspace),
    pressureFacts: gatherPressureFacts(workspace, agent, limits.defects[0] ?? null),
    reasonFacts: {
      descWords: agent.descWords,
      listingTokens: agent.listingTokens,
      totalWords: residentWords(peers),
      listedAgents: peers.length,
      defects: limits.defects,
    },
  };
}

function findEarlierVerdict(db: Db, agent: Agent, standing: Standing | undefined): ReviewView["earlier"] {
  const [last] = listPastVerdicts(db, agent, standing);
  if (!last) return null;
  const before = last.sha256 && last.sha256 !== agent.sha256 ? snapshotText(db, last.sha256) : null;
  return { ...last, change: before === null ? null : { before, after: joinDefiningText(agent) } };
}

function gatherPressureFacts(workspace: Workspace, agent: Agent, defect: string | null): PressureFacts {
  const references = referencesTo(workspace, agent);
  // A skill or a hook launches it. Another agent mostly just mentions it.
  const reference = references.find(({ kind }) => kind !== "agent") ?? references[0];
  const usage = reportUsage(workspace).byAgent.get(agent.id);
  const lastDay = usage?.lastUsed ? new Date(usage.lastUsed).toISOString().slice(0, 10) : null;
  return {
    name: labelOf(agent),
    descWords: agent.descWords,
    namedBy: reference ? `${reference.path}:${reference.line}` : null,
    launches:
      usage?.seen && lastDay ? `${plural(usage.seen, "launch", "launches")} on record, the last on ${lastDay}` : null,
    defect,
  };
}
