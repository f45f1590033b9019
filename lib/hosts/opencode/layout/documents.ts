import path from "node:path";
import {
  childOf,
  failed,
  type Member,
  mapNode,
  membersOf,
  type Node,
  type Source,
  type Spot,
  type SyntaxFault,
  spotAt,
} from "@/lib/documents/tree";
import type { TextFile, UnreadFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { ScanProblem, UnreadableDefinition } from "@/lib/model/scanning/scan";
import { parseJsonc } from "../parsing/jsonc";
import { type Markdown, parseMarkdown } from "../parsing/markdown";
import { INLINE_VARIABLE, type Layer, type Place } from "./layers";

const MODE_FOLDERS = ["mode", "modes"];
const MARKDOWN_FOLDERS = ["agent", "agents", ...MODE_FOLDERS];
const AGENT_MAPS = ["agent", "agents", "mode"] as const;
/** A config can hold many definitions, so it may be larger than one. */
const CONFIG_BYTES = 16 * 1024 * 1024;

/** One file as it is written, whichever version reads it. */
export interface Document {
  kind: "config" | "markdown" | "slim";
  source: Source;
  place: Place;
  /** Null for the inline config. */
  file: TextFile | null;
  /** How `Definition.file` names it. */
  name: string;
  markdown: Markdown | null;
  tree: Node | null;
  fault: SyntaxFault | null;
  entries: Entry[];
}

/** What one file says about one agent. */
export interface Entry {
  document: Document;
  /** Its key in a map, or its path below the agents folder. */
  key: string;
  /** A Markdown file, the name of the config's map that it stands in, or the plugin's. */
  form: "markdown" | (typeof AGENT_MAPS)[number] | "slim";
  /** From `mode`, which defines primary agents only. */
  isMode: boolean;
  node: Node;
  /** Null for a Markdown file. */
  slot: { map: Node; member: Member } | null;
}

/** Reads each file once, and keeps what it could not read. */
export interface Shelf {
  documentsOf(layer: Layer): Document[];
  readJson(file: string, kind: "config" | "slim", place: Place): Document | null;
  unreadable: UnreadableDefinition[];
  problems: ScanProblem[];
}

export function createShelf({ disk, environment }: ScanContext): Shelf {
  const known = new Map<string, Document[]>();
  const unreadable: UnreadableDefinition[] = [];
  const problems: ScanProblem[] = [];

  function jsonDocument(kind: Document["kind"], source: Source, place: Place, file: TextFile | null): Document {
    const parsed = file?.encoding.startsWith("utf-16")
      ? failed(source, 0, "it is saved as UTF-16, not UTF-8")
      : parseJsonc(source, environment);
    const name = path.basename(source.path);
    const document: Document = { kind, source, place, file, name, markdown: null, ...parsed, entries: [] };
    if (kind === "config")
      document.entries = AGENT_MAPS.flatMap((form) => entriesIn(childOf(parsed.tree, form), form, document));
    return document;
  }

  function readJson(filePath: string, kind: "config" | "slim", place: Place): Document | null {
    const file = disk.read(filePath, CONFIG_BYTES);
    if (file.ok)
      return jsonDocument(kind, { path: filePath, text: file.text, syntax: "json", isPrivate: false }, place, file);
    if (file.reason !== "missing")
      problems.push({ path: filePath, line: null, message: file.message, unknownScope: place.scope });
    return null;
  }

  function readFolder(place: Place, name: string): Document[] {
    const folder = path.join(place.folder, name);
    const isMode = MODE_FOLDERS.includes(name);
    const walk = disk.walk(folder, (each) => each.endsWith(".md"));
    problems.push(...walk.problems);
    return walk.files.flatMap((relative) => {
      if (isMode && relative.includes("/")) return [];
      const file = disk.read(path.join(folder, relative));
      if (file.ok) return [markdownDocument(file, relative, place, isMode)];
      unreadable.push(toUnreadable(file, relative));
      return [];
    });
  }

  function read({ kind, path: layerPath, place }: Layer): Document[] {
    if (kind === "markdown") {
      if (disk.kindOf(layerPath) !== "folder") return [];
      // `agent` may be a link to `agents`, and one file must not pass for its own duplicate.
      const folders = new Map(MARKDOWN_FOLDERS.map((name) => [disk.realPath(path.join(layerPath, name)), name]));
      return [...folders.values()].flatMap((name) => readFolder(place, name));
    }
    if (kind === "inline") {
      const text = environment.variables[INLINE_VARIABLE];
      return text
        ? [jsonDocument("config", { path: layerPath, text, syntax: "json", isPrivate: true }, place, null)]
        : [];
    }
    const document = readJson(layerPath, "config", place);
    return document ? [document] : [];
  }

  function documentsOf(layer: Layer): Document[] {
    const documents = known.get(layer.path) ?? read(layer);
    known.set(layer.path, documents);
    return documents;
  }

  return { documentsOf, readJson, unreadable, problems };
}

export function entriesIn(map: Node | undefined, form: Entry["form"], document: Document): Entry[] {
  if (!map) return [];
  return membersOf(map).map((member) => ({
    document,
    key: member.key,
    form,
    isMode: form === "mode",
    node: member.node,
    slot: { map, member },
  }));
}

function markdownDocument(file: TextFile, name: string, place: Place, isMode: boolean): Document {
  const markdown = parseMarkdown(file);
  const { source, tree, fault } = markdown;
  const document: Document = { kind: "markdown", source, place, file, name, markdown, tree, fault, entries: [] };
  const node = tree ?? mapNode(spotAt(source, 0), []);
  document.entries = [{ document, key: name.slice(0, -".md".length), form: "markdown", isMode, node, slot: null }];
  return document;
}

function toUnreadable({ path: filePath, reason, message }: UnreadFile, file: string): UnreadableDefinition {
  return { file, path: filePath, reason: reason === "too-big" ? reason : "unreadable", message };
}

/** Its key, or the top of its file. */
export function locateEntry(entry: Entry): Spot {
  return entry.slot?.member ?? spotAt(entry.document.source, 0);
}

export function isEditable({ place, source }: Document): boolean {
  return place.scope !== "managed" && !source.isPrivate;
}
