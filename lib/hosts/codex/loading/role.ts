import { parseToml, readPassage } from "@/lib/documents/toml/parse";
import { childOf, type Member, memberOf, membersOf, type Node } from "@/lib/documents/tree";
import { findWrongTypes, readText } from "@/lib/hosts/kit/fields";
import { createDefaults, type Fault, type FoundFile, type Reading } from "@/lib/hosts/kit/reading";
import { memoize } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import { quoted } from "@/lib/rules/define";
import { FOREIGN_KEYS, IDLE_KEYS, OBEYED_KEYS } from "../catalog/catalog";

export interface CodexAgent extends Reading {
  /** The file of instructions and settings that it runs with, which may be an overridden namesake's. */
  role: { file: TextFile; tree: Node } | null;
  /** The `[agents.<name>]` table that declares it. */
  table: { file: TextFile; member: Member } | null;
  /** Other agents run with its file too. */
  isRoleShared?: boolean;
}

const KEYS = { ...OBEYED_KEYS, ...IDLE_KEYS };

export const parseFile = memoize((file: TextFile) => parseToml(file));

/** The same passages for an unchanged file, so that a rescan does not search them again. */
const readPassages = memoize((file: TextFile): Pick<Reading, "excerpt" | "body"> => {
  const instructions = childOf(parseFile(file).tree, "developer_instructions");
  return {
    excerpt: { path: file.path, firstLine: 1, text: file.text, folded: false },
    body: typeof instructions?.data === "string" ? [readPassage(instructions)] : [],
  };
});

/** A file by itself, before a table or a namesake adds what it lacks. */
export function readRole(found: FoundFile): CodexAgent {
  const { file } = found;
  const { tree } = parseFile(file);
  return {
    ...found,
    ...createDefaults(),
    ...readPassages(file),
    fields: tree,
    role: tree && { file, tree },
    table: null,
    isNote: false,
    name: readText(tree, "name")?.trim() || null,
    description: readText(tree, "description")?.trim() ?? "",
    faults: findFaults(file),
  };
}

function findFaults(file: TextFile): Fault[] {
  if (file.encoding !== "utf-8") return [{ message: "It is not saved as UTF-8. Save it so." }];
  const { tree, fault } = parseFile(file);
  if (!tree) return [{ at: fault.at, message: `It is not valid TOML (${fault.cause}). Correct it.` }];
  const strangers = membersOf(tree).filter(({ key }) => !Object.hasOwn(KEYS, key));
  const mistyped = findWrongTypes(tree, KEYS).map((wrong) =>
    wrong.at === memberOf(tree, "tools")
      ? { ...wrong, message: "An agent cannot have a list of tools in Codex. Remove it." }
      : wrong,
  );
  return [...mistyped, ...strangers.map(explainKey)];
}

function explainKey(member: Member): Fault {
  const key = quoted(member.key);
  if (FOREIGN_KEYS.test(member.key))
    return { at: member, message: `${key} is not one of its keys, and one such key is enough. Remove it.` };
  const message = `${key} is not a key that we know, and one unknown key is enough. Remove it, unless it is new in Codex.`;
  return { at: member, message, severity: "warning" };
}
