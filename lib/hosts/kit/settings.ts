import { findDifference } from "@/lib/documents/difference";
import { changeJson, type JsonChange, type JsonPath } from "@/lib/documents/json-change";
import { parseJsonc } from "@/lib/documents/jsonc";
import { childOf, type Node } from "@/lib/documents/tree";
import { refusal } from "@/lib/model/base/errors";
import type { Edit } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";

/** Makes `changes`, in order, in JSON that may hold comments. None if nothing would change. */
export function changeSettings(file: string, changes: readonly JsonChange[], disk: Disk): Edit[] {
  const read = disk.read(file, LIMITS.settingsBytes);
  if (!read.ok && read.reason !== "missing") throw refusal(`${file}: ${read.message}`);
  const before = read.ok ? read.text : "";
  const after = changes.reduce((text, change) => changeJson(file, text, change), before);
  if (after === before) return [];
  return [read.ok ? findDifference(file, before, after) : { kind: "create", path: file, text: after }];
}

/** Undefined where the file or the setting is missing, or the file does not parse. */
export function findSetting(file: string, keys: JsonPath, disk: Disk): Node | undefined {
  const read = disk.read(file, LIMITS.settingsBytes);
  const tree = read.ok ? parseJsonc({ path: file, text: read.text, syntax: "json", isPrivate: false }).tree : null;
  return keys.reduce<Node | undefined>((node, key) => childOf(node, String(key)), tree ?? undefined);
}
