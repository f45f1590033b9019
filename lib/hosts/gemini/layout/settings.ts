import path from "node:path";
import { z } from "zod";
import { isInside } from "@/lib/documents/folders";
import type { Home } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";

const schema = z.lazy(() => {
  const flag = z.object({ enabled: z.boolean().optional() });
  return z.object({
    agents: z.object({ overrides: z.record(z.string(), flag).optional() }).optional(),
    experimental: z.object({ enableAgents: z.boolean().optional() }).optional(),
    security: z.object({ folderTrust: flag.optional() }).optional(),
  });
});
const trustSchema = z.lazy(() => z.record(z.string(), z.string()));
const acknowledgmentsSchema = z.lazy(() => z.record(z.string(), z.record(z.string(), z.string())));

export type Settings = z.infer<typeof schema> & { file: string };

export function readSettings({ path: folder, scope }: Home, survey: Survey): Settings {
  const file = path.join(folder, "settings.json");
  return { ...survey.readSettings(file, schema, scope), file };
}

/** The nearest entry decides. */
export function isTrusted(user: Home, settings: Settings, survey: Survey): boolean {
  if (settings.security?.folderTrust?.enabled === false) return true;
  const { disk, environment } = survey.context;
  const entries = survey.readJson(path.join(user.path, "trustedFolders.json"), trustSchema, "project") ?? {};
  const covers = (folder: string, level: string): boolean =>
    isInside(disk.realPath(environment.cwd), disk.realPath(level === "TRUST_PARENT" ? path.dirname(folder) : folder));
  const [[, level = ""] = []] = Object.entries(entries)
    .filter((entry) => covers(...entry))
    .sort(([a], [b]) => b.length - a.length);
  return level.startsWith("TRUST_");
}

/** The hash that each of this project's agents had when the user accepted it, by name. */
export function readAcknowledgments(user: Home, survey: Survey): Map<string, string> {
  const { disk, environment } = survey.context;
  const projects = survey.readJson(
    path.join(user.path, "acknowledgments/agents.json"),
    acknowledgmentsSchema,
    "project",
  );
  return new Map(Object.entries(projects?.[environment.cwd] ?? projects?.[disk.realPath(environment.cwd)] ?? {}));
}
