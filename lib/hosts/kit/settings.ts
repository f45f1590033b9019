import { findDifference } from "@/lib/documents/difference";
import { isInside } from "@/lib/documents/folders";
import { changeJson, type JsonChange, type JsonPath } from "@/lib/documents/json-change";
import { parseJsonc } from "@/lib/documents/jsonc";
import { childOf, type Node } from "@/lib/documents/tree";
import type { Definition } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import type { Edit } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { KitPlaces } from "./homes";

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

/** For a switch in the user's settings. Only a scan that reads them can show what it does. */
export function explainOutOfView(
  agent: Definition,
  { disk, environment, target }: ScanContext,
  places: KitPlaces,
  label: string,
): string | null {
  if (target.kind === "everywhere") return null;
  const folder = places.userFolder.locate(environment);
  if (agent.scope === "user" && [folder, disk.realPath(folder)].some((each) => isInside(agent.path, each))) return null;
  return `${label}'s switch is in your own settings, which count in every project and are not read when you name a folder. Start without a folder, where the agent loads, to use it.`;
}
