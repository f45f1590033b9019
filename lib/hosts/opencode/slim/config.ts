import path from "node:path";
import { childOf, itemsOf, type Member, memberOf, membersOf, type Node } from "@/lib/documents/tree";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Version } from "../catalog/catalog";
import { type Document, type Entry, entriesIn, type Shelf } from "../layout/documents";
import type { Layout, Place } from "../layout/layers";
import { SLIM_CONFIG_NAMES } from "../layout/places";
import { ALIASES, DISABLED_BY_DEFAULT, PLUGIN, PRESET_VARIABLE } from "./catalog";
import { agentMapsOf, isPresetKeyword, schemaFaultsOf } from "./schema";

/** The plugin's own files, read together. */
export interface SlimConfig {
  /** The user's, then the project's. */
  documents: Document[];
  /** Those that the plugin does not discard. */
  accepted: Document[];
  /** Where prompt files may be, strongest first. */
  places: Place[];
  /** By preset; the user's entries come before the project's. */
  presets: Map<string, Entry[]>;
  /** The selected preset and its ancestors, weakest first; none if it is not applied. */
  chain: string[];
  selected: string | null;
  presetFault: { at: Member | null; cause: string } | null;
  topLevel: Entry[];
  wrappers: Entry[];
  /** Null where no council is configured. */
  seats: Entry[] | null;
}

export function readSlimConfig(layout: Layout, shelf: Shelf, { environment }: ScanContext): SlimConfig {
  const { user, project, only } = layout.slim;
  function firstIn(places: readonly Place[]): Document[] {
    for (const place of places) {
      for (const name of only ? [only] : SLIM_CONFIG_NAMES) {
        const document = shelf.readJson(path.join(place.folder, name), "slim", place);
        if (document) return [document];
      }
    }
    return [];
  }
  const projects = project && user.every(({ folder }) => folder !== project.folder) ? [project] : [];
  const documents = [...firstIn(user), ...firstIn(projects)];
  const accepted = documents.filter((document) => document.tree && schemaFaultsOf(document).length === 0);
  const under = (key: string): Entry[] => accepted.flatMap((each) => entriesIn(childOf(each.tree, key), "slim", each));
  const presets = presetsIn(accepted);
  const userPlace = documents.find(({ place }) => user.includes(place))?.place ?? user[0];

  return {
    documents,
    accepted,
    places: userPlace ? [...projects, userPlace] : projects,
    presets,
    ...selectPreset(accepted, presets, environment.variables[PRESET_VARIABLE]),
    topLevel: under("agents"),
    wrappers: under("acpAgents"),
    seats: strongestMember(accepted, "council") ? seatsIn(accepted) : null,
  };
}

/** The project's file overrides the user's. */
export function strongestMember(documents: readonly Document[], ...keys: string[]): Member | undefined {
  const found = documents.map(({ tree }) => {
    const map = keys.slice(0, -1).reduce<Node | undefined>(childOf, tree ?? undefined);
    return memberOf(map, keys.at(-1) ?? "");
  });
  return found.findLast((member) => member !== undefined);
}

function presetsIn(documents: readonly Document[]): Map<string, Entry[]> {
  const presets = new Map<string, Entry[]>();
  for (const document of documents) {
    for (const { key, node } of membersOf(childOf(document.tree, "presets"))) {
      const entries = agentMapsOf(node).flatMap((map) => entriesIn(map, "slim", document));
      presets.set(key, [
        ...(presets.get(key) ?? []),
        ...entries.filter(({ slot }) => slot && !isPresetKeyword(slot.member)),
      ]);
    }
  }
  return presets;
}

function selectPreset(
  documents: readonly Document[],
  presets: ReadonlyMap<string, Entry[]>,
  override: string | undefined,
): Pick<SlimConfig, "chain" | "selected" | "presetFault"> {
  let at = override ? null : (strongestMember(documents, "preset") ?? null);
  const selected = override || (at && String(at.node.data)) || null;
  const chain = new Set<string>();
  for (let name = selected; name !== null; name = at && String(at.node.data)) {
    if (chain.has(name) || !presets.has(name)) {
      const subject = at ? `"${at.node.written}"` : `The preset that ${PRESET_VARIABLE} names`;
      const cause = `${subject} ${chain.has(name) ? "ends up extending itself" : "is not among the presets"}`;
      return { chain: [], selected, presetFault: { at, cause } };
    }
    chain.add(name);
    const parent = strongestMember(documents, "presets", name, "extends");
    at = parent && isPresetKeyword(parent) ? parent : null;
  }
  return { chain: [...chain].reverse(), selected, presetFault: null };
}

function seatsIn(documents: readonly Document[]): Entry[] {
  const preset = String(strongestMember(documents, "council", "default_preset")?.node.data ?? "default");
  return documents.flatMap((document) => {
    const seats = childOf(childOf(childOf(document.tree, "council"), "presets"), preset);
    return entriesIn(childOf(seats, "councillors") ?? seats, "slim", document).filter(({ key }) => key !== "master");
  });
}

export function realNameOf({ key }: Entry): string {
  return ALIASES.get(key) ?? key;
}

/** The entries that take effect, weakest first. In one tier an alias gives way to the real name. */
export function appliedEntries({ chain, presets, topLevel }: SlimConfig): Entry[] {
  const isAlias = (entry: Entry): number => Number(ALIASES.has(entry.key));
  const tiers = [...chain.map((name) => presets.get(name) ?? []), topLevel];
  return tiers.flatMap((tier) => tier.toSorted((a, b) => isAlias(b) - isAlias(a)));
}

export function disabledNames({ accepted }: SlimConfig): string[] {
  const list = strongestMember(accepted, "disabled_agents");
  return list ? itemsOf(list.node).map(({ data }) => String(data)) : DISABLED_BY_DEFAULT;
}

/** The config whose plugin list names it, as `oh-my-opencode-slim@latest`, a path, or either with options. */
export function configNamingPlugin(documents: readonly Document[], version: Version): Document | undefined {
  const keys = version === 1 ? ["plugin"] : ["plugin", "plugins"];
  return documents.find(
    ({ kind, tree }) => kind === "config" && keys.some((key) => itemsOf(childOf(tree, key)).some(isPlugin)),
  );
}

function isPlugin(item: Node): boolean {
  const spec = (item.items[0] ?? childOf(item, "package") ?? item).data;
  return typeof spec === "string" && spec.split(/[\\/@:#]/).includes(PLUGIN);
}
