import path from "node:path";
import { changeSettings, explainOutOfView, findSetting } from "@/lib/hosts/kit/settings";
import { type Definition, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import type { Edit } from "@/lib/model/changes/edit";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Flip, Switches } from "@/lib/model/scanning/host-switches";
import { places } from "../layout/places";

/** The switch goes in the user's settings, since a project's are its team's too. Those beat the user's. */
function locateSettings(agent: Definition, { environment }: ScanContext): Record<"users" | "projects", string> {
  const inProject =
    agent.scope === "project" ? path.join(agent.path, "..", "..") : path.join(environment.cwd, ".gemini");
  return {
    users: path.join(places.userFolder.locate(environment), "settings.json"),
    projects: path.join(inProject, "settings.json"),
  };
}

function spellEntry(agent: Definition): string[] {
  return ["agents", "overrides", labelOf(agent)];
}

export const switches: Switches = {
  whyFixed: (agent, context) => explainOutOfView(agent, context, places, "Gemini CLI"),
  turnOff(agent, context): Flip {
    const { users, projects } = locateSettings(agent, context);
    const key = [...spellEntry(agent), "enabled"];
    const isOverruled = projects !== users && findSetting(projects, key, context.disk)?.data === true;
    return {
      edits: changeSettings(users, [{ kind: "set", path: key, value: false }], context.disk),
      notes: [
        `The file stays. Gemini CLI no longer lists any agent called ${labelOf(agent)}, in any of your projects.`,
      ],
      overruled: isOverruled ? [`${projects} enables it, so in that project it stays on.`] : [],
    };
  },
  turnOn(agent, context): Edit[] {
    const entry = spellEntry(agent);
    return unique(Object.values(locateSettings(agent, context))).flatMap((file) => {
      if (findSetting(file, [...entry, "enabled"], context.disk)?.data !== false) return [];
      const isAlone = findSetting(file, entry, context.disk)?.members.length === 1;
      return changeSettings(file, [{ kind: "remove", path: isAlone ? entry : [...entry, "enabled"] }], context.disk);
    });
  },
};
