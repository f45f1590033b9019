import { isInside } from "@/lib/documents/folders";
import { type Agent, isListed, labelOf } from "@/lib/model/agents/agent";
import { uniqueBy } from "@/lib/model/base/collections";
import { type OutsideReference, REFERENCE_KINDS } from "@/lib/model/scanning/graph";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Workspace } from "../context";
import { scanElsewhere } from "../elsewhere";
import type { Subject } from "./subjects";

interface Line extends OutsideReference {
  /** It stands in a project that has its own agent of that name, which only a rule by name would stop. */
  isNamesakes?: boolean;
}

export interface Impact {
  /** Every line outside it that names it or a part of it, launches first. */
  references: Line[];
  /** Those that would stop working. */
  breaks: Line[];
  /** The other projects that were searched. */
  elsewhere: readonly Scan[];
}

export function findSwitchImpact(
  workspace: Workspace,
  subject: Subject,
  others: readonly Scan[] = scanElsewhere(workspace),
): Impact {
  const { scan } = workspace;
  const elsewhere = subject.reachesEveryProject ? others : [];
  const here = subject.agent ? findLines(scan, subject.agent) : scan.graph.referencesInto(subject.name);
  const there = elsewhere.flatMap((other) =>
    subject.agents.flatMap((agent) => {
      const isNamesakes = other.agents.some(({ host, name }) => host === agent.host && name === agent.name);
      return findLines(other, agent)
        .filter(({ path }) => isInside(path, other.target.path))
        .map((line) => ({ ...line, isNamesakes }));
    }),
  );
  const ofParts = elsewhere.flatMap(({ graph, target }) =>
    graph.referencesToParts(subject.name, subject.items).filter(({ path }) => isInside(path, target.path)),
  );
  const lines = uniqueBy<Line>(
    [...there, ...ofParts, ...here, ...[scan, ...elsewhere].flatMap((each) => findToolUses(each, subject))],
    ({ path, line, names }) => `${path}:${line}:${names.name}`,
  ).sort((a, b) => REFERENCE_KINDS.indexOf(a.kind) - REFERENCE_KINDS.indexOf(b.kind));
  // A line that names two of a plugin's parts is shown once, as the weightier.
  const shown = new Set(uniqueBy(lines.toReversed(), ({ path, line }) => `${path}:${line}`));
  return { references: lines.filter((line) => shown.has(line)), breaks: lines.filter(wouldBreak), elsewhere };
}

/** The agents outside a plugin whose tools come from its servers. */
function findToolUses({ agents }: Scan, { name, plugin }: Subject): Line[] {
  if (!plugin?.toolServers.length) return [];
  return agents.flatMap((agent) => {
    const field = agent.fields.find((each) => each.name === "tools");
    if (!field || agent.plugin === name || !isListed(agent) || agent.tools.kind !== "listed") return [];
    const servers = agent.tools.items.flatMap((tool) => (tool.status === "mcp" ? tool.server : []));
    const place = { source: "agent", path: field.path ?? agent.path, line: field.line ?? 1 } as const;
    const line = {
      ...place,
      text: `tools: ${field.value}`,
      fromAgent: agent.id,
      isEditable: agent.editable,
      spans: [],
    };
    return plugin.toolServers
      .filter((server) => servers.includes(server))
      .map(
        (server): Line => ({
          ...line,
          kind: "mention",
          listEntries: () => [],
          names: { kind: "MCP server", name: server },
        }),
      );
  });
}

function findLines({ graph }: Scan, agent: Agent): Line[] {
  return graph.referencesTo(agent).map((each) => ({ ...each, names: { kind: "agent", name: labelOf(agent) } }));
}

/** A skill's full name is seldom written but to call it, unless in a rule of permission. */
function wouldBreak({ kind, source, names }: Line): boolean {
  return names.kind === "agent" ? kind === "launch" : kind !== "possible" && source !== "settings";
}

/** A project's own files run only there, so they go on working where the subject stays. */
export function listBreaksOutside({ breaks }: Impact, projects: readonly string[]): Line[] {
  if (projects.length === 0) return breaks;
  return breaks.filter(({ path, isNamesakes }) => !isNamesakes && !projects.some((each) => isInside(path, each)));
}
