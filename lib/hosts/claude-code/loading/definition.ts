import path from "node:path";
import { agentId } from "@/lib/hosts/identity";
import { isNamedAsNote, speaksToAnAgent } from "@/lib/hosts/notes";
import type { Definition, Field, Tools } from "@/lib/model/agents/agent";
import { memoize } from "@/lib/model/base/collections";
import { clip, type Passage } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import { listInlineServers } from "../layout/mcp";
import type { Source, SourceFile } from "../layout/sources";
import { type Entry, extractBody } from "../parsing/frontmatter";
import { type KnownTools, resolveGrant, writtenTools } from "../parsing/tools";
import { dropMemoryTools, type LoadedAgent, loadAgent, loadPluginAgent, type PluginPlace } from "./loader";

const FIELD_LENGTH = 200;

/** A file and all that the host made of it. */
export interface AgentFile {
  file: TextFile;
  entry: SourceFile;
  source: Source;
  loaded: LoadedAgent;
  known: KnownTools;
  /** Holds no attempt at an agent. In a plugin it loads all the same. */
  isNote: boolean;
  definition: Definition;
}

interface Reading {
  loaded: LoadedAgent;
  excerpt: Passage;
  body: Passage;
  fields: Field[];
}

/** By the file's place in a plugin, which a change to the manifest can move. */
const readingsOf = memoize((_file: TextFile) => new Map<string, Reading>());

export function loadAgentFile(
  file: TextFile,
  entry: SourceFile,
  source: Source,
  tools: KnownTools,
  hasAutoMemory = true,
): AgentFile {
  const { loaded: read, excerpt, body, fields } = readAgent(file, findPluginPlace(entry, source));
  const loaded = hasAutoMemory ? read : dropMemoryTools(read);
  const { entries } = loaded.frontmatter;
  const inline = new Set(listInlineServers(loaded.frontmatter));
  const known = { names: tools.names, hasServer: (server: string) => inline.has(server) || tools.hasServer(server) };
  const isNote = looksLikeNote(file.text, entry.file, loaded, source.isLoose);
  const description = entries.get("description") ?? (source.plugin ? entries.get("when-to-use") : undefined);
  const origin = entries.get("origin");
  const { status, statusReason, listingLine } = decideStatus(loaded, entry, source, isNote);

  const definition: Definition = {
    id: agentId("claude-code", source.plugin?.key ?? source.folder, entry.file),
    host: "claude-code",
    scope: source.scope,
    plugin: source.plugin?.name ?? null,
    root: source.root.path,
    path: file.path,
    file: entry.file,
    name: loaded.name,
    aliases: [],
    status,
    statusReason,
    listingLine,
    shadowedBy: null,
    isNote: isNote && loaded.skip !== null,
    editable: source.editable,
    description: loaded.description,
    excerpt,
    descriptionLines: description ? { start: description.line, end: description.endLine } : null,
    body: [body],
    tools: describeTools(file.text, loaded, known),
    grant: loaded.skip ? { kind: "only", tools: [] } : resolveGrant(loaded.tools, known),
    fields,
    origin: origin?.value ? shownValue(origin) : null,
    sha256: file.sha256,
    mtimeMs: file.mtimeMs,
    birthtimeMs: file.birthtimeMs,
  };
  return { file, entry, source, loaded, known, isNote, definition };
}

export function stemOf(file: string): string {
  return path.basename(file, ".md");
}

function findPluginPlace({ file, via }: SourceFile, { plugin }: Source): PluginPlace | null {
  if (!plugin) return null;
  return { plugin: plugin.name, subfolders: via === "list" ? [] : file.split("/").slice(0, -1), stem: stemOf(file) };
}

function readAgent(file: TextFile, place: PluginPlace | null): Reading {
  const key = JSON.stringify(place);
  const known = readingsOf(file).get(key);
  if (known) return known;
  const loaded = place ? loadPluginAgent(file.text, place, file.encoding) : loadAgent(file.text, file.encoding);
  const reading = {
    loaded,
    excerpt: { path: file.path, firstLine: 1, text: file.text, folded: false },
    body: { path: file.path, ...extractBody(file.text, loaded.frontmatter), folded: false },
    fields: [...loaded.frontmatter.entries.values()].map((each) => buildField(each, file.path)),
  };
  readingsOf(file).set(key, reading);
  return reading;
}

function decideStatus(
  { skip, listingLine }: LoadedAgent,
  { via }: SourceFile,
  { plugin }: Source,
  isNote: boolean,
): Pick<Definition, "status" | "statusReason" | "listingLine"> {
  if (plugin?.off) return { status: plugin.off.status, statusReason: plugin.off.reason, listingLine: null };
  if (via === "unlisted") {
    const statusReason = "The agents list in plugin.json replaces the agents folder, and leaves this file out.";
    return { status: "disabled", statusReason, listingLine: null };
  }
  if (!skip) return { status: "active", statusReason: null, listingLine };
  const statusReason = isNote ? "It is a note, with no agent's frontmatter." : `Line ${skip.line}: ${skip.message}`;
  return { status: "not-loaded", statusReason, listingLine: null };
}

function looksLikeNote(text: string, file: string, loaded: LoadedAgent, isLoose: boolean): boolean {
  const cause = (loaded.skip ?? loaded.unread)?.cause;
  if (cause !== "missing-name" && cause !== "no-frontmatter") return false;
  const hasNotesName = isNamedAsNote(stemOf(file));
  if (cause === "missing-name") {
    const hasAgentKey = [...loaded.frontmatter.entries.keys()].some((key) =>
      /^(name|description|tools|model)$/i.test(key),
    );
    return !hasAgentKey && (hasNotesName || isLoose);
  }
  return hasNotesName || ((isLoose || file.includes("/")) && !speaksToAnAgent(text));
}

function describeTools(text: string, { frontmatter, skip, unread }: LoadedAgent, known: KnownTools): Tools {
  const entry = frontmatter.entries.get("tools");
  const lostEnd = frontmatter.intendedEnd ?? frontmatter.span?.end;
  const mayBeLost = skip !== null || unread !== null || frontmatter.intendedEnd !== null;
  if (!entry && mayBeLost && /^[ \t]*tools:/m.test(text.slice(0, lostEnd))) return { kind: "unparsable" };
  return writtenTools(entry, known);
}

function buildField(entry: Entry, file: string): Field {
  return { name: entry.key, value: shownValue(entry), path: file, line: entry.line };
}

function shownValue({ value, raw }: Entry): string {
  return clip((typeof value === "string" ? value : raw).slice(0, 2 * FIELD_LENGTH), FIELD_LENGTH);
}
