import { groupBy } from "@/lib/model/base/collections";
import { displayPath } from "@/lib/model/base/paths";
import type { ScanContext } from "@/lib/model/scanning/host";
import { explainPluginOnly, type Settings } from "../layout/settings";
import type { AgentFile } from "./definition";

/**
 * Marks the agents that lose their name to another, a deny rule or a policy. `agents` come strongest source first.
 * Returns, for each agent whose name the host could give to either of two files, the other one.
 */
export function settleNames(
  agents: readonly AgentFile[],
  settings: Settings,
  context: ScanContext,
): Map<AgentFile, AgentFile> {
  const shown = (path: string): string => displayPath(path, context.environment.home);
  const twins = new Map<AgentFile, AgentFile>();
  for (const { definition, source } of settings.pluginOnly ? agents : []) {
    const statusReason = definition.status === "active" && explainPluginOnly(settings, "agents", source.scope);
    if (statusReason) Object.assign(definition, { status: "disabled", statusReason, listingLine: null });
  }
  const loading = agents.filter(({ definition }) => definition.status === "active");

  for (const [name, rivals] of groupBy(loading, ({ definition }) => definition.name ?? "")) {
    const [winner, ...losers] = rivals;
    if (!winner) continue;
    if (losers.length > 0) for (const [agent, twin] of twinsAmong(rivals, context)) twins.set(agent, twin);

    for (const loser of losers) {
      const isUndefined = loser.source === winner.source || (loser.source.plugin && winner.source.plugin);
      const statusReason = isUndefined
        ? `${shown(winner.file.path)} has the same name. Claude Code loads one of the two, and which one is undefined.`
        : `The ${winner.source.scope} agent in ${shown(winner.file.path)} has the same name and wins.`;
      Object.assign(loser.definition, {
        status: "shadowed",
        statusReason,
        shadowedBy: winner.definition.id,
        listingLine: null,
      });
    }
    const denial = settings.denied.get(name) ?? settings.allDenied;
    if (denial) {
      const statusReason = `permissions.deny has "${denial.rule}" in ${shown(denial.path)}.`;
      Object.assign(winner.definition, { status: "disabled", statusReason, listingLine: null });
    }
  }
  return twins;
}

/** A link to a file is not a second definition. */
function twinsAmong(rivals: readonly AgentFile[], { disk }: ScanContext): [AgentFile, AgentFile][] {
  return [...groupBy(rivals, (agent) => agent.source).values()].flatMap((ofSource) => {
    const distinct = [...new Map(ofSource.map((agent) => [disk.realPath(agent.file.path), agent])).values()];
    const [first, second] = distinct;
    if (!first || !second) return [];
    return distinct.map((agent): [AgentFile, AgentFile] => [agent, agent === first ? second : first]);
  });
}
