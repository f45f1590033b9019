import path from "node:path";
import { z } from "zod";
import { isInside } from "@/lib/documents/folders";
import type { Home } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import { MANIFEST } from "./places";

const manifestSchema = z.lazy(() => z.object({ name: z.string() }));
const enablementSchema = z.lazy(() => z.record(z.string(), z.object({ overrides: z.array(z.string()).default([]) })));

export function findExtensions(user: Home, survey: Survey): Home[] {
  const { disk, environment } = survey.context;
  const top = path.join(user.path, "extensions");
  const enablement = survey.readJson(path.join(top, "extension-enablement.json"), enablementSchema, "plugin");
  return disk.list(top).flatMap((name) => {
    const home = nameExtension({ path: path.join(top, name), scope: "plugin", root: user.root }, survey);
    if (!home.plugin) return [];
    const overrides = (enablement?.[home.plugin] ?? enablement?.[name])?.overrides ?? [];
    const isOff = overrides.findLast((rule) => applies(rule, environment.cwd))?.startsWith("!");
    const ignoredBecause = isOff ? `The ${home.plugin} extension is disabled in this folder.` : undefined;
    return { ...home, isReadOnly: true, ignoredBecause };
  });
}

/** Without a manifest it stays unnamed, and is no extension. */
export function nameExtension(home: Home, survey: Survey): Home {
  return { ...home, plugin: survey.readJson(path.join(home.path, MANIFEST), manifestSchema, "plugin")?.name };
}

/** A rule is a folder, with `!` before it to disable and `*` after it to cover its subfolders. */
function applies(rule: string, cwd: string): boolean {
  const folder = rule.replace(/^!|\*$/g, "") || "/";
  return rule.endsWith("*") ? isInside(cwd, folder) : path.relative(folder, cwd) === "";
}
