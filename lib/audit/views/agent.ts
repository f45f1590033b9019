import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, labelOf, listingKey } from "@/lib/model/agents/agent";
import { fileLineOf, positionAt } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";
import type { AgentView } from "@/lib/model/views/agent";
import { agentsById, requireAgent, type Workspace } from "../context";
import { shownPath } from "../display";
import { showReach, showReferences, showSearchFor } from "../references";
import { descriptionHistory } from "../residency/series";
import { suppressionClues } from "../review/clues";
import { neighbourClues } from "../review/neighbours";
import { readStandings } from "../standing/standings";
import { reportUsage } from "../usage/report";
import { buildHeading, buildSourceView, listPastVerdicts, placeFinding } from "./agent-parts";
import { showCopies } from "./copies";
import { drawLaunches } from "./launch-picture";
import { showLaunches } from "./launches";
import { listAgentSwitches } from "./savings";

const LAUNCHES_SHOWN = 8;

export function agentView(workspace: Workspace, agentId: string): AgentView {
  const agent = requireAgent(workspace.scan, agentId);
  const standings = readStandings(workspace);
  const winner = agentsById(workspace.scan).get(agent.shadowedBy ?? "");
  const { tools } = agent;
  const { graph } = workspace.scan;
  const entry = graph
    .referencesTo(agent)
    .flatMap(({ kind, listEntries }) => (kind === "launch" ? listEntries() : []))[0];
  const launches = showLaunches(workspace, graph.launchesFrom(agent));
  return {
    agent: buildHeading(workspace, agent),
    shadowedBy: winner ? { id: winner.id, path: shownPath(workspace, winner.path) } : null,
    source: buildSourceView(workspace, agent),
    findings: standings.listFindings(agent).map((finding) => placeFinding(workspace, finding)),
    candidates: suppressionClues(workspace, agent),
    copies: showCopies(workspace, agent),
    grant: agent.grant,
    tools: tools.kind === "unparsable" ? null : tools.kind === "listed" ? tools.items : [],
    fields: hostWithId(agent.host).mergesFields
      ? agent.fields.map((field) => ({ ...field, path: field.path && shownPath(workspace, field.path) }))
      : null,
    neighbours: neighbourClues(workspace, agent),
    names: namedIn(workspace.scan, agent).filter(({ id }) => launches.every(({ agentId }) => agentId !== id)),
    namedBy: showReferences(workspace, agent),
    search: showSearchFor(workspace, agent),
    reach: showReach(workspace, agent),
    launches,
    picture: entry ? drawLaunches(workspace.scan, entry, agent.id) : null,
    usage: reportUsage(workspace).byAgent.get(agent.id) ?? null,
    latestLaunches: reportUsage(workspace).listMeteredLaunches(agent.id).slice(0, LAUNCHES_SHOWN),
    wordHistory: descriptionHistory(workspace, agent),
    switches: listAgentSwitches(workspace, agent),
    past: listPastVerdicts(workspace.db, agent, standings.get(agent.id)),
    checklist: findChecklist(workspace, agent),
  };
}

/** A name with a joint in it, or one set off as a name. A bare ordinary word is not a mention. */
const MENTION = /(?<=[`@/]|@subagent\.|@topic\.)[\w:-]+|(?<![\w:-])[A-Za-z0-9]+(?:[-_:][A-Za-z0-9]+)+/g;

/** The agents, skills and commands that this agent's text names. */
function namedIn(scan: Scan, agent: Agent): AgentView["names"] {
  const known = new Map<string, { id: string | null; kind: string }>([
    ...scan.companions
      .filter(({ kind }) => kind === "skill" || kind === "command")
      .map(({ name, kind }) => [name, { id: null, kind }] as const),
    ...scan.agents
      .filter((other) => other.status === "active" && listingKey(other) === listingKey(agent))
      .map((other) => [labelOf(other), { id: other.id, kind: "agent" }] as const),
  ]);
  known.delete(labelOf(agent));

  const found: AgentView["names"] = [];
  for (const { 0: name, index } of agent.excerpt.text.matchAll(MENTION)) {
    const target = known.get(name);
    if (!target) continue;
    known.delete(name);
    found.push({ ...target, name, line: fileLineOf(agent.excerpt, positionAt(agent.excerpt.text, index).line) });
  }
  return found;
}

function findChecklist(workspace: Workspace, agent: Agent): AgentView["checklist"] {
  const { checklists, findings } = workspace.scan;
  const checklist = checklists.find(({ path }) => path === agent.path);
  if (!checklist) return null;
  return {
    checks: checklist.checks,
    findings: [
      ...findings.filter(({ path }) => path === agent.path).map((finding) => placeFinding(workspace, finding)),
      ...checklist.accepted.map((finding) => ({ ...placeFinding(workspace, finding), because: finding.because })),
    ],
  };
}
