import path from "node:path";
import { z } from "zod";
import type { Home } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import { uniqueBy } from "@/lib/model/base/collections";
import type { Settings } from "./settings";

const MANIFESTS = ["plugin.json", ".claude-plugin/plugin.json", ".github/plugin/plugin.json"];
const MARKETPLACES = ["marketplace.json", ".github/plugin/marketplace.json", ".claude-plugin/marketplace.json"];

const manifestSchema = z.lazy(() => z.object({ name: z.string().optional() }));
const configSchema = z.lazy(() => {
  const optionalText = z.string().optional();
  const plugin = { name: z.string(), marketplace: optionalText, cache_path: optionalText };
  return z.object({ installedPlugins: z.array(z.object({ ...plugin, enabled: z.boolean().optional() })).default([]) });
});
const marketplaceSchema = z.lazy(() =>
  z.object({
    metadata: z.object({ pluginRoot: z.string().optional() }).optional(),
    plugins: z.array(z.object({ name: z.string(), source: z.unknown() })).default([]),
  }),
);

interface Plugin {
  key: string;
  name: string;
  folder: string;
  isOn: boolean;
}

/** Those that are registered. A folder that is merely there is not read. */
export function findPlugins(user: Home, settings: Settings, survey: Survey): Home[] {
  const plugins = [...listInstalled(user, settings, survey), ...listLocal(user, settings, survey)];
  return uniqueBy(plugins, ({ key }) => key).map(({ name, folder, isOn }) => ({
    ...namePlugin({ path: folder, scope: "plugin", root: user.root }, survey, name),
    isReadOnly: true,
    ignoredBecause: isOn ? undefined : `The ${name} plugin is disabled.`,
  }));
}

export function namePlugin(home: Home, survey: Survey, fallback: string = path.basename(home.path)): Home {
  return { ...home, plugin: readFirst(home.path, MANIFESTS, manifestSchema, survey)?.name ?? fallback };
}

function listInstalled(user: Home, { enabledPlugins }: Settings, survey: Survey): Plugin[] {
  const config = survey.readJson(path.join(user.path, "config.json"), configSchema, "plugin");
  return (config?.installedPlugins ?? []).flatMap(({ name, marketplace, cache_path: folder, enabled }) => {
    const key = marketplace ? `${name}@${marketplace}` : name;
    return folder ? { key, name, folder, isOn: enabled !== false && enabledPlugins?.[key] !== false } : [];
  });
}

/** Plugins of a marketplace on this machine are read where they lie. */
function listLocal(
  user: Home,
  { enabledPlugins = {}, extraKnownMarketplaces = {} }: Settings,
  survey: Survey,
): Plugin[] {
  return Object.entries(extraKnownMarketplaces).flatMap(([marketplace, { source }]) => {
    if (!source.path || !["directory", "local"].includes(source.source)) return [];
    const top = path.resolve(user.path, source.path);
    const { plugins = [], metadata } = readFirst(top, MARKETPLACES, marketplaceSchema, survey) ?? {};
    return plugins.flatMap(({ name, source: place }) => {
      const key = `${name}@${marketplace}`;
      const isOn = enabledPlugins[key];
      if (typeof place !== "string" || isOn === undefined) return [];
      const folders = [path.resolve(top, place), path.resolve(top, metadata?.pluginRoot ?? "", place)];
      const folder = folders.find((each) => survey.context.disk.kindOf(each) === "folder");
      return folder ? { key, name, folder, isOn } : [];
    });
  });
}

function readFirst<Value>(folder: string, names: string[], schema: z.ZodType<Value>, survey: Survey): Value | null {
  const file = names.map((name) => path.join(folder, name)).find((each) => survey.context.disk.kindOf(each) !== null);
  return file === undefined ? null : survey.readJson(file, schema, "plugin");
}
