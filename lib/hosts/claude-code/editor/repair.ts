import { clip } from "@/lib/model/base/text";
import { FIELDS } from "../catalog/catalog";
import { findContentSkip, findSyntaxSkip, misplacedFenceIn, type SkipCause, standInFor } from "../loading/skips";
import { extractBody, FENCE, type Frontmatter, readFrontmatter } from "../parsing/frontmatter";
import { slugify, textEntry, withEntry, withKeyRenamed } from "./frontmatter-edit";
import { keepsEverySetting } from "./repair-doubts";
import { reshapeHooks } from "./repair-hooks";
import { mendYaml } from "./repair-yaml";

/** One fault can hide the next, but no file needs more steps than there are causes. */
const MAX_STEPS = 10;
/** Beyond this it is no frontmatter that a person wrote, and mending it would take seconds. */
const MAX_LENGTH = 100_000;
const DRAFT_LENGTH = 200;
const LOOKS_LIKE_YAML = /^([\w-]+:|[ \t]+\S|- )/;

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

/** The text with every cause of not loading mended, or null if one has no certain repair. */
export function repairAgent(text: string, stem: string, inPlugin: boolean): string | null {
  let current = text;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const frontmatter = readFrontmatter(current);
    const skip = findSyntaxSkip(current, frontmatter) ?? (inPlugin ? null : findContentSkip(current, frontmatter));
    const cause = skip?.cause ?? (frontmatter.intendedEnd === null ? null : "frontmatter-cut-short");
    if (cause === null) return current === text || keepsEverySetting(text, current) ? current : null;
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
  const mended = mendYaml(text.slice(span.start, end));
  if (!mended) return text;
  const { yaml, rest } = mended;
  const forgotten = rest === "" ? "" : `${FENCE}\n${rest}\n`;
  return text.slice(0, span.start) + yaml + forgotten + text.slice(end);
}

function moveFrontmatterUp(text: string): string {
  const start = misplacedFenceIn(text);
  const [before, rest] = [text.slice(0, start).trim(), text.slice(start)];
  if (before === "") return rest;
  // Its author has switched it off.
  if (before.lastIndexOf("<!--") > before.lastIndexOf("-->")) return text;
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
  if (draft === null || /^(\+\+\+|name *[:=])/im.test(text)) return text;
  return withEntry(text, frontmatter, "name", `name: ${slugify(stem)}\n${textEntry("description", draft, false)}`);
}

function closeFrontmatter(text: string): string {
  const start = text.indexOf("\n") + 1;
  const lines = text.slice(start).split("\n");
  const prose = lines.findIndex((line) => !LOOKS_LIKE_YAML.test(line));
  const end = prose === -1 ? lines.length : prose;
  // After a blank line or a comment, a list or a map may well go on.
  const next = lines.slice(end).find((line) => !/^(#|\s*$)/.test(line));
  if (next !== undefined && LOOKS_LIKE_YAML.test(next)) return text;
  return text.slice(0, start) + [...lines.slice(0, end), FENCE, ...lines.slice(end)].join("\n");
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
