import { findDifference } from "@/lib/documents/difference";
import { isInside } from "@/lib/documents/folders";
import { printStrings, removeValue, setString } from "@/lib/documents/toml/edit";
import { memberOf } from "@/lib/documents/tree";
import { readText } from "@/lib/hosts/kit/fields";
import type { Syntax } from "@/lib/hosts/kit/spec";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import type { Edit } from "@/lib/model/changes/edit";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { CodexAgent } from "../loading/role";

const INSTRUCTIONS = "developer_instructions";

export const syntax: Syntax<CodexAgent> = {
  /** Where it stands now. One that was inherited is written into the agent's own table or file. */
  setDescription({ file, role, table }, description): Edit[] {
    const isInFile = role?.file === file && memberOf(role.tree, "description") !== undefined;
    if (table && !isInFile) return set(table.file, ["agents", table.member.key, "description"], description);
    return set(file, ["description"], description);
  },

  replacePassage: (agent, passage, replacement) =>
    rewrite(agent, (text) => {
      if (text.includes(passage.text)) return text.replace(passage.text, () => replacement);
      throw new StocktakeError("stale", `${passage.path} has changed since it was scanned. Scan again.`);
    }),

  appendToBody: (agent, addition) =>
    rewrite(agent, (text) => {
      const kept = text.trimEnd();
      return `${kept}${kept && "\n\n"}${addition.replace(/^\n+/, "").trimEnd()}${text.slice(kept.length)}`;
    }),

  /** Its file goes with the table. Left in `agents/`, it would be read as an agent of its own. */
  removePart({ file, home, table, isRoleShared }): Edit[] {
    if (!table) return [];
    const after = removeValue(table.file, ["agents", table.member.key]);
    const isOwnFile = file.path !== table.file.path && !isRoleShared && isInside(file.path, home.path);
    const deletion: Edit[] = isOwnFile ? [{ kind: "delete", path: file.path }] : [];
    return [findDifference(table.file.path, table.file.text, after), ...deletion];
  },

  print: (fields, body) => printStrings({ ...fields, [INSTRUCTIONS]: body }),
};

function set(file: TextFile, keys: string[], value: string): Edit[] {
  return [findDifference(file.path, file.text, setString(file, keys, value))];
}

function rewrite({ file, role }: CodexAgent, change: (text: string) => string): Edit[] {
  if (!role) throw refusal(`${file.path}: This agent has no file of instructions that can be read. Give it one first.`);
  return set(role.file, [INSTRUCTIONS], change(readText(role.tree, INSTRUCTIONS) ?? ""));
}
