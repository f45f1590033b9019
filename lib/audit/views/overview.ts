import { DEFAULT_HOST, HOSTS, hostWithId } from "@/lib/hosts/hosts";
import { type Agent, type HostId, isListed, labelOf, listReadings, residentWords } from "@/lib/model/agents/agent";
import { sumOf, unique } from "@/lib/model/base/collections";
import { ledgerTime } from "@/lib/model/ledger/ledger";
import { DAY_MS } from "@/lib/model/usage";
import { FLAGS, type Flag } from "@/lib/model/views/agents";
import type { NextStep, OverviewView } from "@/lib/model/views/overview";
import { listUnreadPaths } from "@/lib/scan/unread";
import { describeVersion } from "@/lib/scan/versions";
import { type Audit, auditsInView, describeAudit, findOpenAudit, modelsChangedSinceFullAudit } from "../audits";
import type { Workspace } from "../context";
import { openDecisions, wordsAfterDecisions } from "../decide/queue";
import { displayText, shownPath } from "../display";
import { lacksUsageHook, listInstalledHooks } from "../hooks/offer";
import { nameHostsIn } from "../host-names";
import { sumByGroup } from "../listings";
import { listMoves, sumWordsMoved } from "../report/moves";
import { buildQueue, isQueued, type QueueItem } from "../review/queue";
import { readStandings, type Standings } from "../standing/standings";
import { measureSavingsOffer } from "../switches/offers";
import { countCoveredDays, prepareIdleDays } from "../usage/idle";
import { reportUsage } from "../usage/report";
import { listLooseFindings, placeFinding } from "./agent-parts";
import { describeCoverage } from "./coverage";
import { flagsIn } from "./flags";
import { listEntries } from "./launches";
import { listTwins } from "./overlap";
import { projectsView } from "./projects";
import { measureSessions } from "./session";

type Deltas = (host: HostId) => number | null;

const HEAVIEST_SHOWN = 8;
const PROJECTS_SHOWN = 4;
const RELATIONS_SHOWN = 4;
/** Savings has much to offer from this many tokens, if they are also this share of the listed agents and skills. */
const MUCH = { tokens: 200, share: 0.1 };

export function overviewView(workspace: Workspace): OverviewView {
  const { scan } = workspace;
  const audit = findOpenAudit(workspace);
  const queue = buildQueue(workspace, audit);
  const usage = reportUsage(workspace);
  const standings = readStandings(workspace);
  const flags = scan.agents.flatMap(flagsIn(workspace));
  const countIdleDays = prepareIdleDays(workspace);
  const sessions = measureSessions(workspace);
  const next = nextStep(workspace, audit, queue);
  const isUnderWay = next.kind === "decide" || queue.some(({ isDone }) => isDone);
  const { asOf } = DEFAULT_HOST.catalog;
  const isFirstAudit =
    audit !== null &&
    standings.ledgers.every(
      (ledger) => ledger.evaluatedAt === null || ledger.evaluatedAt >= ledgerTime(audit.startedAt),
    ) &&
    auditsInView(workspace).length === 1;

  return {
    agentsRead: scan.agents.filter(({ isNote }) => !isNote).length,
    unread: [
      ...scan.unreadable.map(({ path, message }) => ({ path, message, line: null })),
      ...scan.problems,
      ...standings.ledgers.flatMap((ledger) => ledger.oddities),
    ].map((problem) => ({
      ...problem,
      path: shownPath(workspace, problem.path),
      message: displayText(workspace, problem.message),
    })),
    isIncomplete: listUnreadPaths(scan, workspace.scanner.context().disk).length > 0,
    searched: scan.searched.map((folder) => shownPath(workspace, folder)),
    hosts: sumByHost(workspace, prepareDeltas(workspace, standings, isFirstAudit)),
    sessions,
    idle: countIdle(workspace),
    projects: projectsView(workspace, PROJECTS_SHOWN),
    isFirstAudit,
    next,
    savings: weighSavings(workspace, sessions, isUnderWay),
    progress: audit && {
      done: queue.filter(({ isDone }) => isDone).length,
      queued: queue.length,
      label: describeAudit(audit),
      isPartial: audit.mode === "changed" || audit.onlyAgents !== null,
    },
    suggestsFullAudit: modelsChangedSinceFullAudit(workspace),
    gauge: measureGauge(workspace),
    heaviest: scan.agents
      .filter(isListed)
      .sort((a, b) => b.listingTokens - a.listingTokens)
      .slice(0, HEAVIEST_SHOWN)
      .map((agent) => ({
        id: agent.id,
        label: labelOf(agent),
        hostLabel: agent.group ?? (sessions.length > 1 ? hostWithId(agent.host).label : null),
        tokens: agent.listingTokens,
        isIdle: countIdleDays(agent) !== null,
      })),
    twins: listTwins(workspace, RELATIONS_SHOWN),
    launchers: listEntries(scan).slice(0, RELATIONS_SHOWN),
    attention: Object.fromEntries(
      Object.keys(FLAGS).map((flag) => [flag, flags.filter((each) => each === flag).length]),
    ) as Record<Flag, number>,
    looseFindings: listLooseFindings(scan).map((finding) => placeFinding(workspace, finding)),
    ...describeCoverage(workspace),
    offersUsageHook: usage.coveredDays < 90 && lacksUsageHook(workspace),
    installedHooks: listInstalledHooks(workspace),
    catalog: { asOf, ageDays: Math.max(0, Math.floor((workspace.now() - Date.parse(asOf)) / DAY_MS)) },
  };
}

/** A ledger has one total for all hosts, so with several each one's change comes from this machine's own record. */
function prepareDeltas(workspace: Workspace, standings: Standings, isFirstAudit: boolean): Deltas {
  const audits = auditsInView(workspace);
  const baseline = audits.find(({ closedAt }) => closedAt !== null) ?? (isFirstAudit ? audits[0] : undefined);
  const hosts = new Set([
    ...listReadings(workspace.scan.withEveryHost().agents).flatMap(({ host, isNote }) => (isNote ? [] : host)),
    ...Object.keys(baseline?.hostWordsAtClose ?? baseline?.hostWordsAtStart ?? {}),
  ]);
  if (hosts.size < 2) return () => standings.measureDelta();
  return (host) =>
    baseline ? sumWordsMoved(listMoves(workspace, host, baseline.closedAt ?? baseline.startedAt)) : null;
}

function sumByHost({ scan }: Workspace, measureDelta: Deltas): OverviewView["hosts"] {
  return HOSTS.flatMap(({ id: host, label, wording }) => {
    const agents = listReadings(scan.agents).filter((agent) => agent.host === host && !agent.isNote);
    const listed = agents.filter(isListed);
    if (agents.length === 0) return [];
    const version = describeVersion(scan.facts, host);
    return {
      host,
      label,
      isDefault: host === DEFAULT_HOST.id,
      paidIn: wording.paidIn,
      listed: listed.length,
      words: residentWords(listed),
      deltaWords: measureDelta(host),
      tokens: sumOf(listed, ({ listingTokens }) => listingTokens),
      groups: wording.group ? { noun: wording.group, totals: sumByGroup(listed) } : null,
      isEstimate: listed.some(({ residency }) => residency?.isEstimate),
      note: version && `${version}.`,
    };
  });
}

/** Switches come before an audit, but do not interrupt one that is under way. */
function weighSavings(
  workspace: Workspace,
  sessions: OverviewView["sessions"],
  isUnderWay: boolean,
): OverviewView["savings"] {
  const { switches, byHost, allSwitches } = measureSavingsOffer(workspace);
  if (allSwitches === 0) return null;
  const isMuch = byHost.some(({ host, tokens }) => {
    const cost = sessions.find((session) => session.host === host)?.cost;
    return tokens >= Math.max(MUCH.tokens, cost ? MUCH.share * (cost.agents + cost.skills) : 0);
  });
  const nameHost = nameHostsIn(workspace.scan);
  return {
    switches,
    byHost: byHost.map(({ host, tokens }) => ({ hostLabel: nameHost(host), tokens })),
    comesFirst: !isUnderWay && isMuch,
  };
}

function countIdle(workspace: Workspace): OverviewView["idle"] {
  const { byAgent } = reportUsage(workspace);
  const measured = workspace.scan.agents.filter(
    (agent) => isListed(agent) && countCoveredDays(byAgent.get(agent.id)) > 0,
  );
  const idleDays = measured.map(prepareIdleDays(workspace)).filter((days) => days !== null);
  const [days = null, otherDays] = unique(idleDays);
  return days === null ? null : { agents: idleDays.length, of: measured.length, days: otherDays ? null : days };
}

function nextStep(workspace: Workspace, audit: Audit | null, queue: readonly QueueItem[]): NextStep {
  const left = queue.filter(({ isDone }) => !isDone).length;
  const open = openDecisions(workspace).length;
  if (audit && left > 0) return { kind: "resume", left };
  if (open > 0) return { kind: "decide", open };
  if (audit) return { kind: "close" };

  const standings = readStandings(workspace);
  const queued = workspace.scan.agents.filter(isQueued).flatMap(({ id }) => standings.get(id) ?? []);
  const agents = queued.filter(({ cause }) => cause !== null).length;
  const skipped = queued.filter(({ cause, entry }) => cause === null && entry?.action === "skipped").length;
  const isFirstAudit = queued.every(({ cause }) => cause === "new");
  return isFirstAudit || agents + skipped === 0 ? { kind: "start" } : { kind: "changed", agents, skipped };
}

function measureGauge(workspace: Workspace): OverviewView["gauge"] {
  const { id, label, warning } = DEFAULT_HOST;
  const listed = listReadings(workspace.scan.agents).filter((agent) => agent.host === id && isListed(agent));
  if (listed.length === 0) return null;
  const characters = sumOf(listed, (agent: Agent) => labelOf(agent).length + agent.description.length);
  const left = Math.max(0, characters - wordsAfterDecisions(workspace).characters);
  return {
    hostLabel: label,
    tokens: Math.round(characters / warning.charactersPerToken),
    afterDecisions: Math.round(left / warning.charactersPerToken),
    warningAt: warning.tokens,
  };
}
