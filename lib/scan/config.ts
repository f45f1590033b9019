import path from "node:path";
import { z } from "zod";
import type { Config } from "@/lib/model/config";
import type { Disk } from "@/lib/model/disk";
import type { Problem } from "@/lib/model/errors";
import { SEVERITIES } from "@/lib/model/finding";
import { parseJson } from "@/lib/model/json";
import { HOSTS } from "./hosts";

const configSchema = z.object({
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
    const message = `${parsed.problem.message} The default rule levels apply until it is corrected.`;
    return { config: DEFAULTS, problems: [{ ...parsed.problem, message }] };
  }
  const rules = new Map(Object.entries(parsed.value.rules));
  const problems = [...rules.keys()]
    .filter((id) => !HOSTS.some((host) => host.rules.some((rule) => rule.id === id)))
    .map((id) => ({
      path: file.path,
      line: null,
      message: `No rule is called "${id}". \`lint --list-rules\` gives the ids.`,
    }));
  return { config: { ...parsed.value, rules }, problems };
}
