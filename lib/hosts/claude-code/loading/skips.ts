import { isRecord } from "@/lib/model/base/json";
import { clip, positionAt } from "@/lib/model/base/text";
import { MAX_NAME_LENGTH } from "../catalog/catalog";
import { type Entry, FENCE, type Frontmatter } from "../parsing/frontmatter";

export type SkipCause =
  | "utf-16"
  | "no-frontmatter"
  | "text-before-frontmatter"
  | "unclosed-frontmatter"
  | "frontmatter-cut-short"
  | "invalid-yaml"
  | "over-limit"
  | "missing-name"
  | "invalid-name"
  | "missing-description"
  | "invalid-description"
  | "malformed-hooks";

/** Why the host passes over a file. */
export interface Skip {
  cause: SkipCause;
  line: number;
  /** The cause and the cure. */
  message: string;
}

/** Events whose hooks can refuse an action. The host would rather drop the agent than run it without them. */
export const GUARD_EVENTS = ["PreToolUse", "PermissionRequest"];

export const UTF_16: Skip = {
  cause: "utf-16",
  line: 1,
  message: "The file is UTF-16, which Claude Code cannot read. Save it as UTF-8.",
};

/** What keeps the host from reading any key at all. */
export function findSyntaxSkip(text: string, { span, error, intendedEnd }: Frontmatter): Skip | null {
  if (!span) return explainMissingFence(text);
  if (!error) return null;
  if (error.isLimit) {
    return {
      cause: "over-limit",
      line: error.line,
      message: `The frontmatter is over the limit of ${error.message}. Flatten it.`,
    };
  }
  if (intendedEnd !== null) return cutSkip(text, span.end);
  return { cause: "invalid-yaml", line: error.line, message: yamlAdvice(text, span, error) };
}

/** What the host rejects in frontmatter that it could read. Plugins are spared these checks. */
export function findContentSkip(text: string, frontmatter: Frontmatter): Skip | null {
  const { entries, span, intendedEnd } = frontmatter;
  const skip = findNameSkip(entries) ?? findDescriptionSkip(entries) ?? findHooksSkip(entries.get("hooks"));
  return skip?.cause.startsWith("missing") && span && intendedEnd !== null ? cutSkip(text, span.end) : skip;
}

/** Where frontmatter starts that has something in front of it, or -1. */
export function misplacedFenceIn(text: string): number {
  const offset = text.search(/---[ \t]*\n(?=[A-Za-z_-]+:)/);
  if (offset <= 0) return -1;
  const end = text.indexOf(`\n${FENCE}`, offset);
  const isExample = /^(```|~~~)/m.test(text.slice(0, offset)) && !/^```\w*\n$/.test(text.slice(0, offset));
  return end !== -1 && !isExample && /^(name|description):/im.test(text.slice(offset, end)) ? offset : -1;
}

function explainMissingFence(text: string): Skip {
  if (/^---[ \t]*\n/.test(text)) {
    return {
      cause: "unclosed-frontmatter",
      line: 1,
      message: "The frontmatter is never closed. Add a line of --- after its last key.",
    };
  }
  if (text.startsWith(`${FENCE}\r`)) {
    const message =
      "Its lines end in a bare carriage return, so it reads as one line. Save it with LF or CRLF line ends.";
    return { cause: "no-frontmatter", line: 1, message };
  }
  const fence = misplacedFenceIn(text);
  if (fence !== -1) {
    const intruder = text.slice(0, fence).trim() === "" ? "Blank space" : "Text";
    const message = `${intruder} stands before the frontmatter, so it is not seen. Make --- the very first line.`;
    return { cause: "text-before-frontmatter", line: 1, message };
  }
  if (text.includes("\0"))
    return {
      cause: "no-frontmatter",
      line: 1,
      message: "The file holds NUL characters, so it is not plain text. Save it as UTF-8.",
    };
  const state = text.trim() === "" ? "is empty" : "has no frontmatter";
  const message = `The file ${state}. Start it with a name and a description between two lines of ---.`;
  return { cause: "no-frontmatter", line: 1, message };
}

function cutSkip(text: string, offset: number): Skip {
  const message = "The --- on this line ends the frontmatter before it is complete. Write it another way.";
  return { cause: "frontmatter-cut-short", line: positionAt(text, offset).line, message };
}

function yamlAdvice(
  text: string,
  span: { start: number; end: number },
  error: { line: number; message: string },
): string {
  const source = text.slice(span.start, span.end);
  const line = text.split("\n", error.line).at(-1) ?? "";
  const invalid = (cause: string, cure: string): string => `The frontmatter is not valid YAML: ${cause}. ${cure}.`;
  if (/^[ \t]*<example>/m.test(source) && !/^description:[ \t]+[|>]/m.test(source))
    return invalid("the description's examples run over several lines", "Indent them under `description: |-`");
  if (/^[\w-]+:[\u00a0\u3000]/m.test(source))
    return invalid("a no-break or full-width space follows a key's colon", "Type a plain space");
  if (/^[\w-]+:[^\s/]/.test(line)) return invalid("no space follows the key's colon", "Add one");
  if (/^[\w-]+:[ \t]+["']/.test(line))
    return invalid("a quoted value has a stray quote or backslash, or is not closed", "Escape it, or use a `|-` block");
  if (/^[\w-]+:[ \t].*:$/.test(line)) return invalid("a value ends in a colon", "Put the value in quotes");
  return invalid(clip(error.message, 100), "Quote the value, or indent it under `|-` if it has several lines");
}

function findNameSkip(entries: Frontmatter["entries"]): Skip | null {
  const entry = entries.get("name");
  if (!entry || isEmpty(entry)) return missing("name", entries);
  const fault = findNameFault(entry.value);
  return fault === null
    ? null
    : { cause: "invalid-name", line: entry.line, message: `The name ${fault}. Use letters, digits and inner hyphens.` };
}

function findNameFault(name: unknown): string | null {
  if (typeof name !== "string") return `is read as ${describeKind(name)}, not as text`;
  if (name.includes(":")) return "holds a colon, which only plugin agents may";
  if (name.startsWith("-")) return "starts with a hyphen";
  return name.length > MAX_NAME_LENGTH ? `is longer than ${MAX_NAME_LENGTH} characters` : null;
}

function findDescriptionSkip(entries: Frontmatter["entries"]): Skip | null {
  const entry = entries.get("description");
  if (!entry || isEmpty(entry)) return missing("description", entries);
  if (typeof entry.value === "string") return null;
  const message = `The description is read as ${describeKind(entry.value)}, not as text. Put it in quotes.`;
  return { cause: "invalid-description", line: entry.line, message };
}

function isEmpty({ value }: Entry): boolean {
  return value === null || value === "";
}

/** The key that an author wrote in place of `name` or `description`. */
export function standInFor(key: "name" | "description", entries: Frontmatter["entries"]): Entry | undefined {
  const spellings = key === "name" ? ["name"] : ["description", "whentouse"];
  return [...entries.values()].find(
    (entry) => entry.key !== key && spellings.includes(entry.key.toLowerCase().replace(/[-_]/g, "")),
  );
}

const OPENCODE_MODES: readonly unknown[] = ["subagent", "primary", "all"];

function missing(key: "name" | "description", entries: Frontmatter["entries"]): Skip {
  const standIn = standInFor(key, entries);
  const message = standIn
    ? `There is no ${key}: Claude Code does not take "${standIn.key}" for it. Rename the key to "${key}".`
    : `The ${key} is ${entries.has(key) ? "empty" : "missing"}, and every agent needs one. Add it.`;
  const isOpenCodes = key === "name" && OPENCODE_MODES.includes(entries.get("mode")?.value);
  const hint = isOpenCodes ? " If this is an OpenCode agent, it is read as one only in .opencode/agents." : "";
  return { cause: `missing-${key}`, line: (standIn ?? entries.get(key))?.line ?? 1, message: message + hint };
}

function findHooksSkip(entry: Entry | undefined): Skip | null {
  if (!entry || isEmpty(entry)) return null;
  const { value: hooks, line } = entry;
  if (typeof hooks === "string") {
    return {
      cause: "malformed-hooks",
      line,
      message: "hooks is text. Make it a map from events to lists of matchers.",
    };
  }
  const event = isRecord(hooks) && GUARD_EVENTS.find((name) => name in hooks && !isMatcherList(hooks[name]));
  if (!event) return null;
  const message = `hooks.${event} is malformed. Make it a list whose items each have a "hooks" list, with a "type" on every hook.`;
  return { cause: "malformed-hooks", line, message };
}

export function isMatcherList(value: unknown): boolean {
  const isHook = (hook: unknown): boolean => isRecord(hook) && typeof hook.type === "string";
  return (
    Array.isArray(value) &&
    value.every((item) => isRecord(item) && Array.isArray(item.hooks) && item.hooks.every(isHook))
  );
}

export function describeKind(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "string") return "text";
  return isRecord(value) ? "a map" : `a ${typeof value}`;
}
