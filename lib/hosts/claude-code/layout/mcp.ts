import path from "node:path";
import { z } from "zod";
import { unique } from "@/lib/model/base/collections";
import type { Problem } from "@/lib/model/base/errors";
import { isRecord } from "@/lib/model/base/json";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Registry } from "@/lib/model/scanning/scan";
import type { Frontmatter } from "../parsing/frontmatter";
import { type ConfigFolder, findManagedBase } from "./folders";
import { jsonReader, reportFault } from "./json-files";
import type { Plugin } from "./plugins";
import { readSettingsFiles } from "./settings";

const readMcpFile = jsonReader(z.looseObject({ mcpServers: z.unknown().optional(), projects: z.unknown().optional() }));

interface McpFile {
  path: string;
  plugin?: Plugin;
}

export interface McpConfig extends Pick<Registry, "mcpServers" | "mcpConfigFiles"> {
  problems: Problem[];
}

export function readMcpConfig(
  folders: readonly ConfigFolder[],
  plugins: readonly Plugin[],
  context: ScanContext,
): McpConfig {
  const config: McpConfig = { mcpServers: [], mcpConfigFiles: [], problems: [] };
  const files: McpFile[] = [
    ...unique(folders.flatMap((folder) => listConfigPaths(folder, context))).map((file) => ({ path: file })),
    ...plugins.flatMap((plugin) =>
      [path.join(plugin.folder, ".mcp.json"), plugin.manifestPath].map((file) => ({ path: file, plugin })),
    ),
  ];
  for (const file of files) {
    const read = readMcpFile(file.path, context.disk);
    if (read.status === "missing") continue;
    const servers = read.status === "ok" ? serversIn(read.value, file, context) : [];
    // Settings and manifests are named by their own readers, and count here only for the servers that they hold.
    const isDedicated = /(mcp|\.claude)\.json$/.test(file.path);
    if (isDedicated) config.problems.push(...reportFault(read, "Its MCP servers are unknown."));
    if (file.path === file.plugin?.manifestPath && servers.length === 0) continue;
    config.mcpConfigFiles.push({ path: file.path, status: read.status, serverCount: servers.length });
    config.mcpServers = config.mcpServers.concat(servers);
  }
  return { ...config, mcpServers: unique(config.mcpServers).sort() };
}

/** The servers that an agent defines for itself. A bare name in its list only refers to one. */
export function listInlineServers({ entries }: Frontmatter): string[] {
  const entry = entries.get("mcpServers");
  return entry ? [entry.value].flat().flatMap(keysOf) : [];
}

/** A server's name as it stands in a tool's. */
export function toolSafe(server: string): string {
  return server.replace(/[^\w-]/g, "_");
}

function listConfigPaths(folder: ConfigFolder, { disk, environment }: ScanContext): string[] {
  const settings = folder.holdsSettings ? readSettingsFiles(folder, disk).map((file) => file.path) : [];
  const parent = path.dirname(folder.path);
  if (folder.scope === "managed") return [path.join(findManagedBase(environment), "managed-mcp.json"), ...settings];
  if (folder.scope === "project") return [path.join(parent, ".mcp.json"), ...settings];
  // `.claude.json` lies beside the default user root, and inside one that has been moved.
  const beside = path.basename(folder.path) === ".claude" ? [path.join(parent, ".claude.json")] : [];
  return [...beside, path.join(folder.path, ".claude.json"), path.join(folder.path, ".mcp.json"), ...settings];
}

function serversIn(data: Record<string, unknown>, { path: file, plugin }: McpFile, context: ScanContext): string[] {
  if (!plugin) {
    const projects = isRecord(data.projects) ? Object.values(data.projects).filter(isRecord) : [];
    return unique([data, ...projects].flatMap((each) => keysOf(each.mcpServers)));
  }
  const declared = file === plugin.manifestPath ? [data.mcpServers].flat() : [data.mcpServers ?? data];
  const names = declared.flatMap((entry) => {
    if (typeof entry !== "string") return keysOf(entry);
    const linked = readMcpFile(path.resolve(plugin.folder, entry), context.disk);
    return linked.status === "ok" ? keysOf(linked.value.mcpServers ?? linked.value) : [];
  });
  return names.map((name) => `plugin:${plugin.name}:${name}`);
}

function keysOf(value: unknown): string[] {
  return isRecord(value) ? Object.keys(value) : [];
}
