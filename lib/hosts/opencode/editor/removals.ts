import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { childOf, itemsOf, memberOf } from "@/lib/documents/tree";
import { addItems, removeChildren, removeComments, replaceSpot, setValue } from "@/lib/documents/tree-edit";
import { groupBy, unique } from "@/lib/model/base/collections";
import { refusal } from "@/lib/model/base/errors";
import { displayPath } from "@/lib/model/base/paths";
import type { Edit } from "@/lib/model/changes/edit";
import type { Removal } from "@/lib/model/scanning/host";
import { type Entry, isEditable } from "../layout/documents";
import { gatherPromptParts } from "../loading/prompt";
import { isSlim } from "../loading/resolved";
import { DISABLED_BY_DEFAULT, PLUGIN, PROTECTED_AGENTS } from "../slim/catalog";
import { realNameOf, strongestMember } from "../slim/config";
import { type Located, requireEditableNode, setField, setInConfig, setInSlimConfig } from "./target";

const GOES_OFF_EVERYWHERE = "This edits your global config, so it goes off in your other projects too.";

export function listRemovals(located: Located): Removal[] {
  const { agent } = located;
  if (isSlim(agent) && PROTECTED_AGENTS.has(agent.name)) {
    throw refusal(
      `${PLUGIN} protects ${agent.name}: listing it in disabled_agents does nothing. It goes only with ${agent.name === "orchestrator" ? "the plugin" : "the council"}.`,
    );
  }
  const isActive = agent.status === "active";
  const canDelete = agent.entries.length > 0 && agent.entries.every(({ document }) => isEditable(document));
  const deleting = canDelete ? [deletion(located)] : [];
  const disabling = isActive && agent.kind !== "slim-seat" ? [disablement(located)] : [];
  const removals = agent.kind.endsWith("built-in") ? [...disabling, ...deleting] : [...deleting, ...disabling];
  if (removals.length === 0)
    throw refusal(`${agent.name} is already out of the listing, and has no entry of yours to remove.`);
  return removals;
}

function deletion(located: Located): Removal {
  const { agent } = located;
  const entries = entriesToDelete(located);
  if (agent.kind.endsWith("built-in")) {
    const notes = [`The built-in ${agent.name} stays, with its default settings.`];
    return { id: "remove-override", label: "Remove your settings for it", notes, edits: deleteEntries(entries) };
  }
  const ownPrompts = isSlim(agent) ? located.setup.promptFiles.filter((each) => each.agent === agent.name) : [];
  const edits: Edit[] = [
    ...deleteEntries(entries),
    ...ownPrompts.map(({ file }): Edit => ({ kind: "delete", path: file.path })),
  ];
  const label = edits.every(({ kind }) => kind === "delete") ? "Remove the file" : "Remove it from the config";
  return withoutDefault({ id: "remove", label, notes: deletionNotes(located, entries), edits }, located);
}

/** A custom agent of the plugin's would come back with any other preset that has it. */
function entriesToDelete({ agent, setup }: Located): Entry[] {
  const inPresets = agent.kind === "slim-custom" ? [...setup.slim.presets.values()].flat() : [];
  const twins = setup.roster.agents.filter(({ shadowedBy, home }) => shadowedBy === agent && home.kind === "config");
  return unique([
    ...agent.entries,
    ...inPresets.filter((entry) => realNameOf(entry) === agent.name),
    ...twins.flatMap(({ entries }) => entries),
  ]);
}

function deleteEntries(entries: readonly Entry[]): Edit[] {
  return [...groupBy(entries, ({ slot }) => slot?.map)].flatMap(([map, inMap]): Edit[] => {
    if (!map) return inMap.map(({ document }) => ({ kind: "delete", path: document.source.path }));
    // By key, since JSON may repeat one, and the earlier would then take over.
    const leaving = map.members.filter(({ key }) => inMap.some((entry) => entry.key === key));
    return [...removeChildren(map, leaving), ...leaving.flatMap(removeComments)];
  });
}

function deletionNotes({ agent, setup }: Located, entries: readonly Entry[]): string[] {
  const shown = (file: string): string => displayPath(file, setup.context.environment.home);
  const files = unique(entries.map(({ document }) => document.source.path));
  const scopes = new Set(entries.map(({ document }) => document.place.scope));
  const included = isSlim(agent) ? [] : gatherPromptParts(agent, setup.context).map(({ passage }) => passage.path);
  const heirs = setup.roster.agents.filter(({ shadowedBy, home }) => shadowedBy === agent && home.markdown);
  return [
    ...(files.length > 1 ? [`It is defined in ${files.map(shown).join(" and ")}, and leaves each.`] : []),
    ...(scopes.size > 1 ? ["Your global definition goes too, so other projects lose it as well."] : []),
    ...included.filter((file) => !files.includes(file)).map((file) => `Its prompt file ${shown(file)} stays.`),
    ...heirs.map(({ home }) => `${shown(home.source.path)} has the same name, and will load in its place.`),
  ];
}

export function disablement(located: Located): Removal {
  const { agent, setup } = located;
  const { notes, edits } = isSlim(agent) ? disableInPlugin(located) : { notes: [], edits: disableInHost(located) };
  const globals = [setup.layout.global ?? [], setup.layout.slim.user].flat();
  const isGlobal = edits.some((edit) => globals.some(({ folder }) => isInside(edit.path, folder)));
  const reach = isGlobal && agent.home.place.scope === "project" ? [GOES_OFF_EVERYWHERE] : [];
  return withoutDefault(
    { id: "disable", label: "Disable it in the config", notes: [...reach, ...notes], edits },
    located,
  );
}

function disableInHost(located: Located): Edit[] {
  const { agent, setup } = located;
  const decisive = agent.settings.get("disabled")?.entry;
  const own = decisive ?? agent.entries.findLast(({ document }) => isEditable(document));
  // Fields merge, so a switch in any layer of the user's reaches an agent that a managed one defines.
  if (own) return setField({ setup, agent: { ...agent, entries: [own] } }, "disabled", true);

  const { global } = setup.layout;
  if (!global) throw refusal(`${agent.name} is defined in no file of yours. Change it at its source.`);
  const config = setup.roster.documents.findLast(
    (each) => each.kind === "config" && each.place === global && isEditable(each),
  );
  const keys = childOf(config?.tree, "agents") ? ["agents", agent.name, "disabled"] : ["agent", agent.name, "disable"];
  return setInConfig(config, path.join(global.folder, "opencode.json"), keys, true);
}

function disableInPlugin(located: Located): Pick<Removal, "notes" | "edits"> {
  const { agent } = located;
  // Left behind, OpenCode's own entry for it would become an agent by itself.
  const hostEntries = agent.entries.filter(({ form, document }) => form !== "slim" && isEditable(document));
  const switches = [...groupBy(hostEntries, ({ key }) => key).values()].flatMap((entries) => entries.slice(-1));
  const hostEdits = switches.flatMap((entry) =>
    setValue(requireEditableNode(entry), [entry.form === "agents" ? "disabled" : "disable"], true),
  );

  const list = strongestMember(located.setup.slim.accepted, "disabled_agents")?.node;
  if (list?.kind === "list") return { notes: [], edits: [...addItems(list, [agent.name]), ...hostEdits] };
  if (list) {
    const names = [...itemsOf(list).map(({ written }) => written), agent.name];
    return { notes: [], edits: [replaceSpot(list, JSON.stringify(names)), ...hostEdits] };
  }
  return {
    notes: ["The new list names observer too: it is off by default, and a list without it would switch it on."],
    edits: [...setInSlimConfig(located, ["disabled_agents"], [...DISABLED_BY_DEFAULT, agent.name]), ...hostEdits],
  };
}

/** A `default_agent` that names nothing is an error on version 1. */
function withoutDefault(removal: Removal, { agent, setup }: Located): Removal {
  if (agent.status !== "active") return removal;
  const edits = setup.roster.documents.flatMap((document) => {
    const { kind, tree } = document;
    const member = kind === "config" && isEditable(document) ? memberOf(tree, "default_agent") : undefined;
    return tree && member?.node.data === agent.name ? removeChildren(tree, [member]) : [];
  });
  if (edits.length === 0) return removal;
  const note = "It is the default_agent, so that setting goes too, and sessions start with another agent.";
  return { ...removal, notes: [...removal.notes, note], edits: [...removal.edits, ...edits] };
}
