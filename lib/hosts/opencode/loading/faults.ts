import { z } from "zod";
import { type Member, membersOf, type Node, type Spot } from "@/lib/documents/tree";
import { memoize } from "@/lib/model/base/collections";
import { KEYS_WITHOUT_PATTERNS, THEME_COLORS, type Version } from "../catalog/catalog";
import { type Document, type Entry, locateEntry } from "../layout/documents";
import { holdsReference } from "../parsing/references";
import { EFFECTS } from "./permissions";

/** "fatal": the host does not start. "dropped": it goes on without this entry. "tolerated": the entry loads. */
export type Consequence = "fatal" | "dropped" | "tolerated";

/** A value that at least one version does not take as it was meant. */
export interface Fault {
  kind: "syntax" | "tools" | "color" | "model" | "permissions-map" | "permissions-list" | "value";
  at: Spot;
  member: Member | null;
  /** A clause, which quotes no value. */
  cause: string;
  on: Record<Version, Consequence>;
}

interface Shape {
  expected: string;
  /** A version without a schema does not know the field. */
  schemas: Partial<Record<Version, z.ZodType>>;
}

const TOP_LEVEL_KEYS = new Set(["agent", "agents", "mode", "default_agent", "tools", "permission", "permissions"]);

export function permissionMapSchema(): z.ZodType {
  const effect = z.enum(EFFECTS);
  const single = Object.fromEntries([...KEYS_WITHOUT_PATTERNS].map((key) => [key, effect.optional()]));
  return z.union([effect, z.object(single).catchall(z.union([effect, z.record(z.string(), effect)]))]);
}

export function colorSchema(): z.ZodType {
  return z.union([z.string().regex(/^#[\da-f]{6}$/i), z.enum(THEME_COLORS)]);
}

function buildShapes(): Map<string, Shape> {
  const both = (expected: string, schema: z.ZodType): Shape => ({ expected, schemas: { 1: schema, 2: schema } });
  const second = (expected: string, schema: z.ZodType): Shape => ({ expected, schemas: { 2: schema } });
  const text = both("text", z.string());
  const flag = both("true or false", z.boolean());
  const number = both("a number", z.number());
  const count = both("a whole number above 0", z.int().positive());
  const map = z.record(z.string(), z.unknown());
  const model = z.union([z.string().regex(/^[^/]+\/./), z.object({ providerID: z.string(), model: z.string() })]);
  const rule = z.object({ action: z.string(), resource: z.string(), effect: z.enum(EFFECTS) });

  return new Map<string, Shape>([
    ["description", text],
    ["prompt", text],
    ["system", second("text", z.string())],
    ["mode", both("primary, subagent or all", z.enum(["primary", "subagent", "all"]))],
    ["model", { expected: "written as provider/model", schemas: { 1: z.string(), 2: model } }],
    ["variant", text],
    ["disable", flag],
    ["disabled", second("true or false", z.boolean())],
    ["hidden", flag],
    ["steps", count],
    ["maxSteps", count],
    ["temperature", number],
    ["top_p", number],
    ["options", both("a map", map)],
    ["request", second("a map", map)],
    ["color", { expected: '"#RRGGBB" in quotes, or a theme colour', schemas: { 1: colorSchema(), 2: z.string() } }],
    ["tools", both("a map from each tool to true or false", z.record(z.string(), z.boolean()))],
    ["permission", both("allow, ask or deny, or a map that ends in those", permissionMapSchema())],
    ["permissions", second("a list of rules, each with action, resource and effect", z.array(rule))],
  ]);
}

let builtShapes: Map<string, Shape> | undefined;

function shapes(): Map<string, Shape> {
  builtShapes ??= buildShapes();
  return builtShapes;
}

/** The version whose field names hold in an entry. Version 1 converts the `agents` map of version 2. */
function syntaxVersion(entry: Entry, version: Version): Version {
  return entry.form === "agents" ? 2 : version;
}

export function isKnownField(key: string, entry: Entry, version: Version): boolean {
  return shapes().get(key)?.schemas[syntaxVersion(entry, version)] !== undefined;
}

export function fieldNames(): string[] {
  return [...shapes().keys()];
}

export const faultsOf = memoize((entry: Entry): Fault[] => {
  const { fault } = entry.document;
  if (fault) {
    const cause = `its frontmatter does not parse (${fault.cause})`;
    // Version 1 goes on with no fields. What it does past one of our limits is unknown.
    const first = fault.limit ? "dropped" : "tolerated";
    return [{ kind: "syntax", at: fault.at, member: null, cause, on: { 1: first, 2: "dropped" } }];
  }
  const onFirst = entry.form === "agents" ? "dropped" : "fatal";
  if (entry.node.kind !== "map") {
    const cause = `"${entry.key}" must be a map of fields`;
    return [{ kind: "value", at: locateEntry(entry), member: null, cause, on: { 1: onFirst, 2: "dropped" } }];
  }
  return membersOf(entry.node).flatMap((member) => faultsIn(member, syntaxVersion(entry, 1), onFirst));
});

/** Those among a config's own keys that bear on agents. */
export function findTopLevelFaults({ kind, tree }: Document): Fault[] {
  const members = kind === "config" ? membersOf(tree).filter(({ key }) => TOP_LEVEL_KEYS.has(key)) : [];
  return members.flatMap((member): Fault[] => {
    if (["tools", "permission", "permissions"].includes(member.key)) return faultsIn(member, 1, "fatal");
    const isName = member.key === "default_agent";
    if (isName ? typeof member.node.data === "string" : member.node.kind === "map") return [];
    const cause = `${member.key} must be ${isName ? "an agent's name" : "a map from names to agents"}`;
    const onFirst = member.key === "agents" ? "dropped" : "fatal";
    return [{ kind: "value", at: member, member, cause, on: { 1: onFirst, 2: "dropped" } }];
  });
}

function faultsIn(member: Member, firstSyntax: Version, onFirst: Consequence): Fault[] {
  const shape = shapes().get(member.key);
  if (!shape) return [];
  const isRefusedBy = (version: Version): boolean => {
    const issues = shape.schemas[version]?.safeParse(member.node.data).error?.issues;
    return issues !== undefined && !dependsOnReference(member.node);
  };
  const on: Fault["on"] = {
    1: isRefusedBy(firstSyntax) ? onFirst : "tolerated",
    2: isRefusedBy(2) ? "dropped" : "tolerated",
  };
  const fault = { at: member, member, cause: `${member.key} must be ${shape.expected}`, on };

  if (member.key === "permissions" && member.node.kind === "list") {
    const first = member.source.syntax === "json" ? "fatal" : "tolerated";
    const cause = "permissions is a list of version 2 rules";
    const unread: Fault = { ...fault, kind: "permissions-list", cause, on: { 1: first, 2: "tolerated" } };
    return on[2] === "tolerated" ? [unread] : [unread, { ...fault, kind: "value" }];
  }
  return on[1] === "tolerated" && on[2] === "tolerated" ? [] : [{ ...fault, kind: classifyFault(member) }];
}

function classifyFault({ key, node }: Member): Fault["kind"] {
  if (key === "tools" && node.kind !== "map") return "tools";
  if (key === "permissions") return "permissions-map";
  if (key === "model" && typeof node.data === "string") return "model";
  return key === "color" ? "color" : "value";
}

/** The host may run with other variables than this scan, so such a value is given the benefit of the doubt. */
function dependsOnReference(node: Node): boolean {
  if (node.source.syntax !== "json") return false;
  return holdsReference(node.written) || node.members.some((member) => dependsOnReference(member.node));
}
