import { findReadOnlyPromise } from "@/lib/analysis/read-only";
import { childOf, type Member, memberOf, membersOf, type Node, spotAt } from "@/lib/documents/tree";
import { renameKey, replaceMember, replaceSpot } from "@/lib/documents/tree-edit";
import type { Fix } from "@/lib/model/agents/finding";
import { groupBy, sumOf, unique } from "@/lib/model/base/collections";
import { defineRules, quoted } from "@/lib/rules/define";
import { actionIn, GUARDS, keyOfAction, keyOfTool, TOOLS, type Version } from "../catalog/catalog";
import type { Document, Entry } from "../layout/documents";
import type { Setup } from "../layout/setup";
import type { OpenCodeSubject } from "../loading/discover";
import { permissionMapSchema } from "../loading/faults";
import { holds, matches, type Permission, permissionsIn } from "../loading/permissions";
import { effectivePermissions, type Roster } from "../loading/roster";
import { agentExample, hasUnparsedLayer, makeFix, type Note, ON_VERSION_1, onDocument, onEntry } from "./checks";
import { noteAbsolutePaths, noteLostAllowances, noteLostRestrictions, onStacks } from "./dead-permissions";
import { notesOn } from "./fault-notes";

const RULE_LIST = 'permissions:\n  - action: edit\n    resource: "*"\n    effect: deny';
const DENY_EDIT = "permission:\n  edit: deny";

/** A map holds each key once, so it can say the same only if one action's rules stand together. */
function asMap(member: Member, map: Node): Fix | undefined {
  const rules = permissionsIn(map, 2).filter(({ origin }) => member.node.items.some((item) => item === origin?.at));
  const groups = groupBy(rules, ({ action }) => keyOfAction(action));
  const keepsOrder = [...groups.values()].flat().every((rule, index) => rule === rules[index]);
  const isDistinct =
    unique(rules.map(({ action, resource }) => `${action} ${resource}`)).length === member.node.items.length;
  const valueFor = (group: Permission[]): unknown =>
    group.length === 1 && group[0]?.resource === "*"
      ? group[0].effect
      : Object.fromEntries(group.map(({ resource, effect }) => [resource, effect]));
  const permission = Object.fromEntries([...groups].map(([key, group]) => [key, valueFor(group)]));

  const isLiteral = !member.source.text.slice(member.start, member.end).includes("{env:");
  // An object puts keys that are numbers first.
  const hasNumber = rules.some(({ resource }) => /^\d+$/.test(resource));
  const isSame =
    keepsOrder && !hasNumber && isDistinct && isLiteral && permissionMapSchema().safeParse(permission).success;
  if (!isSame || memberOf(map, "permission")) return undefined;
  return makeFix("Turn the list into a permission map", replaceMember(map, member, permission, "permission"));
}

function mapsWithRules(document: Document, roster: Roster): { map: Node; agent: Note["agent"] }[] {
  const top = document.kind === "config" && document.tree ? [{ map: document.tree, agent: undefined }] : [];
  return [...top, ...document.entries.map((entry) => ({ map: entry.node, agent: roster.owners.get(entry) }))];
}

/** Come to life, patterns in this order would have their last outcome alone. */
function endsWide({ node }: Member): boolean {
  return membersOf(node).findIndex(({ key }) => key === "*") > 0;
}

/** Whether it allows something of which another key speaks too, in any spelling, and might then overrule that. */
function mayOverrule(member: Member, map: Node): boolean {
  const readMeant = ({ key }: Member): string => keyOfTool(keyOfAction(key.toLowerCase()));
  const outcomes = [member.node, ...member.node.members.map(({ node }) => node)].map(({ data }) => data);
  const others = ["permission", "tools"].flatMap((field) => membersOf(childOf(map, field)));
  return (
    (outcomes.includes("allow") || outcomes.includes(true)) &&
    others.some((other) => other !== member && readMeant(other) === readMeant(member))
  );
}

function misnamedKeys(map: Node, version: Version): Note[] {
  return ["permission", "tools"].flatMap((field) => {
    const rules = childOf(map, field);
    return membersOf(rules).flatMap((member) => {
      const lower = member.key.toLowerCase();
      const tool = version === 1 ? keyOfAction(lower) : lower;
      const meant = field === "permission" && version === 1 ? keyOfTool(tool) : tool;
      if (meant === member.key || !isKnown(keyOfTool(keyOfAction(meant)))) return [];
      const order = endsWide(member) ? ' Put "*" first too, or it cancels the patterns above it.' : "";
      const fix =
        endsWide(member) || mayOverrule(member, map) || memberOf(rules, meant)
          ? undefined
          : makeFix(`Rename ${member.key} to ${meant}`, renameKey(member, meant));
      return [{ at: member, message: misnamed(member.key, meant) + order, fix }];
    });
  });
}

function misnamedActions(map: Node): Note[] {
  return (childOf(map, "permissions")?.items ?? []).flatMap((rule) => {
    const action = childOf(rule, "action");
    const meant = actionIn(2, action?.written.toLowerCase() ?? "");
    if (!action || meant === action.written || !isKnown(keyOfAction(meant))) return [];
    const fix = makeFix(`Rename ${action.written} to ${meant}`, replaceSpot(action, JSON.stringify(meant)));
    return [{ at: action, message: misnamed(action.written, meant), fix }];
  });
}

function isKnown(key: string): boolean {
  return TOOLS.includes(key) || GUARDS.includes(key);
}

function misnamed(written: string, meant: string): string {
  return `This rule does nothing: no tool answers to "${written}" here. Write "${meant}".`;
}

function noteBrokenPromise(entry: Entry, { roster }: Setup): Note[] {
  const agent = roster.owners.get(entry);
  const { markdown, source } = entry.document;
  // Restrictions that are written and fail have rules of their own.
  if (agent?.status !== "active" || hasUnparsedLayer(agent) || memberOf(entry.node, "permissions")) return [];
  const rules = effectivePermissions(agent, roster).filter(({ action }) => matches(action, "edit"));
  if (rules.some(({ effect }) => effect !== "allow")) return [];

  const description = memberOf(entry.node, "description");
  const prompt = memberOf(entry.node, "prompt") ?? memberOf(entry.node, "system");
  const promise = findReadOnlyPromise(
    description?.node.written ?? "",
    markdown?.body.text ?? prompt?.node.written ?? "",
  );
  if (!promise) return [];
  const linesBefore = markdown?.body.text.split("\n", (promise.line ?? 1) - 1) ?? [];
  const inBody = markdown && spotAt(source, markdown.bodyStart + sumOf(linesBefore, (line) => line.length + 1));
  const at = promise.line === null ? description : (inBody ?? prompt);
  const message = `It promises to be read-only (${quoted(promise.words)}), but no rule keeps it from editing. Deny edit under permission, or reword the promise.`;
  return at ? [{ at, message }] : [];
}

export const restrictionRules = defineRules<OpenCodeSubject>("opencode", "Restrictions that do nothing", [
  {
    id: "permissions-map",
    severity: "blocking",
    summary: "permissions is written as a map",
    reason: "On version 1 the restrictions do nothing, and version 2 drops the agent without a word.",
    cure: "Rename the key to permission, which both versions obey.",
    examples: { failing: agentExample("permissions:\n  edit: deny"), passing: agentExample(DENY_EDIT) },
    check: onDocument((document, setup) =>
      notesOn("permissions-map", document, setup, (member, map) => {
        const canRename =
          member &&
          !memberOf(map, "permission") &&
          !membersOf(member.node).some(endsWide) &&
          permissionMapSchema().safeParse(member.node.data).success;
        return {
          cause: "These restrictions do nothing, since a map belongs under permission, without the s",
          whereTolerated: "ignores them",
          cure: "Rename the key.",
          fix: canRename ? makeFix("Rename permissions to permission", renameKey(member, "permission")) : undefined,
        };
      }),
    ),
  },
  {
    id: "permissions-list",
    severity: "blocking",
    summary: "Version 1 is given the permissions list of version 2",
    reason: "In Markdown the restrictions do nothing. In JSON the list keeps version 1 from starting.",
    cure: "Write them as a permission map, which both versions obey.",
    examples: { failing: { ...ON_VERSION_1, ...agentExample(RULE_LIST) }, passing: agentExample(RULE_LIST) },
    check: onDocument((document, { roster, version }) =>
      (version === 1 ? mapsWithRules(document, roster) : []).flatMap(({ map, agent }) => {
        const at = memberOf(map, "permissions");
        if (at?.node.kind !== "list") return [];
        const outcome = document.markdown ? "These restrictions do nothing" : "OpenCode 1 does not start";
        const message = `${outcome}: only version 2 takes a permissions list. Write a permission map, which both obey.`;
        return [{ at, agent, message, fix: asMap(at, map) }];
      }),
    ),
  },
  {
    id: "wrong-tool-name",
    severity: "warning",
    topic: "currency",
    summary: "A permission names a tool by a name that it does not have here",
    reason: "An unknown key is taken for a custom tool's, so the rule matches nothing and the real tool stays allowed.",
    cure: "Use the lower-case key. Version 1 has bash and task where version 2's list has shell and subagent.",
    examples: {
      failing: agentExample("permission:\n  Bash: deny"),
      passing: agentExample("permission:\n  bash: deny"),
    },
    check: onDocument((document, { roster, version }) =>
      mapsWithRules(document, roster).flatMap(({ map, agent }) =>
        [...misnamedKeys(map, version), ...(version === 2 ? misnamedActions(map) : [])].map((note) => ({
          ...note,
          agent,
        })),
      ),
    ),
  },
  {
    id: "overridden-restriction",
    severity: "warning",
    summary: "A later, wider rule cancels a restriction",
    reason: "The last matching rule wins, however specific an earlier one is.",
    cure: 'Put "*" first, and the exceptions after it.',
    examples: {
      failing: agentExample('permission:\n  bash:\n    "git push*": deny\n    "*": allow'),
      passing: agentExample('permission:\n  bash:\n    "*": allow\n    "git push*": deny'),
    },
    check: onStacks(noteLostRestrictions),
  },
  {
    id: "overridden-allowance",
    severity: "warning",
    summary: "A later, wider rule cancels the exceptions above it",
    reason: 'The last matching rule wins, so a closing "*": deny forbids what the lines before it allow.',
    cure: 'Put "*" first, and the exceptions after it.',
    examples: {
      failing: agentExample('permission:\n  bash:\n    "git log*": allow\n    "*": deny'),
      passing: agentExample('permission:\n  bash:\n    "*": deny\n    "git log*": allow'),
    },
    check: onStacks(noteLostAllowances),
  },
  {
    id: "absolute-edit-path",
    severity: "warning",
    summary: "A pattern under edit is an absolute path",
    reason: "Version 1 compares paths relative to the worktree, so the pattern matches nothing.",
    cure: "Write it from the repository's root. For a folder outside it, use external_directory.",
    examples: {
      failing: { ...ON_VERSION_1, ...agentExample('permission:\n  edit:\n    "/srv/shop/secrets/*": deny') },
      passing: { ...ON_VERSION_1, ...agentExample('permission:\n  edit:\n    "secrets/*": deny') },
    },
    check: onStacks(noteAbsolutePaths),
  },
  {
    id: "not-read-only",
    severity: "warning",
    summary: "An agent that promises to be read-only can edit",
    reason: "Words restrict nothing, and edit is allowed unless a rule says otherwise.",
    cure: "Deny edit under permission, or reword the promise.",
    examples: {
      failing: agentExample("", "You are a read-only reviewer."),
      passing: agentExample(DENY_EDIT, "You are a read-only reviewer."),
    },
    check: onEntry(noteBrokenPromise),
  },
  {
    id: "tools-restrict-nothing",
    severity: "warning",
    summary: "tools only switches tools on",
    reason: "It reads like a list of all that the agent may use, but tools that are not named stay allowed.",
    cure: 'Start the map with "*": false, or switch off the tools that it must not have.',
    examples: {
      failing: agentExample("tools:\n  read: true\n  grep: true"),
      passing: agentExample('tools:\n  "*": false\n  read: true\n  grep: true'),
    },
    check: onEntry((entry, { roster, version }) => {
      const at = memberOf(entry.node, "tools");
      const agent = roster.owners.get(entry);
      const named = membersOf(at?.node);
      const isAllowList = named.every(({ key, node }) => node.data === true && TOOLS.includes(keyOfTool(key)));
      if (!at || !agent || named.length === 0 || !isAllowList) return [];
      const rules = effectivePermissions(agent, roster);
      const unnamed = ["edit", "bash"].filter((tool) => named.every(({ key }) => keyOfTool(key) !== tool));
      const kept = unnamed.map((key) => actionIn(version, key)).filter((action) => holds(rules, action));
      const message = `This map restricts nothing: the agent still holds ${kept.join(" and ")}. Start it with "*": false.`;
      return kept.length > 0 ? [{ at, message }] : [];
    }),
  },
]);
