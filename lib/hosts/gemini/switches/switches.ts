import path from "node:path";
import type { Home } from "@/lib/hosts/kit/reading";
import { changeSettings, explainOutOfView, findSetting } from "@/lib/hosts/kit/settings";
import { Survey } from "@/lib/hosts/kit/survey";
import { type Definition, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { displayPath } from "@/lib/model/base/paths";
import type { Edit } from "@/lib/model/changes/edit";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Flip, Switches } from "@/lib/model/scanning/host-switches";
import { places } from "../layout/places";
import { isTrusted, readSettings } from "../layout/settings";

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

/** A project's settings are read only where it is trusted. */
function isEnabledBy(project: string, agent: Definition, context: ScanContext): boolean {
  const folder = places.userFolder.locate(context.environment);
  const own = path.join(project, places.sharedFolder);
  const setting = findSetting(path.join(own, "settings.json"), [...spellEntry(agent), "enabled"], context.disk);
  if (own === folder || setting?.data !== true) return false;
  const survey = new Survey(agent.host, { ...context, environment: { ...context.environment, cwd: project } });
  const user: Home = { path: folder, scope: "user", root: { path: folder, base: null } };
  return isTrusted(user, readSettings(user, survey), survey);
}

function isKeptOn(agent: Definition, context: ScanContext): boolean {
  return context.target.kind === "everywhere" && isEnabledBy(context.environment.cwd, agent, context);
}

export const switches: Switches = {
  whyFixed(agent, context): string | null {
    if (!isKeptOn(agent, context)) return explainOutOfView(agent, context, places, "Gemini CLI");
    const { users } = locateSettings(agent, context);
    const isOffElsewhere = findSetting(users, [...spellEntry(agent), "enabled"], context.disk)?.data === false;
    return isOffElsewhere || agent.scope === "project"
      ? "This project's .gemini/settings.json sets enabled: true, which beats your own settings."
      : null;
  },
  reachesEveryProject: () => true,
  isKeptOn,
  turnOff(agent, context, known = []): Flip {
    const { disk, environment } = context;
    const change = { kind: "set" as const, path: [...spellEntry(agent), "enabled"], value: false };
    const projects = unique([disk.realPath(environment.cwd), ...known]);
    const staysOnIn = projects.filter((project) => isEnabledBy(project, agent, context));
    const where = staysOnIn.length > 0 ? "except where a project turns it on" : "in any of your projects";
    return {
      edits: changeSettings(locateSettings(agent, context).users, [change], disk),
      notes: [`The file stays. Gemini CLI no longer lists any agent called ${labelOf(agent)}, ${where}.`],
      overruled: staysOnIn.map(
        (project) =>
          `It stays on in ${displayPath(project, environment.home)}: that project's .gemini/settings.json turns it on, and beats your own settings.`,
      ),
      staysOnIn,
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
