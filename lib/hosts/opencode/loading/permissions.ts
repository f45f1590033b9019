import { childOf, type Member, membersOf, type Node, type Spot } from "@/lib/documents/tree";
import type { Grant } from "@/lib/model/agents/agent";
import { groupBy, memoize, unique } from "@/lib/model/base/collections";
import { actionIn, GUARDS, keyOfTool, TOOLS, type Version } from "../catalog/catalog";

export const EFFECTS = ["allow", "ask", "deny"] as const;
type Effect = (typeof EFFECTS)[number];

export interface Permission {
  /** As the version that reads it calls the tool. */
  action: string;
  resource: string;
  effect: Effect;
  /** Written as one outcome for its key, and not as a map of patterns. */
  isWhole: boolean;
  /** Null for a default. */
  origin: { at: Spot; shown: string } | null;
}

export function defaultPermission(version: Version, key: string, effect: Effect): Permission {
  return { action: actionIn(version, key), resource: "*", effect, isWhole: true, origin: null };
}

/** The rules of an agent's entry, or of a config's top level. */
export function permissionsIn(node: Node | null, version: Version): Permission[] {
  const fromTools = membersOf(childOf(node, "tools")).map((member): Permission[] => {
    const effect = member.node.data === false ? "deny" : "allow";
    const origin = { at: member, shown: `${member.key}: ${member.node.written}` };
    return [{ ...defaultPermission(version, keyOfTool(member.key), effect), origin }];
  });
  const fromList = version === 2 ? (childOf(node, "permissions")?.items ?? []).flatMap(fromRule) : [];
  return stack([...fromTools, fromMap(childOf(node, "permission"), version), fromList], version);
}

function fromMap(node: Node | undefined, version: Version): Permission[] {
  if (node?.kind === "scalar") return permission("*", "*", node, true, { at: node, shown: node.written });
  return membersOf(node).flatMap((member) => {
    const action = actionIn(version, member.key);
    const originOf = (at: Member, label: string): Permission["origin"] => ({
      at,
      shown: `${label}: ${at.node.written}`,
    });
    if (member.node.kind === "scalar") return permission(action, "*", member.node, true, originOf(member, member.key));
    return membersOf(member.node).flatMap((pattern) =>
      permission(action, pattern.key, pattern.node, false, originOf(pattern, `${member.key} "${pattern.key}"`)),
    );
  });
}

function fromRule(rule: Node): Permission[] {
  const [action, resource, effect] = ["action", "resource", "effect"].map((key) => childOf(rule, key));
  if (!action || !resource || !effect) return [];
  const origin = { at: rule, shown: `${action.written} "${resource.written}": ${effect.written}` };
  return permission(action.written, String(resource.data), effect, false, origin);
}

function permission(
  action: string,
  resource: string,
  outcome: Node,
  isWhole: boolean,
  origin: Permission["origin"],
): Permission[] {
  const effect = EFFECTS.find((each) => each === outcome.data);
  return effect ? [{ action, resource, effect, isWhole, origin }] : [];
}

/**
 * The rules of several layers, weakest first. Version 2 appends them. Version 1 merges maps,
 * so a key that is set again takes the new outcome but keeps its old place in the order.
 */
export function stack(layers: readonly Permission[][], version: Version): Permission[] {
  if (version === 2) return layers.flat();
  const byAction = new Map<string, Permission[]>();
  for (const layer of layers) {
    for (const [action, rules] of groupBy(layer, (rule) => rule.action)) {
      const both = [...(byAction.get(action) ?? []), ...rules];
      const merged = both.some((rule) => rule.isWhole) ? rules : both;
      byAction.set(action, [...new Map(merged.map((rule) => [rule.resource, rule])).values()]);
    }
  }
  return [...byAction.values()].flat();
}

/** `*` stands for any run of characters. */
export function matches(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return pattern === text;
  const [head = "", ...middle] = pattern.split("*");
  const tail = middle.pop() ?? "";
  if (!text.startsWith(head)) return false;
  let done = head.length;
  for (const part of middle) {
    const found = text.indexOf(part, done);
    if (found === -1) return false;
    done = found + part.length;
  }
  return text.length - tail.length >= done && text.endsWith(tail);
}

/** The last match wins. */
export function isDenied(rules: readonly Permission[], action: string, resource: string): boolean {
  return rules.findLast((rule) => matches(rule.action, action) && matches(rule.resource, resource))?.effect === "deny";
}

/**
 * Returns a look-up of the last rule for an action that passes `test`.
 * Rules that name their action exactly are indexed, since one map can hold thousands of them.
 */
export function lastRuleFinder(
  rules: readonly Permission[],
): (action: string, test: (rule: Permission) => boolean) => Permission | undefined {
  const byAction = groupBy(rules.entries(), ([, { action }]) => (action.includes("*") ? "*" : action));
  return (action, test) => {
    const [named, wild] = [action, "*"].map((key) =>
      byAction.get(key)?.findLast(([, rule]) => test(rule) && matches(rule.action, action)),
    );
    const [, last] = (named && (!wild || named[0] > wild[0]) ? named : wild) ?? [];
    return last;
  };
}

const finderOf = memoize(lastRuleFinder);

/** A tool is held unless it is denied outright, with no exception after that. */
export function holds(rules: readonly Permission[], action: string): boolean {
  const last = finderOf(rules)(action, (rule) => rule.resource === "*" || rule.effect !== "deny");
  return last?.effect !== "deny";
}

export function resolveGrant(rules: readonly Permission[], version: Version): Grant {
  const named = rules.map((rule) => rule.action).filter((action) => action !== "*" && !GUARDS.includes(action));
  const tools = unique([...TOOLS.map((key) => actionIn(version, key)), ...named]);
  if (holds(rules, "*")) return { kind: "all", except: tools.filter((tool) => !holds(rules, tool)) };
  return { kind: "only", tools: tools.filter((tool) => holds(rules, tool)) };
}
