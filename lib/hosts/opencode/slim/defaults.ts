import { itemsOf, type Member } from "@/lib/documents/tree";
import { unique } from "@/lib/model/base/collections";
import type { Version } from "../catalog/catalog";
import { defaultPermission, type Permission } from "../loading/permissions";
import type { Resolved } from "../loading/resolved";
import { defaultSetting, mergeSettings, type Setting, type Settings, settingsIn } from "../loading/settings";
import { ORCHESTRATOR_TOOLS, SLIM_BUILT_INS } from "./catalog";
import { realNameOf, type SlimConfig, strongestMember } from "./config";

export function isCouncillor({ kind, name }: Pick<Resolved, "kind" | "name">): boolean {
  return kind === "slim-seat" || name === "councillor";
}

export function defaultSettingsOf(agent: Pick<Resolved, "kind" | "name">): Settings {
  const builtIn = SLIM_BUILT_INS.get(isCouncillor(agent) ? "councillor" : agent.name);
  const mcps = builtIn?.mcps ?? [];
  const settings: Settings = new Map([
    ["description", defaultSetting(builtIn?.job ?? `Custom subagent '${agent.name}'`)],
    ["mode", defaultSetting(builtIn?.mode ?? "subagent")],
    ["mcps", defaultSetting(mcps, mcps.join(", ") || "none")],
  ]);
  return isCouncillor(agent) ? settings.set("hidden", defaultSetting(true)) : settings;
}

export function defaultAccessOf(name: string, version: Version): Permission[] {
  const effect = name === "orchestrator" ? "allow" : "deny";
  return [
    defaultPermission(version, "question", "allow"),
    ...ORCHESTRATOR_TOOLS.map((tool) => defaultPermission(version, tool, effect)),
  ];
}

/** What the changes to `skills` come to, and the config's switches that bind every agent. */
export function derivedSettingsOf(settings: Settings, { accepted }: SlimConfig): Settings {
  const derived: Settings = new Map();
  const namesIn = (member: Member | null | undefined): string[] => itemsOf(member?.node).map(({ written }) => written);
  const [listed = [], added = [], removed = []] = ["skills", "skills_add", "skills_remove"].map((key) =>
    namesIn(settings.get(key)?.member),
  );
  const skills = settings.get("skills");
  if (skills && added.length + removed.length > 0) {
    const kept = unique([...listed, ...added]).filter((name) => !removed.includes(name));
    const names = kept.includes("*") ? [...kept, ...removed.map((name) => `!${name}`)] : kept;
    derived.set("skills", { ...skills, data: names, shown: names.join(", ") || "none" });
  }
  for (const key of ["disabled_skills", "disabled_mcps", "disabled_tools"]) {
    const member = strongestMember(accepted, key);
    const names = namesIn(member);
    if (member && names.length > 0) derived.set(key, { data: names, shown: names.join(", "), entry: null, member });
  }
  return derived;
}

/** The model of an agent that names none. It is where the other agent's is set, so it has that one's line. */
export function inheritedModelOf(agent: Resolved, team: readonly Resolved[], config: SlimConfig): Setting | undefined {
  const modelOf = (name: string): Setting | undefined =>
    borrowed(team.find((each) => each.name === name)?.settings.get("model"), name);
  const source = agent.settings.get("inheritModelFrom")?.data;
  if (source === "orchestrator") return modelOf("orchestrator");
  if (source === "session" || agent.kind !== "slim-built-in") return undefined;
  return (agent.name === "fixer" ? modelOf("librarian") : undefined) ?? presetModelOf(config);
}

/** The active preset's model for the orchestrator, or else for its first specialist that has one. */
function presetModelOf({ chain, presets }: SlimConfig): Setting | undefined {
  const entries = chain.flatMap((name) => presets.get(name) ?? []);
  for (const name of SLIM_BUILT_INS.keys()) {
    const own = entries.filter((entry) => realNameOf(entry) === name);
    const model = mergeSettings(own.map((entry) => settingsIn(entry, 1))).get("model");
    if (model) return borrowed(model, `the preset's ${name}`);
  }
  return undefined;
}

function borrowed(model: Setting | undefined, from: string): Setting | undefined {
  return model && { ...model, shown: `${model.shown} (from ${from})` };
}
