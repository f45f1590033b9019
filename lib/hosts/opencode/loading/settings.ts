import { type Member, membersOf, type Node } from "@/lib/documents/tree";
import type { Mode, Version } from "../catalog/catalog";
import type { Entry } from "../layout/documents";
import { holdsReference } from "../parsing/references";
import { isKnownField } from "./faults";

export const NOT_SHOWN = "(not shown)";

const SAME_MEANING = new Map([
  ["system", "prompt"],
  ["disable", "disabled"],
  ["maxSteps", "steps"],
]);
const ACCESS_KEYS = new Set(["tools", "permission", "permissions"]);
/** Fields that take anything, credentials too. */
const OPEN_FIELDS = new Set(["options", "request", "env", "args"]);
const SECRET_NAME = /key|token|secret|passw|auth(?!or$)|credential|cookie|header/i;
const HARMLESS_TEXT = /^([a-z]{1,12}|\{(env|file):[^{}]*\})$/;

/** One resolved value, and where it was set. */
export interface Setting {
  data: unknown;
  /** Safe to show: references as written, and no secrets. */
  shown: string;
  /** Null for a default. */
  entry: Entry | null;
  /** Null for a default and for a Markdown body. */
  member: Member | null;
}

/** By meaning, so that `system` stands under `prompt`. Nested options have dotted names. */
export type Settings = Map<string, Setting>;

export function defaultSetting(data: unknown, shown = String(data)): Setting {
  return { data, shown, entry: null, member: null };
}

/** Everything but access, which has an order of its own. */
export function settingsIn(entry: Entry, version: Version): Settings {
  const settings: Settings = new Map();
  for (const member of membersOf(entry.node)) {
    if (ACCESS_KEYS.has(member.key)) continue;
    if (entry.form !== "slim" && !isKnownField(member.key, entry, version)) {
      const isAboutTheFile = member.key === "name" || member.key === "origin";
      const passedOn = `${version === 1 ? "options" : "request.body"}.${member.key}`;
      add(settings, isAboutTheFile ? member.key : passedOn, member, entry, false);
    } else if (member.key !== "maxSteps" || !settings.has("steps")) {
      add(settings, SAME_MEANING.get(member.key) ?? member.key, member, entry, isOpenField(member.key));
    }
  }
  const body = entry.document.markdown?.body.text;
  if (body !== undefined) settings.set("prompt", { data: body, shown: body, entry, member: null });
  if (entry.isMode) settings.set("mode", { ...defaultSetting("primary"), entry });
  return settings;
}

function add(settings: Settings, name: string, member: Member, entry: Entry, isOpen: boolean): void {
  const { node } = member;
  if (node.kind === "map" && name !== "model") {
    for (const inner of membersOf(node)) add(settings, `${name}.${inner.key}`, inner, entry, isOpen);
    return;
  }
  const isHidden = node.source.isPrivate || mayBeSecret(name, node, isOpen);
  settings.set(name, { data: node.data, shown: isHidden ? NOT_SHOWN : showValue(node), entry, member });
}

export function isOpenField(key: string): boolean {
  return OPEN_FIELDS.has(key);
}

/** Numbers, switches and references are never secrets. In an open field, any text but a plain word may be. */
export function mayBeSecret(name: string, node: Node, isOpen: boolean): boolean {
  if (node.kind === "list") return node.items.some((item) => mayBeSecret(name, item, isOpen));
  if (node.kind === "map")
    return node.members.some(({ key, node: inner }) => mayBeSecret(`${name}.${key}`, inner, isOpen));
  if (typeof node.data !== "string") return false;
  if (HARMLESS_TEXT.test(node.written)) return !holdsReference(node.written) && SECRET_NAME.test(name);
  return isOpen || SECRET_NAME.test(name);
}

function showValue(node: Node): string {
  if (node.kind === "list") return node.items.length === 0 ? "none" : node.items.map(showValue).join(", ");
  if (node.kind === "scalar") return node.written;
  return `{${node.members.map((member) => `${member.key}: ${showValue(member.node)}`).join(", ")}}`;
}

export function isOn(settings: Settings, name: string): boolean {
  return settings.get(name)?.data === true;
}

export function modeOf(settings: Settings, version: Version): Mode {
  const mode = settings.get("mode")?.data;
  if (mode === "primary" || mode === "subagent" || mode === "all") return mode;
  return version === 1 ? "all" : "primary";
}

/** Field by field, and the later wins. */
export function mergeSettings(layers: readonly Settings[]): Settings {
  return new Map(layers.flatMap((layer) => [...layer]));
}
