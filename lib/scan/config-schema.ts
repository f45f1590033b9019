import { z } from "zod";
import { type RuleInfo, SEVERITIES } from "@/lib/model/agents/finding";

const level = z.enum([...SEVERITIES, "off"]);
const names = z.array(z.string()).default([]);
const words = z.int().nonnegative();

/** A fault in one of these voids the whole file. */
export const firstSettings = z.looseObject({
  rules: z.record(z.string(), level).default({}).describe("The level of a rule, by its id. It wins over --strict."),
  tools: names.describe("Tool names to accept besides those of the built-in catalog."),
  models: names.describe("Model names to accept besides those of the built-in catalog."),
});

/** Earlier versions ignored these keys, whatever they held. So a fault in one costs that key alone. */
export const laterSettings = z.object({
  $schema: z.string().optional().describe("Where editors find this schema."),
  exclude: z
    .array(z.string().min(1))
    .default([])
    .describe("Globs for the files and folders that lint leaves out, written as in .gitignore."),
  budget: words.optional().describe("The description words that lint --base allows a change to grow to."),
  pluginBudgets: z
    .record(z.string(), words)
    .default({})
    .describe('The same for each plugin, by its name. "*" stands for every other plugin.'),
});

/** For editors. It is stricter than the reader, so that they mark a misspelt key or rule id. */
export function buildConfigJsonSchema(rules: readonly RuleInfo[]): Record<string, unknown> {
  const levels = Object.fromEntries(rules.map(({ id, summary }) => [id, level.optional().describe(summary)]));
  const schema = z.strictObject({
    ...firstSettings.shape,
    ...laterSettings.shape,
    rules: z.strictObject(levels).optional().meta({ description: firstSettings.shape.rules.description }),
  });
  return z.toJSONSchema(schema.meta({ title: "Agent Stocktake's config" }), { io: "input", target: "draft-7" });
}
