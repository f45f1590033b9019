import path from "node:path";
import type { Node } from "@/lib/documents/tree";
import { setValue } from "@/lib/documents/tree-edit";
import type { Definition } from "@/lib/model/agents/agent";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import type { Edit } from "@/lib/model/changes/edit";
import type { ScanContext } from "@/lib/model/scanning/host";
import { type Document, type Entry, isEditable, locateEntry } from "../layout/documents";
import type { Place } from "../layout/layers";
import { readSetup, type Setup } from "../layout/setup";
import { type Resolved, whereIs } from "../loading/resolved";
import { PLUGIN } from "../slim/catalog";

/** An agent in the files as they now stand. */
export interface Located {
  agent: Resolved;
  setup: Setup;
}

export function locate({ id, name }: Definition, context: ScanContext): Located {
  const setup = readSetup(context);
  const agent = setup?.roster.agents.find((each) => setup.ids.get(each) === id);
  if (!setup || !agent) throw new StocktakeError("stale", `${name} is no longer in OpenCode's files. Rescan.`);
  return { agent, setup };
}

export function requireEditableTree(document: Document): Node {
  const { path: file } = document.source;
  if (!isEditable(document))
    throw refusal(`${file} is not a file of yours, and is never edited. Change it at its source.`);
  if (!document.tree) throw refusal(`${file} does not parse, so it cannot be edited safely. Mend it first.`);
  // New frontmatter above it would bury the fields that were meant, and the finding that says so.
  if (document.markdown?.hasFrontmatter === false && /^\s*---\s+[\w-]+:/.test(document.source.text))
    throw refusal(`OpenCode does not read the frontmatter of ${file}, so it cannot be edited safely. Mend it first.`);
  return document.tree;
}

export function requireEditableNode(entry: Entry): Node {
  requireEditableTree(entry.document);
  if (entry.node.kind !== "map") throw refusal(`${whereIs(locateEntry(entry))} is not a map of fields. Mend it first.`);
  return entry.node;
}

/** Sets a value in a config, or in a new one at `otherwise`. */
export function setInConfig(document: Document | undefined, otherwise: string, keys: string[], value: unknown): Edit[] {
  if (document) return setValue(requireEditableTree(document), keys, value);
  const content = keys.reduceRight((inner, key) => ({ [key]: inner }), value);
  return [{ kind: "create", path: otherwise, text: `${JSON.stringify(content, null, 2)}\n` }];
}

/** Sets a value in the plugin's config that is nearest to the agent. */
export function setInSlimConfig({ agent, setup }: Located, keys: string[], value: unknown): Edit[] {
  const { documents, accepted, places } = setup.slim;
  const isAgents = ({ scope }: Place): boolean => scope === agent.home.place.scope;
  const document = documents.find(({ place }) => isAgents(place)) ?? documents.at(-1);
  if (document && !accepted.includes(document))
    throw refusal(`${PLUGIN} discards ${document.source.path}, so a change there would do nothing. Mend it first.`);
  const place = places.find(isAgents) ?? places.at(-1);
  if (!place) throw refusal(`The config of ${PLUGIN} is out of view. Audit the whole project to change ${agent.name}.`);
  return setInConfig(document, path.join(place.folder, `${PLUGIN}.json`), keys, value);
}

/** Sets a field in the layer that defines it or, if none does, in the agent's strongest. */
export function setField(located: Located, field: string, value: unknown): Edit[] {
  const { agent } = located;
  const setting = agent.settings.get(field);
  const entry = setting?.entry ?? agent.entries.at(-1);
  if (!entry) return setInSlimConfig(located, ["agents", agent.name, field], value);
  return setValue(requireEditableNode(entry), [setting?.member?.key ?? keyIn(entry, field)], value);
}

/** Version 1's names work on both versions, but in version 2's own map. */
function keyIn({ form }: Entry, field: string): string {
  if (field === "prompt") return form === "agents" ? "system" : "prompt";
  if (field === "disabled") return form === "agents" ? "disabled" : "disable";
  return field;
}
