import { childOf } from "@/lib/documents/tree";
import {
  type FieldTypes,
  FLAG,
  findMissingFields,
  findWrongTypes,
  MAP,
  readText,
  TEXT,
  TEXT_LIST,
  TEXT_OR_LIST,
} from "@/lib/hosts/kit/fields";
import { describeTools, readMarkdown } from "@/lib/hosts/kit/markdown/read";
import type { Fault, FoundFile, Reading } from "@/lib/hosts/kit/reading";
import type { Grant, Tool, Tools } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { countWords } from "@/lib/model/base/text";
import { TOOL_GRANTS } from "../catalog/catalog";

const FIELD_TYPES: FieldTypes = {
  name: TEXT,
  description: TEXT,
  tools: TEXT_OR_LIST,
  model: TEXT_OR_LIST,
  "reasoning-effort": TEXT,
  skills: TEXT_LIST,
  "mcp-servers": MAP,
  "user-invocable": FLAG,
  "disable-model-invocation": FLAG,
  infer: FLAG,
  "deferred-tool-loading": FLAG,
  "strict-tools-list": FLAG,
  "include-custom-instructions": FLAG,
};

export interface CopilotAgent extends Reading {
  isForEditorOnly?: boolean;
  /** A project's settings name it as disabled, where that key is not read. */
  isDisabledInVain?: boolean;
}

/** What Copilot tells agents apart by: the path below the folder, without its ending. */
export function deriveId({ relative }: FoundFile): string {
  return relative.replace(/(\.agent)?\.md$/i, "");
}

export function readAgent(found: FoundFile): CopilotAgent {
  const read = readMarkdown(found);
  const { fields, description } = read;
  const { plugin } = found.home;
  const id = deriveId(found);
  const fileName = id.replaceAll("/", "--");
  const name = plugin ? `${plugin}:${fileName}` : read.name?.trim() || fileName;
  const isUnlisted =
    childOf(fields, "disable-model-invocation")?.data === true || childOf(fields, "infer")?.data === false;
  const tools = describeTools(read, classifyTool);
  return {
    ...read,
    name,
    clashKey: plugin ? `${plugin}:${id}` : id,
    listingLine: isUnlisted ? null : `- **${name}**: ${description}`,
    tools,
    grant: resolveGrant(tools),
    faults: findFaults(read),
    ignoredBecause: /(^|\/)\./.test(found.relative) ? "Copilot passes over names that start with a dot." : undefined,
  };
}

/** As VS Code is documented to read it: any file is an agent, and none shadows another. */
export function readEditorAgent(found: FoundFile): CopilotAgent {
  const agent = readAgent(found);
  const { name, description, fields } = agent;
  const hint = readText(fields, "argument-hint");
  const lines = [`<name>${name}</name>`, `<description>${description}</description>`];
  if (hint) lines.push(`<argumentHint>${hint}</argumentHint>`);
  return {
    ...agent,
    clashKey: found.file.path,
    listingLine: agent.listingLine && ["<agent>", ...lines, "</agent>"].join("\n"),
    residency: { words: countWords(description), isEstimate: true, note: "Only VS Code reads this folder." },
    faults: [],
    isForEditorOnly: true,
  };
}

function findFaults({ fields, faults, relative }: Reading): Fault[] {
  if (!relative.endsWith(".md")) return [{ message: "Its name does not end in .md, in lower case. Rename it." }];
  if (!fields) return faults;
  // What it makes of an optional key with no value is not known, so that is no ground to block.
  const members = fields.members.filter(({ key, node }) => node.data !== null || key === "description");
  const found = [...findMissingFields(fields, ["description"]), ...findWrongTypes({ ...fields, members }, FIELD_TYPES)];
  if (readText(fields, "target") !== "vscode") return found;
  const aside = "That is so in the CLI. VS Code, which this file targets, may load it as it is.";
  return found.map((fault) => ({ ...fault, message: `${fault.message} ${aside}`, severity: "warning" }));
}

function classifyTool(name: string): Tool {
  if (name === "*" || TOOL_GRANTS.has(name.toLowerCase())) return { name, status: "builtin" };
  const [, server] = /^([^/]+)\/./.exec(name) ?? [];
  // VS Code writes one tool of a set as `search/codebase`.
  if (server === undefined || TOOL_GRANTS.has(server)) return { name, status: "unverified" };
  return { name, status: "mcp", server, serverInConfig: null };
}

export function listGranted(name: string): readonly string[] {
  return TOOL_GRANTS.get(name.toLowerCase()) ?? (name.includes("/") ? [name] : []);
}

function resolveGrant(tools: Tools): Grant {
  if (tools.kind !== "listed" || tools.items.some(({ name }) => name === "*")) return { kind: "all", except: [] };
  return { kind: "only", tools: unique(tools.items.flatMap(({ name }) => listGranted(name))) };
}
