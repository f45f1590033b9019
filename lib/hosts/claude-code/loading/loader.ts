import type { Encoding } from "@/lib/model/scanning/disk";
import { type Frontmatter, readFrontmatter, stringAt } from "../parsing/frontmatter";
import { readToolLists, type ToolLists, toolsLabel } from "../parsing/tools";
import { findContentSkip, findSyntaxSkip, type Skip, UTF_16 } from "./skips";

/** What Claude Code makes of one file's text. */
export interface LoadedAgent {
  frontmatter: Frontmatter;
  /** Null if the host loads it. */
  skip: Skip | null;
  /** For a plugin agent, which always loads: why none of its frontmatter was read. */
  unread: Skip | null;
  /** For a skipped file, the name that its author meant, where that can be told. */
  name: string | null;
  description: string;
  tools: ToolLists;
  listingLine: string | null;
}

/** Where a file stands in a plugin, which decides its name. */
export interface PluginPlace {
  plugin: string;
  subfolders: string[];
  stem: string;
}

/** Loads a user, project or managed agent. `text` has no byte-order mark and `\n` for line ends. */
export function loadAgent(text: string, encoding: Encoding = "utf-8"): LoadedAgent {
  const frontmatter = readFrontmatter(text);
  const skip = findUnreadSkip(text, frontmatter, encoding) ?? findContentSkip(text, frontmatter);
  const name = stringAt(frontmatter, "name") ?? (frontmatter.error ? intendedName(text) : null);
  const description = stringAt(frontmatter, "description")?.replaceAll("\\n", "\n") ?? "";
  const tools = readToolLists(frontmatter);
  const listingLine = skip ? null : formatListingLine(name ?? "", description, tools);
  return { frontmatter, skip, unread: null, name, description, tools, listingLine };
}

/** In a plugin every file loads, with defaults for whatever cannot be read. */
export function loadPluginAgent(text: string, place: PluginPlace, encoding: Encoding = "utf-8"): LoadedAgent {
  const written = readFrontmatter(text);
  const unread = findUnreadSkip(text, written, encoding);
  const frontmatter = unread ? { ...written, entries: new Map() } : written;
  const name = [place.plugin, ...place.subfolders, stringAt(frontmatter, "name") ?? place.stem].join(":");
  const description =
    stringAt(frontmatter, "description") ?? stringAt(frontmatter, "when-to-use") ?? `Agent from ${place.plugin} plugin`;
  const tools = readToolLists(frontmatter);
  const skip = unread?.cause === "over-limit" ? unread : null;
  const listingLine = skip ? null : formatListingLine(name, description, tools);
  return { frontmatter, skip, unread, name, description, tools, listingLine };
}

/** With auto memory switched off, `memory` adds no tools. */
export function dropMemoryTools(loaded: LoadedAgent): LoadedAgent {
  const tools = readToolLists(loaded.frontmatter, false);
  const listingLine = loaded.skip ? null : formatListingLine(loaded.name ?? "", loaded.description, tools);
  return { ...loaded, tools, listingLine };
}

function findUnreadSkip(text: string, frontmatter: Frontmatter, encoding: Encoding): Skip | null {
  return encoding.startsWith("utf-16") ? UTF_16 : findSyntaxSkip(text, frontmatter);
}

function formatListingLine(name: string, description: string, tools: ToolLists): string {
  return `- ${name}: ${description} (Tools: ${toolsLabel(tools)})`;
}

function intendedName(text: string): string | null {
  return /^name:[ \t]+["']?([\w.-]+)["']?$/m.exec(text)?.[1] ?? null;
}
