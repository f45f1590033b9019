import path from "node:path";
import { z } from "zod";
import { findDifference } from "@/lib/documents/difference";
import { changeJson, type JsonChange } from "@/lib/documents/json-change";
import { describeProblem, refusal } from "@/lib/model/base/errors";
import { parseJson } from "@/lib/model/base/json";
import type { Edit } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";
import { findSettingsFault } from "../layout/settings-faults";

/** The edit that makes `changes`, in order, and leaves every other byte alone. None if nothing would change. */
export function editSettings(file: string, changes: readonly JsonChange[], disk: Disk): Edit[] {
  const read = disk.read(file, LIMITS.settingsBytes);
  if (!read.ok && read.reason !== "missing") throw refusal(`${file}: ${read.message}`);
  const before = read.ok ? read.text : "";
  const start = before.trim() === "" ? "{}\n" : before;
  const parsed = parseJson({ path: file, text: start }, z.looseObject({}));
  if (!parsed.ok) throw refusal(`${describeProblem(parsed.problem)} It was left alone. Mend it and try again.`);

  const after = changes.reduce((text, change) => changeJson(file, text, change), start);
  if (after === start) return [];
  const isSetting = path.basename(file).startsWith("settings") && changes.some(({ kind }) => kind !== "remove");
  const fault = isSetting && read.ok ? findSettingsFault(read) : null;
  if (fault) {
    const cause = `Claude Code ignores all of ${file}, so a setting there would do nothing`;
    throw refusal(`${cause}: on line ${fault.line}, ${fault.cause}. Mend it and try again.`);
  }
  return [read.ok ? findDifference(file, before, after) : { kind: "create", path: file, text: after }];
}
