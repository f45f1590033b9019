import { isDeepStrictEqual as isEqual } from "node:util";
import { eq } from "drizzle-orm";
import { stringify as writeToml } from "smol-toml";
import { reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import type { FileState } from "@/lib/apply/file-state";
import { storedSteps } from "@/lib/apply/store";
import { decodeText } from "@/lib/documents/decode";
import { findSettingsSyntax } from "@/lib/documents/settings-syntax";
import { isRecord } from "@/lib/model/base/json";
import type { SwitchRecord } from "@/lib/model/changes/switch";
import type { SharedSettings } from "@/lib/model/report/report";
import { removes } from "@/lib/model/reviews/verdict";
import { agentsById, type Workspace } from "../context";
import { shownPath } from "../display";

/**
 * What the switches in force, and the verdicts that removed an agent by a setting, added to each file of settings. It
 * is read from the journal, so nothing else that those files hold can get into a report.
 */
export function gatherSettings(workspace: Workspace, switches: readonly SwitchRecord[]): SharedSettings[] {
  const thrown = switches.filter(({ isInForce, kind }) => isInForce && kind !== "agent-move");
  const changeIds = [...thrown.map(({ changeId }) => changeId), ...listDisablingChanges(workspace)];
  const byFile = new Map<string, unknown>();
  for (const id of changeIds.sort((a, b) => a - b)) {
    for (const { path, before, after } of storedSteps(workspace.db, id)) {
      const syntax = findSettingsSyntax(path);
      if (!syntax) continue;
      const read = (state: FileState): unknown =>
        syntax.read(path, state.kind === "file" ? decodeText(state.bytes) : "");
      const added = findAdded(read(before), read(after));
      if (added !== undefined) byFile.set(path, combine(byFile.get(path), added));
    }
  }
  return [...byFile].map(([path, data]) => ({
    path: shownPath(workspace, path),
    text: path.endsWith(".toml") ? writeToml(data).trim() : JSON.stringify(data, null, 2),
  }));
}

/** A merge is left out, since its change also writes the target's own text. */
function listDisablingChanges({ db, scan }: Workspace): number[] {
  return db
    .select({ changeId: decisions.changeId, agentId: reviews.agentId, content: reviews.content })
    .from(decisions)
    .innerJoin(reviews, eq(reviews.id, decisions.reviewId))
    .where(eq(decisions.action, "applied"))
    .all()
    .filter(({ content: { verdict } }) => removes(verdict) && verdict?.kind !== "merge")
    .filter(({ agentId }) => agentsById(scan).get(agentId)?.status === "disabled")
    .flatMap(({ changeId }) => changeId ?? []);
}

/** Undefined where nothing was added or set. */
function findAdded(before: unknown, after: unknown): unknown {
  if (Array.isArray(after)) {
    const items = after.filter((item) => !(Array.isArray(before) && before.some((old) => isEqual(old, item))));
    return items.length > 0 ? items : undefined;
  }
  if (!isRecord(after)) return isEqual(before, after) ? undefined : after;
  const members = Object.entries(after)
    .map(([key, value]) => [key, findAdded(isRecord(before) ? before[key] : undefined, value)])
    .filter(([, value]) => value !== undefined);
  return members.length > 0 ? Object.fromEntries(members) : undefined;
}

function combine(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  if (!isRecord(earlier) || !isRecord(later)) return later;
  const members = Object.entries(later).map(([key, value]) => [key, combine(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(members) };
}
