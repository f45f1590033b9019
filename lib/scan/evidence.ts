import { DEFAULT_HOST } from "@/lib/hosts/hosts";
import { type Agent, listReadings, residentWords, type Tools } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import type { ResidentItem } from "@/lib/model/agents/resident";
import { groupBy, sumOf } from "@/lib/model/base/collections";
import { isSameJob, type Pair, type Registry, type Scan } from "@/lib/model/scanning/scan";
import { findCopies } from "./copies/find";
import { versionsByKey } from "./versions";

type Json = Record<string, unknown>;

/** The JSON of the `evidence` command. Programs depend on it: add fields, never change one. */
export function evidenceJson(scan: Scan): Json {
  const { nearDuplicates, overlaps, skillOverlaps } = scan;
  const files = new Map(scan.agents.map((agent) => [agent.id, agent.file]));
  const pairJson = ({ a, b, similarity, sharedTerms }: Pair): Json => ({
    a: files.get(a),
    b: files.get(b) ?? b,
    a_id: a,
    b_id: files.has(b) ? b : null,
    similarity,
    shared_terms: sharedTerms,
  });
  const registry = scan.facts[DEFAULT_HOST.id]?.registry;
  const byHost = groupBy(listReadings(scan.agents), (agent) => agent.host);

  return {
    schema_version: 1,
    root: scan.target.root,
    agents_total: scan.agents.length + scan.unreadable.length,
    unreadable: scan.unreadable,
    problems: scan.problems.map(({ unknownScope, ...problem }) => ({
      ...problem,
      unknown_scope: unknownScope ?? null,
    })),
    tools_unparsable: scan.agents.filter((agent) => agent.tools.kind === "unparsable").map((agent) => agent.file),
    ...totalsJson(scan.agents),
    totals_by_dialect: Object.fromEntries([...byHost].map(([host, agents]) => [host, totalsJson(agents)])),
    ...versionsByKey(scan.facts),
    dup_threshold: scan.dupThreshold,
    registry: registry && registryJson(registry),
    agents: scan.agents.map((agent) => ({ ...agentJson(agent), ...referencesJson(agent, scan) })),
    references_left_out: scan.graph.search.leftOut,
    description_near_duplicates: nearDuplicates.map(pairJson),
    overlaps: overlaps.map((pair) => ({
      ...pairJson(pair),
      relation: isSameJob(pair) ? "same-job" : "related",
      related_because: pair.apart ?? null,
    })),
    copies: findCopies(scan).map(({ name, agents, differs }) => ({ name, ids: agents.map(({ id }) => id), differs })),
    skill_overlaps: skillOverlaps.map(pairJson),
    resident: scan.resident.map(residentJson),
  };
}

function totalsJson(agents: readonly Agent[]): Json {
  return {
    total_desc_words: residentWords(agents),
    total_listing_tokens: sumOf(agents, (agent) => agent.listingTokens),
  };
}

function registryJson({ knownTools, mcpServers, mcpConfigFiles }: Registry): Json {
  return {
    known_tools: { source: knownTools.source, as_of: knownTools.asOf, count: knownTools.count },
    mcp_servers: mcpServers,
    mcp_config_files: mcpConfigFiles.map(({ path, status, serverCount }) => ({
      path,
      status,
      server_count: serverCount,
    })),
    mcp_config_readable: mcpConfigFiles.some((file) => file.status === "ok"),
  };
}

function agentJson(agent: Agent): Json {
  return {
    id: agent.id,
    file: agent.file,
    path: agent.path,
    dialect: agent.host,
    scope: agent.scope,
    plugin: agent.plugin,
    name: agent.name,
    status: agent.status,
    group: agent.group ?? null,
    status_reason: agent.statusReason,
    shadowed_by: agent.shadowedBy,
    also_read_by: agent.otherReadings.filter(({ status }) => status === "active").map(({ host }) => host),
    description: agent.description,
    listing_line: agent.listingLine,
    desc_words: agent.descWords,
    residency_note: agent.residency?.note ?? null,
    listing_tokens: agent.listingTokens,
    body_lines: agent.bodyLines,
    sha256: agent.sha256,
    tools: toolsJson(agent.tools),
    suppression_candidates: agent.suppression.map(({ line, patterns, text, why, path }) => ({
      line,
      patterns,
      text,
      why,
      path,
    })),
    always_never_candidates: agent.alwaysNever.map(({ line, tokens, text, path }) => ({ line, tokens, text, path })),
    accepted_candidates: agent.acceptedCandidates.map(({ kind, line, text, path, because }) => ({
      kind,
      line,
      text,
      path,
      because,
    })),
    findings: agent.findings.map(findingJson),
  };
}

function referencesJson(agent: Agent, { graph }: Scan): Json {
  const references = graph.referencesTo(agent);
  return {
    references: references.map(({ path, line, kind, listEntries }) => ({
      path,
      line,
      kind,
      entry: listEntries()[0] ?? null,
    })),
    reached_by: graph.reachedBy(agent),
  };
}

function residentJson(item: ResidentItem): Json {
  const { host, kind, name, path, scope, plugin, sent, note, listingLine, words, tokens } = item;
  return { dialect: host, kind, name, path, scope, plugin, sent, note, listing_line: listingLine, words, tokens };
}

function toolsJson(tools: Tools): Json {
  if (tools.kind !== "listed") return { form: tools.kind === "unparsable" ? "unparsable" : null, items: [] };
  const items = tools.items.map((tool) =>
    tool.status === "mcp"
      ? { name: tool.name, status: tool.status, server: tool.server, server_in_config: tool.serverInConfig }
      : tool,
  );
  return { form: tools.form, items };
}

export function findingJson({ rule, severity, path, line, column, message }: Finding): Json {
  return { rule, severity, path, line, column, message };
}
