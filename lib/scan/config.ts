import path from "node:path";
import { z } from "zod";
import { HOSTS } from "@/lib/hosts/hosts";
import { SEVERITIES } from "@/lib/model/agents/finding";
import type { Problem } from "@/lib/model/base/errors";
import { parseJson } from "@/lib/model/base/json";
import type { Config } from "@/lib/model/scanning/config";
import type { Disk } from "@/lib/model/scanning/disk";

const configSchema = z.looseObject({
  rules: z.record(z.string(), z.enum([...SEVERITIES, "off"])).default({}),
  tools: z.array(z.string()).default([]),
  models: z.array(z.string()).default([]),
});

const DEFAULTS: Config = { rules: new Map(), tools: [], models: [] };

export function readConfig(root: string, disk: Disk): { config: Config; problems: Problem[] } {
  const file = disk.read(path.join(root, "stocktake", "config.json"));
  if (!file.ok) {
    return {
      config: DEFAULTS,
      problems: file.reason === "missing" ? [] : [{ path: file.path, line: null, message: file.message }],
    };
  }
  const parsed = parseJson(file, configSchema);
  if (!parsed.ok) {
    const message = `${parsed.problem.message} None of its settings apply until it is corrected.`;
    return { config: DEFAULTS, problems: [{ ...parsed.problem, message }] };
  }
  const { rules: levels, tools, models, ...strangers } = parsed.value;
  const rules = new Map(Object.entries(levels));
  const messages = [
    ...Object.keys(strangers).map((key) => `"${key}" is not a setting, and is ignored. Use rules, tools or models.`),
    ...[...rules.keys()]
      .filter((id) => !HOSTS.some((host) => host.rules.some((rule) => rule.id === id)))
      .map((id) => `No rule is called "${id}". \`lint --list-rules\` gives the ids.`),
  ];
  return {
    config: { rules, tools, models },
    problems: messages.map((message) => ({ path: file.path, line: null, message })),
  };
}
