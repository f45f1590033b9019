import path from "node:path";
import { z } from "zod";
import type { Home } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";

const schema = z.lazy(() =>
  z.object({
    subagents: z.object({ disabledSubagents: z.array(z.string()).optional() }).optional(),
    enabledPlugins: z.record(z.string(), z.boolean()).optional(),
    extraKnownMarketplaces: z
      .record(z.string(), z.object({ source: z.object({ source: z.string(), path: z.string().optional() }) }))
      .optional(),
  }),
);

export type Settings = z.infer<typeof schema>;

export function readSettings({ path: folder, scope }: Home, survey: Survey): Settings {
  const file = path.join(folder, scope === "project" ? "copilot" : "", "settings.json");
  return survey.readSettings(file, schema, scope) ?? {};
}
