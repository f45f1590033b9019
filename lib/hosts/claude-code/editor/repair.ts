import { printYaml } from "@/lib/documents/yaml-print";
import { isRecord } from "@/lib/model/base/json";
import { clip } from "@/lib/model/base/text";
import { FIELDS } from "../catalog/catalog";
import {
  findContentSkip,
  findSyntaxSkip,
  GUARD_EVENTS,
  misplacedFenceIn,
  type SkipCause,
  standInFor,
} from "../loading/skips";
import { extractBody, FENCE, type Frontmatter, readFrontmatter } from "../parsing/frontmatter";
import { slugify, textEntry, withEntry, withKeyRenamed } from "./frontmatter-edit";
import { mendYaml } from "./repair-yaml";

/** One fault can hide the next, but no file needs more steps than there are causes. */
const MAX_STEPS = 10;
/** Beyond this it is no frontmatter that a person wrote, and mending it would take seconds. */
const MAX_LENGTH = 100_000;
const DRAFT_LENGTH = 200;

type Step = (text: string, frontmatter: Frontmatter, stem: string) => string;

const STEPS: Partial<Record<SkipCause, Step>> = {
  "text-before-frontmatter": moveFrontmatterUp,
  "no-frontmatter": addFrontmatter,
  "unclosed-frontmatter": closeFrontmatter,
  "frontmatter-cut-short": rewriteFrontmatter,
  "invalid-yaml": rewriteFrontmatter,
  "missing-name": addName,
  "invalid-name": renameAgent,
  "missing-description": addDescription,
  "invalid-description": quoteDescription,
  "malformed-hooks": reshapeHooks,
};

/** The text with every cause of not loading mended, or null if one has no sensible repair. */
export function repairAgent(text: string, stem: string, inPlugin: boolean): string | null {
  let current = text;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const frontmatter = readFrontmatter(current);
    const skip = findSyntaxSkip(current, frontmatter) ?? (inPlugin ? null : findContentSkip(current, frontmatter));
    const cause = skip?.cause ?? (frontmatter.intendedEnd === null ? null : "frontmatter-cut-short");
    if (cause === null) return current;
    const next = STEPS[cause]?.(current, frontmatter, stem) ?? current;
    if (next === current) return null;
    current = next;
  }
  return null;
}

/** The frontmatter as valid YAML, up to the fence that its author meant. */
export function rewriteFrontmatter(text: string, { span, intendedEnd }: Frontmatter): string {
  if (!span) return text;
  const end = intendedEnd ?? span.end;
  if (end > MAX_LENGTH) return text;
  const { yaml, rest } = mendYaml(text.slice(span.start, end));
  if (losesField(yaml, rest)) return text;
  const forgotten = rest === "" ? "" : `${FENCE}\n${rest}\n`;
  return text.slice(0, span.start) + yaml + forgotten + text.slice(end);
}

/** Whether a fence between the two would make body text of a field. Without `tools`, an agent has every tool. */
function losesField(head: string, rest: string): boolean {
  const has = (lines: string, field: string): boolean => new RegExp(`^[ \\t]*${field}:`, "m").test(lines);
  return FIELDS.some((field) => has(rest, field) && !has(head, field));
}

function moveFrontmatterUp(text: string): string {
  const start = misplacedFenceIn(text);
  const [before, rest] = [text.slice(0, start).trim(), text.slice(start)];
  if (before === "") return rest;
  const fenceEnd = rest.indexOf("\n", rest.indexOf(`\n${FENCE}`) + 1);
  const [head, body] = fenceEnd === -1 ? [rest, "\n"] : [rest.slice(0, fenceEnd), rest.slice(fenceEnd)];
  // A file pasted from a chat often keeps the code fence around it.
  if (before.startsWith("```")) return head + body.replace(/^\n```(?=\n)|\n```(?=\n?$)/, "");
  return `${head}\n${before}${body}`;
}

function addFrontmatter(text: string, frontmatter: Frontmatter, stem: string): string {
  if (text.includes("\0")) return text;
  if (text.startsWith(`${FENCE}\r`)) return text.replaceAll("\r", "\n");
  if (/^(name|description):/.test(text.trimStart())) return `${FENCE}\n${text.trimStart()}`;
  const draft = draftDescription(text);
  if (draft === null || losesField("", text)) return text;
  return withEntry(text, frontmatter, "name", `name: ${slugify(stem)}\n${textEntry("description", draft, false)}`);
}

function closeFrontmatter(text: string): string {
  const start = text.indexOf("\n") + 1;
  const lines = text.slice(start).split("\n");
  const prose = lines.findIndex((line) => !/^([\w-]+:|[ \t]+\S|- )/.test(line));
  const end = prose === -1 ? lines.length : prose;
  const [head, rest] = [lines.slice(0, end), lines.slice(end)];
  return losesField(head.join("\n"), rest.join("\n"))
    ? text
    : text.slice(0, start) + [...head, FENCE, ...rest].join("\n");
}

function addName(text: string, frontmatter: Frontmatter, stem: string): string {
  const recased = withFieldsRecased(text, frontmatter);
  return recased === text ? withEntry(text, frontmatter, "name", `name: ${slugify(stem)}`) : recased;
}

/** Whoever wrote `Name:` probably wrote `Tools:` too, and without it the agent would load with every tool. */
function withFieldsRecased(text: string, { entries }: Frontmatter): string {
  return [...entries.values()].reduce((current, entry) => {
    const field = FIELDS.find((each) => each.toLowerCase() === entry.key.toLowerCase());
    return field && !entries.has(field) ? withKeyRenamed(current, entry, field) : current;
  }, text);
}

function renameAgent(text: string, frontmatter: Frontmatter): string {
  return withEntry(text, frontmatter, "name", `name: ${slugify(frontmatter.entries.get("name")?.raw ?? "")}`);
}

function addDescription(text: string, frontmatter: Frontmatter): string {
  const standIn = standInFor("description", frontmatter.entries);
  if (standIn && !frontmatter.entries.has("description")) return withKeyRenamed(text, standIn, "description");
  const draft =
    typeof standIn?.value === "string" ? standIn.value : draftDescription(extractBody(text, frontmatter).text);
  return draft === null ? text : withEntry(text, frontmatter, "description", textEntry("description", draft, false));
}

/** The body's first line of prose, as something for the author to improve on. */
function draftDescription(body: string): string | null {
  const line = /^\p{L}.*/mu.exec(body)?.[0];
  return line === undefined ? null : clip(line, DRAFT_LENGTH);
}

function quoteDescription(text: string, frontmatter: Frontmatter): string {
  const raw = frontmatter.entries.get("description")?.raw ?? "";
  const lines = raw.split("\n").map((line) => line.trim());
  return withEntry(
    text,
    frontmatter,
    "description",
    textEntry("description", lines.join("\n"), frontmatter.repairedLine === null),
  );
}

function reshapeHooks(text: string, frontmatter: Frontmatter): string {
  const entry = frontmatter.entries.get("hooks");
  if (!entry) return text;
  // Text names no event, so there is nothing to attach it to.
  if (!isRecord(entry.value))
    return text.slice(0, entry.start) + text.slice(entry.start, entry.end).replace(/^/gm, "# ") + text.slice(entry.end);
  const events = Object.entries(entry.value).map(([event, value]) => [
    event,
    GUARD_EVENTS.includes(event) ? mendMatchers(value) : value,
  ]);
  const after = withEntry(text, frontmatter, "hooks", printYaml({ hooks: Object.fromEntries(events) }));
  // An anchor within the hooks is not printed again, and another key may lead to it.
  const { error, repairedLine } = readFrontmatter(after);
  return error || (repairedLine !== null && frontmatter.repairedLine === null) ? text : after;
}

function mendMatchers(value: unknown): unknown[] {
  return [value ?? []].flat().map((item) => {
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
