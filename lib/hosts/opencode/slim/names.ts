import type { Spot } from "@/lib/documents/tree";
import { locateEntry } from "../layout/documents";
import type { Resolved } from "../loading/resolved";
import { AGENT_NAME, ALIASES, SLIM_BUILT_INS } from "./catalog";
import { appliedEntries, realNameOf, type SlimConfig } from "./config";

/** What makes the plugin throw while it builds its agents, so that it adds none. */
export interface BuildFault {
  at: Spot;
  /** A clause. */
  cause: string;
}

const NAME_RULE = "must start with a letter and go on with letters, digits, _ or -";

export function cleanDisplayName(text: string): string {
  return text.trim().replace(/^@/, "");
}

export function buildFaultsOf(config: SlimConfig, team: readonly Resolved[]): BuildFault[] {
  const applied = appliedEntries(config);
  const agentNames = new Set([...SLIM_BUILT_INS.keys(), ...applied.map(realNameOf)]);
  const badNames = [...applied, ...config.wrappers]
    .filter(({ key }) => !AGENT_NAME.test(key))
    .map((entry) => ({ at: locateEntry(entry), cause: `the name "${entry.key}" ${NAME_RULE}` }));
  const clashes = config.wrappers
    .filter(({ key }) => agentNames.has(key) || ALIASES.has(key))
    .map((entry) => ({ at: locateEntry(entry), cause: `the ACP agent "${entry.key}" has the name of another agent` }));
  const misplaced = applied
    .filter(({ key }) => key === "orchestrator")
    .flatMap(({ node }) => node.members.filter(({ key }) => key === "orchestratorPrompt"))
    .map((at) => ({ at, cause: "the orchestrator itself may not have an orchestratorPrompt" }));
  const taken = new Set([...agentNames, ...config.wrappers.map(({ key }) => key)]);
  return [...badNames, ...clashes, ...misplaced, ...displayNameFaults(team, taken)];
}

function displayNameFaults(team: readonly Resolved[], agentNames: ReadonlySet<string>): BuildFault[] {
  const seen = new Set<string>();
  return team.flatMap(({ status, settings }) => {
    const at = settings.get("displayName")?.member;
    if (status !== "active" || !at) return [];
    const name = cleanDisplayName(String(at.node.data));
    const subject = `the display name "${at.node.written}"`;
    const isRepeated = seen.has(name);
    seen.add(name);
    if (!AGENT_NAME.test(name)) return [{ at, cause: `${subject} ${NAME_RULE}` }];
    if (isRepeated) return [{ at, cause: `${subject} is given to two agents` }];
    return agentNames.has(name) ? [{ at, cause: `${subject} is already an agent's name` }] : [];
  });
}
