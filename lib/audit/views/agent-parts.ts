import type { Db } from "@/db/client";
import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, isListed, labelOf } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { spanOf } from "@/lib/model/base/text";
import { parseLedgerTime } from "@/lib/model/ledger/ledger";
import type { AgentHeading, PastVerdict, PlacedFinding, SourceView } from "@/lib/model/reviews/review-view";
import { verdictText } from "@/lib/model/reviews/verdict";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Workspace } from "../context";
import { displayText, shownPath } from "../display";
import { savedReviews } from "../review/stored";
import type { Standing } from "../standing/standings";

export function buildHeading(workspace: Workspace, agent: Agent): AgentHeading {
  const { id, host, scope, plugin, group = null, status } = agent;
  const statusReason = agent.statusReason && displayText(workspace, agent.statusReason);
  const path = shownPath(workspace, agent.path);
  const otherReadings = agent.otherReadings.map((other) => ({
    hostLabel: hostWithId(other.host).label,
    name: labelOf(other),
    statusReason: other.statusReason && displayText(workspace, other.statusReason),
    listingTokens: other.listingTokens,
    grant: other.grant,
  }));
  const hostLabel = hostWithId(host).label;
  return { id, name: labelOf(agent), hostLabel, scope, plugin, group, path, status, statusReason, otherReadings };
}

export function buildSourceView(workspace: Workspace, agent: Agent): SourceView {
  const { excerpt, description, descWords, listingTokens, residency } = agent;
  const span = spanOf(excerpt);
  const apart = agent.body.filter(
    ({ path, firstLine, folded }) => folded || path !== excerpt.path || firstLine < span.start || firstLine > span.end,
  );
  // A line of JSON can hold other fields too, and a file that does not load is best seen as it is.
  const ownsItsLines = !/\.jsonc?$/.test(excerpt.path) && agent.status !== "not-loaded";
  return {
    resident: {
      description,
      isListed: isListed(agent),
      words: descWords,
      tokens: listingTokens,
      note: residency?.note ?? null,
    },
    residentLines: ownsItsLines ? agent.descriptionLines : null,
    passages: [excerpt, ...apart].map((passage) => ({ ...passage, path: shownPath(workspace, passage.path) })),
    bodyLines: agent.bodyLines,
    headings: hostWithId(agent.host).wording.review?.headings,
  };
}

export function placeFinding(workspace: Workspace, { rule, severity, path, line, message }: Finding): PlacedFinding {
  return { rule, severity, line, path: shownPath(workspace, path), message: displayText(workspace, message) };
}

/** The warnings and blocking findings that belong to no agent, the blocking ones first. */
export function listLooseFindings({ agents, findings }: Scan): Finding[] {
  const owned = new Set(agents.flatMap((agent) => agent.findings));
  const loose = findings.filter((finding) => !owned.has(finding));
  return ["blocking", "warning"].flatMap((wanted) => loose.filter(({ severity }) => severity === wanted));
}

/** Newest first, with the hash of what each one judged. The ledger may know one that this database does not. */
export function listPastVerdicts(
  db: Db,
  agent: Agent,
  standing: Standing | undefined,
): (PastVerdict & { sha256: string | null })[] {
  const stored = savedReviews(db, { agentId: agent.id }).flatMap(({ content, savedAt, action, sha256 }) =>
    content.verdict
      ? { at: savedAt, verdict: verdictText(content.verdict), reason: content.reason, action, review: content, sha256 }
      : [],
  );
  const entry = standing?.cause === "new" ? null : standing?.entry;
  if (!entry?.verdict) return stored;
  const at = parseLedgerTime(entry.evaluated_at ?? standing?.ledger.evaluatedAt);
  if (stored[0] && (stored[0].at ?? 0) >= (at ?? 0)) return stored;
  const { verdict, reason = "", action = null, sha256 = null } = entry;
  return [{ at, verdict, reason, action, review: null, sha256 }, ...stored];
}
