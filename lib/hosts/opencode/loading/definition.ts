import { childOf, lineOf, membersOf, type Node } from "@/lib/documents/tree";
import { hashText } from "@/lib/hosts/identity";
import type { Definition, Grant, Tool, Tools } from "@/lib/model/agents/agent";
import { memoize } from "@/lib/model/base/collections";
import type { LineSpan, Passage } from "@/lib/model/base/text";
import { applyReplacements, type Replacement } from "@/lib/model/changes/edit";
import type { TextFile } from "@/lib/model/scanning/disk";
import { keyOfAction, TOOLS } from "../catalog/catalog";
import { type Entry, isEditable } from "../layout/documents";
import { filesIncludedBy } from "../layout/included-files";
import type { Setup } from "../layout/setup";
import { ORCHESTRATOR_TOOLS } from "../slim/catalog";
import { faultsOf } from "./faults";
import { listFields } from "./fields";
import { resolveGrant } from "./permissions";
import { gatherPromptParts } from "./prompt";
import { formatListingLine, measureResidency, resolveDescription } from "./residency";
import type { Resolved } from "./resolved";
import { effectivePermissions, listedRegistrations, type Roster } from "./roster";
import { isOpenField, mayBeSecret, NOT_SHOWN } from "./settings";

export function buildDefinition(agent: Resolved, setup: Setup): Definition {
  const { roster, context, ids } = setup;
  const { home, settings } = agent;
  const failure = agent.status === "active" ? roster.failure : null;
  const listed = failure ? [] : listedRegistrations(agent, roster);
  const prompt = gatherPromptParts(agent, context);
  const description = settings.get("description");
  const included = [
    ...prompt.flatMap((part) => (part.kind === "text" && part.file !== home.file ? [part.file] : [])),
    ...(description ? filesIncludedBy(description, context) : []),
  ];
  const files = [home.file, ...agent.entries.map(({ document }) => document.file), ...included].filter(
    (file) => file !== null,
  );
  const grant = resolveGrant(effectivePermissions(agent, roster), roster.version);

  return {
    id: ids.get(agent) ?? "",
    host: "opencode",
    scope: home.place.scope,
    plugin: null,
    root: home.place.root.path,
    path: home.source.path,
    file: home.name,
    name: agent.name,
    aliases: agent.display ? [agent.display.name] : [],
    status: failure ? "not-loaded" : agent.status,
    statusReason: failure ?? agent.statusReason,
    shadowedBy: (agent.shadowedBy && ids.get(agent.shadowedBy)) ?? null,
    // Both versions load even a README as an agent.
    isNote: false,
    editable: isEditable(home),
    description: resolveDescription(agent, context),
    listingLine: formatListingLine(listed, setup),
    residency: measureResidency(agent, listed, setup),
    excerpt: cutExcerpt(agent),
    descriptionLines: locateDescription(agent),
    body: prompt.map(({ passage }) => passage),
    tools: describeTools(agent, grant, roster),
    grant,
    fields: listFields(agent, roster),
    origin: settings.get("origin")?.shown ?? null,
    sha256: hashDefinition(agent, included),
    mtimeMs: Math.max(0, ...files.map((file) => file.mtimeMs)),
    birthtimeMs: home.file?.birthtimeMs ?? 0,
  };
}

function cutExcerpt({ home, entries }: Resolved): Passage {
  if (home.markdown) return home.markdown.whole;
  const { path, text, isPrivate } = home.source;
  const member = entries.at(-1)?.slot?.member;
  if (!member || isPrivate) return { path, firstLine: 1, text: "", folded: false };

  const masks = secretsIn(member.node, "", false).map(
    ({ start, end }): Replacement => ({
      kind: "replace",
      path,
      start: start - member.start,
      end: end - member.start,
      text: JSON.stringify(NOT_SHOWN),
    }),
  );
  const masked = applyReplacements(text.slice(member.start, member.end), masks);
  return { path, firstLine: lineOf(member), text: indentBefore(text, member.start) + masked, folded: false };
}

function indentBefore(text: string, offset: number): string {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return text[start - 1] === "\n" ? text.slice(start, offset) : "";
}

function secretsIn(node: Node, name: string, isOpen: boolean): Node[] {
  if (node.kind === "scalar") return mayBeSecret(name, node, isOpen) ? [node] : [];
  const members = node.members.filter(({ key }) => name !== "" || !["tools", "permission"].includes(key));
  return [
    ...node.items.flatMap((item) => secretsIn(item, name, isOpen)),
    ...members.flatMap(({ key, node: inner }) => secretsIn(inner, `${name}.${key}`, isOpen || isOpenField(key))),
  ];
}

function locateDescription({ settings, home }: Resolved): LineSpan | null {
  const member = settings.get("description")?.member;
  if (member?.source !== home.source || home.source.isPrivate) return null;
  return { start: lineOf(member), end: lineOf({ source: member.source, start: member.end }) };
}

/** Its own spans and files only, so that an edit to a neighbour in the same config does not count as a change. */
function hashDefinition({ name, entries }: Resolved, included: readonly TextFile[]): string {
  const hashes = [...entries.map(hashOfEntry), ...included.map((file) => file.sha256)];
  const [only] = hashes;
  return only !== undefined && hashes.length === 1 ? only : hashText([name, ...hashes].join("\n"));
}

function hashOfEntry({ document, slot }: Entry): string {
  if (!slot) return document.file?.sha256 ?? "";
  return hashText(document.source.text.slice(slot.member.start, slot.member.end));
}

function describeTools(agent: Resolved, grant: Grant, roster: Roster): Tools {
  const isUnreadable = (entry: Entry): boolean => faultsOf(entry).some(({ member }) => member?.key === "tools");
  if (agent.entries.some(isUnreadable)) return { kind: "unparsable" };
  if (grant.kind === "all") return { kind: "unrestricted" };
  const items = grant.tools.map((name) => classifyTool(name, roster));
  return { kind: "listed", form: agent.home.markdown ? "yaml-list" : "json-list", items };
}

const mcpServersOf = memoize(({ documents }: Roster) =>
  documents.flatMap(({ kind, tree }) => {
    const mcp = kind === "config" ? childOf(tree, "mcp") : undefined;
    return membersOf(childOf(mcp, "servers") ?? mcp).map(({ key }) => key);
  }),
);

/** An MCP server's tools are called `server_tool`. */
function classifyTool(name: string, roster: Roster): Tool {
  if (TOOLS.includes(keyOfAction(name)) || ORCHESTRATOR_TOOLS.includes(name)) return { name, status: "builtin" };
  const server = mcpServersOf(roster).find((each) => name.startsWith(`${each}_`));
  return server === undefined ? { name, status: "unverified" } : { name, status: "mcp", server, serverInConfig: true };
}
