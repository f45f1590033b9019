import { foldName, isPlainWord, shortenName } from "@/lib/analysis/launches/names";
import type { PluginPart, ReferenceKind } from "@/lib/model/scanning/graph";
import type { Resolved } from "./lines";
import type { NameMatch, NameMatches } from "./name-search";
import { isInPlugin } from "./resolve";

export const foldPart = ({ name }: PluginPart): string => foldName(shortenName(name));

/** It stands in an agent's `skills` field, where a name can mean nothing else. */
function isPreloaded({ text, at }: NameMatch): boolean {
  return text.agents.some(({ fields, body }) => {
    const field = fields.findLast(({ line }) => line !== null && line <= at.line);
    return field?.name === "skills" && at.line < (body[0]?.firstLine ?? 0);
  });
}

/** Where a plugin's skill or command is named outside the plugin. `isTaken` if one of the user's has its short name. */
export function findPartUses(part: PluginPart, plugin: string, matches: NameMatches, isTaken: boolean): Resolved[] {
  function resolve({ text, at }: NameMatch): ReferenceKind | null {
    if (at.isFile || isInPlugin(text, plugin)) return null;
    if (at.qualifier !== "") return foldName(at.qualifier) + at.folded === foldName(part.name) ? "mention" : null;
    if (isTaken || at.written.includes(" ") || text.entry?.endsWith(`:${at.written}`)) return null;
    if (part.kind === "skill" && isPreloaded({ text, at })) return "mention";
    const before = text.file.text.slice(Math.max(0, at.start - 80), at.start);
    const after = text.file.text.slice(at.end, at.end + 20);
    const isMarked =
      /(?:^|[\s`(])\/$|\bskills?\W+(?:[\w:-]+, *)*$/i.test(before) || /^\W* (?:skill|command)\b/.test(after);
    return isMarked || !isPlainWord(at.written) ? "possible" : null;
  }
  return (matches.get(foldPart(part)) ?? []).flatMap((match) => {
    const kind = resolve(match);
    return kind ? { kind, ...match } : [];
  });
}
