import { parseYaml } from "@/lib/documents/yaml";
import { printYaml } from "@/lib/documents/yaml-print";
import { isRecord } from "@/lib/model/base/json";
import { GUARD_EVENTS } from "../loading/skips";
import { type Frontmatter, readFrontmatter } from "../parsing/frontmatter";
import { withEntry } from "./frontmatter-edit";

/** Any other key, such as `tool`, may have been meant to narrow the hook. */
const KNOWN_KEYS = ["matcher", "hooks", "type", "command", "prompt", "url", "timeout"];

/** Gives each guard the lists and the type that it lacks. The text stays as it is wherever a guard could be lost. */
export function reshapeHooks(text: string, frontmatter: Frontmatter): string {
  const entry = frontmatter.entries.get("hooks");
  if (!entry || !isRecord(entry.value)) return text;
  // Of an event that is written twice, the value has only the last.
  const { fault } = parseYaml({ path: "", text: text.slice(entry.start, entry.end), syntax: "yaml", isPrivate: false });
  const events = Object.entries(entry.value);
  if (fault || !events.every(isPlainlyMeant)) return text;

  const mended = events.map(([event, value]) => [event, GUARD_EVENTS.includes(event) ? mendMatchers(value) : value]);
  const after = withEntry(text, frontmatter, "hooks", printYaml({ hooks: Object.fromEntries(mended) }));
  // An anchor within the hooks is not printed again, and another key may lead to it.
  const { error, repairedLine } = readFrontmatter(after);
  return error || (repairedLine !== null && frontmatter.repairedLine === null) ? text : after;
}

function isPlainlyMeant([event, value]: [string, unknown]): boolean {
  if (!GUARD_EVENTS.includes(event)) return /^[A-Z]/.test(event);
  const isKnown = (item: unknown): boolean =>
    typeof item === "string" || (isRecord(item) && Object.keys(item).every((key) => KNOWN_KEYS.includes(key)));
  return [value].flat().every(isKnown);
}

function mendMatchers(value: unknown): unknown[] {
  return [value].flat().map((item) => {
    if (!isRecord(item)) return { hooks: [mendHook(item)] };
    const { matcher, hooks, ...hook } = item;
    return hooks === undefined
      ? { matcher, hooks: [mendHook(hook)] }
      : { ...item, hooks: [hooks].flat().map(mendHook) };
  });
}

function mendHook(hook: unknown): unknown {
  if (typeof hook === "string") return { type: "command", command: hook };
  if (!isRecord(hook)) return hook;
  const kind = ["command", "prompt", "url"].find((key) => key in hook);
  return kind === undefined ? hook : { type: kind === "url" ? "http" : kind, ...hook };
}
