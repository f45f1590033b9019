import type { Grant, Tool, Tools } from "@/lib/model/agents/agent";
import { memoize, unique } from "@/lib/model/base/collections";
import { MAIN_SESSION_TOOLS, MEMORY_TOOLS, TOOL_ALIASES, TOOLS, TOOLS_OFF_BY_DEFAULT } from "../catalog/catalog";
import { type Entry, type Frontmatter, stringAt } from "./frontmatter";

const MCP_PREFIX = "mcp__";

/** The two lists as the host holds them. */
export interface ToolLists {
  /** Null allows every tool. */
  allowed: readonly string[] | null;
  disallowed: readonly string[];
  inPlanMode: boolean;
}

export interface KnownTools {
  names: ReadonlySet<string>;
  /** Null when no config file parsed. */
  hasServer(server: string): boolean | null;
}

export function readToolLists(frontmatter: Frontmatter, hasAutoMemory = true): ToolLists {
  const written = listAt(frontmatter, "tools");
  const hasMemory = hasAutoMemory && ["user", "project", "local"].includes(stringAt(frontmatter, "memory") ?? "");
  return {
    allowed: written && hasMemory ? [...written, ...MEMORY_TOOLS.filter((tool) => !written.includes(tool))] : written,
    disallowed: listAt(frontmatter, "disallowedTools") ?? [],
    inPlanMode: stringAt(frontmatter, "permissionMode") === "plan",
  };
}

function listAt({ entries }: Frontmatter, key: string): readonly string[] | null {
  const entry = entries.get(key);
  const names = entry ? namesOf(entry) : null;
  return names?.includes("*") ? null : names;
}

export const namesOf = memoize((entry: Entry): readonly string[] => namesIn(entry.value));

/** The names in a string or a list of strings. Any other value holds none. */
export function namesIn(value: unknown): string[] {
  if (typeof value === "string") return splitNames(value);
  return Array.isArray(value) ? value.flatMap((item) => (typeof item === "string" ? splitNames(item) : [])) : [];
}

/** Commas and spaces part names, except inside parentheses. */
function splitNames(text: string): string[] {
  const names = text.match(/(?:\([^)]*\)?|[^(, ])+/g) ?? [];
  return names.map((name) => name.trim()).filter(Boolean);
}

/** What the listing says after "Tools:". */
export function toolsLabel({ allowed, disallowed }: ToolLists): string {
  if (!allowed?.length) return disallowed.length > 0 ? `All tools except ${disallowed.join(", ")}` : "All tools";
  const denied = new Set(disallowed);
  return allowed.filter((tool) => !denied.has(tool)).join(", ") || "None";
}

/** `Bash` for `Bash(git:*)`. */
export function baseNameOf(tool: string): string {
  const open = tool.indexOf("(");
  return open > 0 && tool.endsWith(")") ? tool.slice(0, open) : tool;
}

export function currentNameOf(tool: string): string {
  const base = baseNameOf(tool);
  return TOOL_ALIASES.get(base) ?? base;
}

export function mcpServerOf(tool: string): string | null {
  return tool.startsWith(MCP_PREFIX) ? (tool.slice(MCP_PREFIX.length).split("__")[0] ?? "") : null;
}

/** In an allowlist, a star works only as the whole of a server's tool name. */
export function isDeadMcpPattern(tool: string): boolean {
  const server = mcpServerOf(tool);
  return server !== null && tool.includes("*") && (server.includes("*") || tool !== `${MCP_PREFIX}${server}__*`);
}

export function isRecognised(tool: string, known: KnownTools): boolean {
  if (mcpServerOf(tool) !== null) return !isDeadMcpPattern(tool);
  return known.names.has(baseNameOf(tool)) || TOOLS.includes(currentNameOf(tool));
}

export function isWithheld(tool: string, { inPlanMode }: ToolLists): boolean {
  return MAIN_SESSION_TOOLS.includes(tool) && !(inPlanMode && tool === "ExitPlanMode");
}

export function resolveGrant(lists: ToolLists, known: KnownTools): Grant {
  const denied = new Set(lists.disallowed.map(currentNameOf));
  if (lists.allowed === null) return { kind: "all", except: [...denied] };
  const tools = lists.allowed.filter((tool) => isRecognised(tool, known)).map(currentNameOf);
  const arrives = (tool: string): boolean =>
    !isDenied(tool, denied) && !isWithheld(tool, lists) && !TOOLS_OFF_BY_DEFAULT.includes(tool);
  return { kind: "only", tools: unique(tools).filter(arrives) };
}

function isDenied(tool: string, denied: ReadonlySet<string>): boolean {
  if (denied.has(tool)) return true;
  const server = mcpServerOf(tool);
  return server !== null && ["*", server, `${server}__*`].some((rest) => denied.has(MCP_PREFIX + rest));
}

/** The `tools` key as written. */
export function writtenTools(entry: Entry | undefined, known: KnownTools): Tools {
  if (!entry) return { kind: "unrestricted" };
  const names = namesOf(entry);
  if (names.includes("*")) return { kind: "unrestricted" };
  const items: unknown[] = Array.isArray(entry.value) ? entry.value : [entry.value ?? ""];
  const isText = items.every((item) => typeof item === "string");
  if (!isText || names[0]?.startsWith("[")) return { kind: "unparsable" };
  return { kind: "listed", form: detectListForm(entry), items: names.map((name) => classifyTool(name, known)) };
}

export function detectListForm({ value, raw }: Entry): "bare-csv" | "json-list" | "yaml-list" {
  if (!Array.isArray(value)) return "bare-csv";
  return raw.startsWith("[") ? "json-list" : "yaml-list";
}

function classifyTool(name: string, known: KnownTools): Tool {
  const server = mcpServerOf(name);
  if (server !== null) return { name, status: "mcp", server, serverInConfig: known.hasServer(server) };
  return { name, status: known.names.has(baseNameOf(name)) ? "builtin" : "unverified" };
}
