import { lineOf, type Spot } from "@/lib/documents/tree";
import type { Field } from "@/lib/model/agents/agent";
import { clip } from "@/lib/model/base/text";
import { locateEntry } from "../layout/documents";
import { passageOfFile } from "../layout/included-files";
import type { Permission } from "./permissions";
import type { Resolved } from "./resolved";
import { effectivePermissions, type Roster } from "./roster";
import { defaultSetting, modeOf, NOT_SHOWN, type Setting } from "./settings";

const VALUE_LENGTH = 300;

/** Every resolved setting, then the permission rules in the order in which they apply. */
export function listFields(agent: Resolved, roster: Roster): Field[] {
  const settings = new Map(agent.settings);
  if (!settings.has("mode")) settings.set("mode", defaultSetting(modeOf(settings, roster.version)));
  const files = Object.entries({ prompt: agent.promptFiles.main, "prompt (appended)": agent.promptFiles.appended });
  return [
    ...[...settings].map(([name, setting]) => buildField(name, setting.shown, spotOfSetting(setting))),
    ...files.flatMap(([name, file]) => {
      if (!file) return [];
      const { text, path, firstLine } = passageOfFile(file);
      return [{ name, value: clip(text, VALUE_LENGTH), path, line: firstLine }];
    }),
    ...effectivePermissions(agent, roster).map(fieldOfPermission),
  ];
}

/** Null for a default. */
export function spotOfSetting({ entry, member }: Setting): Spot | null {
  if (member || !entry) return member;
  const { markdown, source } = entry.document;
  return markdown ? { source, start: markdown.bodyStart, end: markdown.bodyStart } : locateEntry(entry);
}

function fieldOfPermission({ action, effect, origin }: Permission): Field {
  if (!origin) return buildField("permission", `${action}: ${effect}`, null);
  return buildField("permission", origin.at.source.isPrivate ? NOT_SHOWN : origin.shown, origin.at);
}

function buildField(name: string, value: string, at: Spot | null): Field {
  const shown = clip(value.slice(0, 4 * VALUE_LENGTH), VALUE_LENGTH);
  return { name, value: shown, path: at?.source.path ?? null, line: at && lineOf(at) };
}
