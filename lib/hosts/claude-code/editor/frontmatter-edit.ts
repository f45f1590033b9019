import { childOf } from "@/lib/documents/tree";
import { listYamlComments } from "@/lib/documents/yaml-comments";
import { type Entry, FENCE, type Frontmatter, readYaml } from "../parsing/frontmatter";

/** What the host's second attempt would quote, or would take for the closing fence. */
const UNSAFE_UNQUOTED = /[{}[\]*&#!|>%@`\n]|: |---/;
const UNPRINTABLE = /[^\P{C}\n]|[\u2028\u2029]/u;

/**
 * A `key: value` entry from which the host reads exactly `value`. The host's second attempt at broken YAML destroys a
 * block scalar, so `allowBlock` must be false where another line needs that attempt.
 */
export function textEntry(key: string, value: string, allowBlock: boolean): string {
  const isPrintable = !UNPRINTABLE.test(value);
  const plain = `${key}: ${value}`;
  if (isPrintable && !UNSAFE_UNQUOTED.test(value) && readsAs(plain, key, value)) return plain;

  const block = `${key}: |-\n${value.replace(/^(?=.)/gm, "  ")}`;
  const suitsBlock = allowBlock && isPrintable && value.includes("\n") && !value.includes(FENCE);
  return suitsBlock && readsAs(block, key, value) ? block : `${key}: ${doubleQuoted(value)}`;
}

function readsAs(source: string, key: string, value: string): boolean {
  return childOf(readYaml(`${source}\n`).tree, key)?.data === value;
}

function doubleQuoted(value: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value)
    .replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped)
    .replace(/--(?=-)/g, "-\\x2d");
}

/** `text` with `lines` in place of the key's entry. A new name goes first, and any other new key last. */
export function withEntry(text: string, { entries, span }: Frontmatter, key: string, lines: string): string {
  const entry = entries.get(key);
  if (entry) return text.slice(0, entry.start) + inPlaceOf(text, entry, lines) + text.slice(entry.end);
  if (!span) return `${FENCE}\n${lines}\n${FENCE}\n\n${text}`;
  const at = key === "name" ? span.start : span.end;
  const indented = indentLike(text, entries.values().next().value, lines);
  return `${text.slice(0, at)}${text[at - 1] === "\n" ? "" : "\n"}${indented}\n${text.slice(at)}`;
}

/** `lines` with what belongs to the place of `entry`, and not to its value: indentation, an anchor and comments. */
export function inPlaceOf(text: string, entry: Entry, lines: string): string {
  const anchor = /^&\S+/.exec(entry.raw)?.[0];
  const anchored = anchor && !lines.includes(anchor) ? lines.replace(":", () => `: ${anchor}`) : lines;
  const comments = listYamlComments(text.slice(entry.start, entry.end), entry.value);
  return indentLike(text, entry, [...comments.filter((comment) => !lines.includes(comment)), anchored].join("\n"));
}

function indentLike(text: string, entry: Entry | undefined, lines: string): string {
  const indent = /^ */.exec(entry ? text.slice(entry.start, entry.end) : "")?.[0] ?? "";
  return lines.replace(/^(?=.)/gm, indent);
}

export function withKeyRenamed(text: string, entry: Entry, key: string): string {
  const at = text.indexOf(entry.key, entry.start);
  return at === -1 || at > entry.end ? text : text.slice(0, at) + key + text.slice(at + entry.key.length);
}

/** A kebab-case name that YAML reads as text. */
export function slugify(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const slug = words.join("-").slice(0, 64).replace(/-$/, "");
  return readsAs(`name: ${slug}`, "name", slug) ? slug : `agent-${slug}`.replace(/-$/, "");
}
