import path from "node:path";
import { changeSettings, explainOutOfView, findSetting } from "@/lib/hosts/kit/settings";
import { type Definition, labelOf } from "@/lib/model/agents/agent";
import type { Edit } from "@/lib/model/changes/edit";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Flip, Switches } from "@/lib/model/scanning/host-switches";
import { places } from "../layout/places";

const DISABLED = ["subagents", "disabledSubagents"];

/** Only the user's settings count, and they go by the name. */
function findEntries(agent: Definition, { disk, environment }: ScanContext): { file: string; indexes: number[] } {
  const file = path.join(places.userFolder.locate(environment), "settings.json");
  const items = findSetting(file, DISABLED, disk)?.items ?? [];
  return { file, indexes: items.flatMap(({ data }, index) => (data === agent.name ? index : [])) };
}

export const switches: Switches = {
  whyFixed: (agent, context) =>
    agent.residency
      ? "Only VS Code reads this agent, and it has no setting to switch one off."
      : explainOutOfView(agent, context, places, "Copilot"),
  reachesEveryProject: () => true,
  turnOff(agent, context): Flip {
    const { file, indexes } = findEntries(agent, context);
    const changes = indexes.length > 0 ? [] : [{ kind: "append" as const, path: DISABLED, value: agent.name }];
    const note = `The file stays. The Copilot CLI no longer lists any agent called ${labelOf(agent)}, in any of your projects.`;
    return { edits: changeSettings(file, changes, context.disk), notes: [note] };
  },
  turnOn(agent, context): Edit[] {
    const { file, indexes } = findEntries(agent, context);
    const changes = indexes.toReversed().map((index) => ({ kind: "remove" as const, path: [...DISABLED, index] }));
    return changeSettings(file, changes, context.disk);
  },
  placeInProject: (agent, project) => path.join(project, places.sharedFolder, "agents", agent.file),
};
