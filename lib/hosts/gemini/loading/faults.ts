import { z } from "zod";
import { childOf, type Member, memberOf, membersOf, type Node } from "@/lib/documents/tree";
import { renameKey } from "@/lib/documents/tree-edit";
import {
  type FieldType,
  type FieldTypes,
  findMissingFields,
  findWrongTypes,
  MAP,
  TEXT,
  TEXT_LIST,
} from "@/lib/hosts/kit/fields";
import type { Fault } from "@/lib/hosts/kit/reading";
import type { Tool } from "@/lib/model/agents/agent";
import { quoted } from "@/lib/rules/define";
import { COUNTERPARTS, TOOLS } from "../catalog/catalog";

const COUNT: FieldType = { schema: z.int().positive(), called: "a whole number above 0" };
const COMMON: FieldTypes = {
  name: { schema: z.string().regex(/^[a-z0-9_-]+$/), called: "lower-case letters, digits, - and _ alone" },
  display_name: TEXT,
};
const LOCAL: FieldTypes = {
  ...COMMON,
  kind: { schema: z.literal("local"), called: "local or remote" },
  description: { schema: z.string().min(1), called: "text that is not empty" },
  tools: TEXT_LIST,
  mcp_servers: MAP,
  model: TEXT,
  temperature: { schema: z.number(), called: "a number" },
  max_turns: COUNT,
  timeout_mins: COUNT,
};
const REMOTE: FieldTypes = {
  ...COMMON,
  kind: { schema: z.literal("remote"), called: "remote" },
  description: TEXT,
  agent_card_url: TEXT,
  agent_card_json: TEXT,
  auth: MAP,
};
const CARD_KEYS = ["agent_card_url", "agent_card_json"];

export function isRemote(fields: Node | null): boolean {
  return childOf(fields, "kind")?.data === "remote" || CARD_KEYS.some((key) => childOf(fields, key));
}

/** `newerTools` are those that the config adds to the catalog. */
export function findFaults(fields: Node, isRemoteAgent: boolean, newerTools: readonly string[]): Fault[] {
  const types = isRemoteAgent ? REMOTE : LOCAL;
  const hasCard = CARD_KEYS.some((key) => childOf(fields, key));
  const required = isRemoteAgent ? ["name", ...(hasCard ? [] : ["agent_card_url"])] : ["name", "description"];
  const strangers = membersOf(fields).filter(({ key }) => !Object.hasOwn(types, key));
  const unknownTools = (childOf(fields, "tools")?.items ?? []).filter(
    ({ data }) => typeof data === "string" && classifyTool(data, newerTools).status === "unverified",
  );
  return [
    ...findMissingFields(fields, required),
    ...findWrongTypes(fields, types),
    ...strangers.map((member) => explainKey(member, fields, types)),
    ...unknownTools.map(explainTool),
  ];
}

export function classifyTool(name: string, newerTools: readonly string[]): Tool {
  if (TOOLS.has(name) || newerTools.includes(name) || name.startsWith("discovered_tool_"))
    return { name, status: "builtin" };
  const [, server] = /^mcp_([a-z\d.:-]+)_(?:\*|[\w.:-]+(?:_\*)?)$/i.exec(name) ?? [];
  return server ? { name, status: "mcp", server, serverInConfig: null } : { name, status: "unverified" };
}

function explainKey(member: Member, fields: Node, types: FieldTypes): Fault {
  const cause = `${quoted(member.key)} is not one of its fields, and one such key is enough.`;
  const meant = member.key.replace(/-|(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
  if (!Object.hasOwn(types, meant) || memberOf(fields, meant)) return { at: member, message: `${cause} Remove it.` };
  const fix = { label: `Rename ${member.key} to ${meant}`, edits: [renameKey(member, meant)] };
  return { at: member, message: `${cause} Write ${meant}.`, fix };
}

function explainTool(item: Node): Fault {
  const counterpart = COUNTERPARTS.get(item.written);
  const cure = counterpart ? `Write ${counterpart}.` : "Remove it, or write the name that Gemini CLI has for it.";
  return {
    at: item,
    message: `${quoted(item.written)} is not one of its tools, and one such entry is enough. ${cure}`,
  };
}
