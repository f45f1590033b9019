import { isDeepStrictEqual } from "node:util";
import type { JsonChange, JsonPath } from "@/lib/documents/json-change";
import { isRecord } from "@/lib/model/base/json";
import type { HookName } from "@/lib/model/changes/hook";

/** How to start this installation without the help of PATH. */
export interface Launcher {
  node: string;
  script: string;
}

const MARK = "agent-stocktake";

const HOOKS: Record<HookName, { event: string; matcher?: string; timeout: number }> = {
  usage: { event: "SubagentStart", timeout: 10 },
  // Long enough for the queries of an org that the user has named.
  lint: { event: "PostToolUse", matcher: "Write|Edit", timeout: 120 },
};

/** Where a hook of ours stands in the settings. */
interface Place {
  path: JsonPath;
  entry: unknown;
}

export function hasHook(settings: unknown, hook: HookName): boolean {
  return findPlaces(settings, hook).length > 0;
}

/** Adds the hook or, where it is there, points it at this installation and keeps its other settings. */
export function installChanges(settings: unknown, hook: HookName, launcher: Launcher): JsonChange[] {
  const { event, matcher, timeout } = HOOKS[hook];
  // With `args` no shell is involved. The paths need not hold our name, so the status message does.
  const call = { command: launcher.node, args: [launcher.script, "hook", "run", hook], statusMessage: MARK };
  const places = findPlaces(settings, hook);
  if (places.length === 0) {
    const group = { matcher, hooks: [{ type: "command", ...call, timeout }] };
    return [{ kind: "append", path: ["hooks", event], value: group }];
  }
  return places.flatMap(({ path, entry }) =>
    Object.entries(call)
      .filter(([key, value]) => !isDeepStrictEqual(memberOf(entry, key), value))
      .map(([key, value]): JsonChange => ({ kind: "set", path: [...path, key], value })),
  );
}

/** Takes the hook out, with the lists and objects that held nothing else. */
export function uninstallChanges(settings: unknown, hook: HookName): JsonChange[] {
  const ours = new Set(findPlaces(settings, hook).map((place) => JSON.stringify(place.path)));

  /** The removals at or below `path`, the last first so that the indexes hold. */
  function removalsIn(value: unknown, path: JsonPath): JsonPath[] {
    if (ours.has(JSON.stringify(path))) return [path];
    const children = listChildren(value, path);
    const removals = children.flatMap(([key, child]) => removalsIn(child, [...path, key]));
    const removedWhole = removals.filter((removal) => removal.length === path.length + 1);
    return children.length > 0 && removedWhole.length === children.length ? [path] : removals;
  }
  return removalsIn(memberOf(settings, "hooks"), ["hooks"])
    .reverse()
    .map((path) => ({ kind: "remove", path }));
}

/** The levels are `hooks`, an event, a group, and its own `hooks`. A group's matcher is no reason to keep it. */
function listChildren(value: unknown, path: JsonPath): [string | number, unknown][] {
  if (path.length === 1) return isRecord(value) ? Object.entries(value) : [];
  if (path.length === 3) return [["hooks", memberOf(value, "hooks")]];
  return path.length < 5 ? [...asList(value).entries()] : [];
}

function findPlaces(settings: unknown, hook: HookName): Place[] {
  const { event } = HOOKS[hook];
  return asList(memberOf(memberOf(settings, "hooks"), event)).flatMap((group, groupIndex) =>
    asList(memberOf(group, "hooks")).flatMap((entry, index) =>
      isOurs(entry, hook) ? [{ path: ["hooks", event, groupIndex, "hooks", index], entry }] : [],
    ),
  );
}

/** Also in the form of one line for a shell, which 0.1.0 wrote with our name in a comment. */
function isOurs(entry: unknown, hook: HookName): boolean {
  const words = [memberOf(entry, "command"), ...asList(memberOf(entry, "args")), memberOf(entry, "statusMessage")];
  const line = words.filter((word) => typeof word === "string").join(" ");
  return line.includes(MARK) && line.includes(` hook run ${hook}`);
}

function memberOf(value: unknown, key: string): unknown {
  return isRecord(value) ? value[key] : undefined;
}

function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
