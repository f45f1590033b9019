import path from "node:path";
import { HOSTS } from "@/lib/hosts/hosts";
import type { Problem } from "@/lib/model/base/errors";
import { parseJson } from "@/lib/model/base/json";
import type { Config } from "@/lib/model/scanning/config";
import type { Disk } from "@/lib/model/scanning/disk";
import { CHANGE_RULES } from "./change/rules/rules";
import { firstSettings, laterSettings } from "./config-schema";

const DEFAULTS: Config = { rules: new Map(), tools: [], models: [], exclude: [], pluginBudgets: new Map() };
const KEYS = Object.keys({ ...firstSettings.shape, ...laterSettings.shape });

export function readConfig(root: string, disk: Disk): { config: Config; problems: Problem[] } {
  const file = disk.read(path.join(root, "stocktake", "config.json"));
  if (!file.ok) {
    return {
      config: DEFAULTS,
      problems: file.reason === "missing" ? [] : [{ path: file.path, line: null, message: file.message }],
    };
  }
  const parsed = parseJson(file, firstSettings);
  if (!parsed.ok) {
    const message = `${parsed.problem.message} None of its settings apply until it is corrected.`;
    return { config: DEFAULTS, problems: [{ ...parsed.problem, message }] };
  }
  const { rules: levels, tools, models, ...others } = parsed.value;
  const faults = new Map(laterSettings.safeParse(others).error?.issues.map(({ path, message }) => [path[0], message]));
  const sound = Object.entries(others).filter(([key]) => !faults.has(key));
  const { exclude, budget, pluginBudgets } = laterSettings.parse(Object.fromEntries(sound));
  const rules = new Map(Object.entries(levels));
  const messages = [
    ...Object.keys(others)
      .filter((key) => !KEYS.includes(key))
      .map((key) => `"${key}" is not a setting, and is ignored. Use one of ${KEYS.join(", ")}.`),
    ...[...faults].map(([key, why]) => `"${String(key)}" has the wrong shape (${why}), and is ignored. Correct it.`),
    ...[...rules.keys()]
      .filter(
        (id) => ![...HOSTS.map((host) => host.rules), CHANGE_RULES].some((list) => list.some((rule) => rule.id === id)),
      )
      .map((id) => `No rule is called "${id}". \`lint --list-rules\` gives the ids.`),
  ];
  return {
    config: { rules, tools, models, exclude, budget, pluginBudgets: new Map(Object.entries(pluginBudgets)) },
    problems: messages.map((message) => ({ path: file.path, line: null, message })),
  };
}
