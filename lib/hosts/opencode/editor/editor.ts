import path from "node:path";
import { childOf, memberOf, type Node } from "@/lib/documents/tree";
import { addItems, addMembers, replaceSpot, setValue } from "@/lib/documents/tree-edit";
import { printMarkdownFile } from "@/lib/documents/yaml-print";
import { bodyTextOf, type Definition } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import type { Passage } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import type { Editor, Limit, ScanContext } from "@/lib/model/scanning/host";
import { actionIn, keyOfAction, keyOfTool } from "../catalog/catalog";
import { filesIncludedBy, findTrimmedStart, isOnlyFileReferences, passageOfFile } from "../layout/included-files";
import { defaultPermission, holds, stack } from "../loading/permissions";
import { gatherPromptParts, type PromptPart } from "../loading/prompt";
import { isSlim } from "../loading/resolved";
import { effectivePermissions } from "../loading/roster";
import { PLUGIN } from "../slim/catalog";
import { listRemovals } from "./removals";
import { type Located, locate, requireEditableNode, requireEditableTree, setField, setInSlimConfig } from "./target";

const SKILL_NAME_LENGTH = 64;

export const openCodeEditor: Editor = {
  removals: (agent, _leaving, context) => listRemovals(locate(agent, context)),
  setDescription,
  replacePassage,
  appendToBody,
  addTools,
  listLimits,
  adviseOnBuiltIn,
  toSkill,
};

function setDescription(definition: Definition, description: string, context: ScanContext): Edit[] {
  const located = locate(definition, context);
  if (located.agent.kind === "slim-seat") throw refusal(`${PLUGIN} writes the description of a council's seat itself.`);
  const current = located.agent.settings.get("description");
  const [file, ...more] = current && isOnlyFileReferences(current.shown) ? filesIncludedBy(current, context) : [];
  if (!file || more.length > 0) return setField(located, "description", description);
  return [rewrite({ kind: "text", passage: passageOfFile(file), start: findTrimmedStart(file), file }, description)];
}

function replacePassage(definition: Definition, passage: Passage, text: string, context: ScanContext): Edit[] {
  const part = requireEditableParts(locate(definition, context)).find(
    (each) => each.passage.path === passage.path && each.passage.text === passage.text,
  );
  if (!part) throw new StocktakeError("stale", `The prompt of ${definition.name} has changed since the scan. Rescan.`);
  return [rewrite(part, text)];
}

function appendToBody(definition: Definition, text: string, context: ScanContext): Edit[] {
  const located = locate(definition, context);
  const { agent } = located;
  const last = requireEditableParts(located).at(-1);
  if (last) return [append(last, text.trim())];
  if (isSlim(agent)) return [appendFileFor(located, text.trim())];
  if (agent.kind === "built-in")
    throw refusal(
      `A prompt would replace the built-in one of ${agent.name}, not add to it. Put the text in AGENTS.md.`,
    );
  return setField(located, "prompt", text.trim());
}

function adviseOnBuiltIn(definition: Definition, context: ScanContext): string | null {
  const { kind, name, entries } = locate(definition, context).agent;
  if (kind === "slim-built-in") {
    return `The text of ${name} is in the code of ${PLUGIN}. In its config, agents.${name}.description replaces the description, and agents.${name}.prompt the whole prompt. A file ${PLUGIN}/${name}_append.md beside it adds to the prompt.`;
  }
  if (kind !== "built-in") return null;
  const [map, prompt] = entries.at(-1)?.form === "agents" ? ["agents", "system"] : ["agent", "prompt"];
  return `The text of ${name} is in OpenCode's code. In the config, ${map}.${name}.description replaces the description, and ${map}.${name}.${prompt} the whole prompt.`;
}

function requireEditableParts({ agent, setup }: Located): PromptPart[] {
  const document = agent.settings.get("prompt")?.entry?.document;
  // A Markdown body can be edited even where the frontmatter above it does not parse.
  if (document && !document.markdown) requireEditableTree(document);
  if (document?.markdown?.hasFrontmatter && !document.source.text.includes("\n---"))
    throw refusal(`The frontmatter of ${document.source.path} never ends, so it has no body to edit. Mend it first.`);
  return gatherPromptParts(agent, setup.context);
}

function rewrite(part: PromptPart, text: string): Edit {
  if (part.kind === "string") return replaceSpot(part.node, JSON.stringify(text));
  const { start, passage, file } = part;
  const isNewBody = passage.text === "" && file.text !== "";
  const lead = isNewBody && !file.text.endsWith("\n") ? "\n" : "";
  return {
    kind: "replace",
    path: file.path,
    start,
    end: start + passage.text.length,
    text: lead + text + (isNewBody ? "\n" : ""),
  };
}

/** As an insertion, so that it combines with other edits of the same prompt. */
function append(part: PromptPart, text: string): Edit {
  if (part.passage.text === "") return rewrite(part, text);
  if (part.kind === "string") {
    const beforeQuote = part.node.end - 1;
    return replaceSpot(
      { ...part.node, start: beforeQuote, end: beforeQuote },
      JSON.stringify(`\n\n${text}`).slice(1, -1),
    );
  }
  const end = part.start + part.passage.text.length;
  return { kind: "replace", path: part.file.path, start: end, end, text: `\n\n${text}` };
}

function appendFileFor({ agent, setup }: Located, text: string): Edit {
  const { places } = setup.slim;
  const place = places.find(({ scope }) => scope === agent.home.place.scope) ?? agent.home.place;
  return { kind: "create", path: path.join(place.folder, PLUGIN, `${agent.name}_append.md`), text: `${text}\n` };
}

/** A grant says only whether a tool is held, and not for which patterns, or whether it asks first. */
function listLimits(definition: Definition, context: ScanContext): Limit[] {
  const narrow = locate(definition, context).agent.permissions.filter(
    ({ origin, resource, effect }) => origin !== null && (resource !== "*" || effect === "ask"),
  );
  return narrow.map(({ action, resource, effect }) => ({
    label: `${action}${resource === "*" ? "" : ` "${resource}"`}: ${effect}`,
    value: effect,
  }));
}

/** Allows those of `tools` that the agent does not hold, in its strongest layer. */
function addTools(definition: Definition, tools: string[], context: ScanContext): Edit[] {
  const located = locate(definition, context);
  const { agent, setup } = located;
  const rules = effectivePermissions(agent, setup.roster);
  const keys = unique(tools.map((tool) => keyOfTool(keyOfAction(tool)))).filter(
    (key) => !holds(rules, actionIn(setup.version, key)),
  );
  if (keys.length === 0) return [];
  const allowed = Object.fromEntries(keys.map((key) => [key, "allow"]));
  const entry = agent.entries.at(-1);
  if (!entry) return setInSlimConfig(located, ["agents", agent.name, "permission"], allowed);

  const node = requireEditableNode(entry);
  const list = childOf(node, "permissions");
  if (setup.version === 1 || (list?.kind !== "list" && entry.form !== "agents")) {
    requireEffective(keys, located);
    return allowInMap(node, allowed);
  }
  const added = keys.map((key) => ({ action: actionIn(2, key), resource: "*", effect: "allow" }));
  return list?.kind === "list" ? addItems(list, added) : setValue(node, ["permissions"], added);
}

/** A key that is already in a map keeps its place there, which may be before a wider denial. */
function requireEffective(keys: readonly string[], { agent, setup }: Located): void {
  const added = keys.map((key) => defaultPermission(setup.version, key, "allow"));
  const after = stack([agent.permissions, added], 1);
  const cancelled = added.find(({ action }) => !holds(after, action));
  if (cancelled)
    throw refusal(`A later rule of ${agent.name} would deny ${cancelled.action} again. Put its "*" rule first.`);
}

function allowInMap(node: Node, allowed: Record<string, string>): Edit[] {
  const map = childOf(node, "permission");
  if (map?.kind !== "map") return setValue(node, ["permission"], map ? { "*": map.written, ...allowed } : allowed);
  const pairs = Object.entries(allowed);
  return [
    ...pairs.filter(([key]) => memberOf(map, key)).flatMap(([key, effect]) => setValue(map, [key], effect)),
    ...addMembers(
      map,
      pairs.filter(([key]) => !memberOf(map, key)),
    ),
  ];
}

function toSkill(definition: Definition, context: ScanContext): { folder: string; name: string; text: string } {
  const { agent } = locate(definition, context);
  const body = bodyTextOf(definition);
  if (body === "") throw refusal(`${agent.name} has no prompt in your files to make a skill of. Retire it instead.`);
  const words = agent.name
    .slice(0, SKILL_NAME_LENGTH)
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["agent"];
  const name = words.join("-");
  const description = definition.description.trim() || `The instructions of the former ${agent.name} agent.`;
  const text = printMarkdownFile({ name, description }, body);
  return { folder: path.join(agent.home.place.folder, "skills"), name, text };
}
