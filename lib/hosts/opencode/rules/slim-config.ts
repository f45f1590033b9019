import { childOf, memberOf, membersOf, type Node, spotAt } from "@/lib/documents/tree";
import { renameKey } from "@/lib/documents/tree-edit";
import { groupBy } from "@/lib/model/base/collections";
import { defineRules } from "@/lib/rules/define";
import { type Document, locateEntry } from "../layout/documents";
import type { Setup } from "../layout/setup";
import type { OpenCodeSubject } from "../loading/discover";
import { COUNCIL_AGENTS, PLUGIN, PRESET_VARIABLE } from "../slim/catalog";
import { configNamingPlugin, realNameOf } from "../slim/config";
import { type SchemaFault, schemaFaultsOf } from "../slim/schema";
import { configExample, makeFix, meantBy, type Note, onDocument, slimExample } from "./checks";

const PLUGIN_KEYS = ["preset", "presets", "disabled_agents", "council", "acpAgents"];
const SHORTEST_TYPO = 5;
const MODEL = { model: "acme/large-2" };
const COUNCIL = { presets: { default: { alpha: MODEL } } };

function discardedNote({ at, cause, unknown }: SchemaFault): Note {
  const message = `${PLUGIN} discards this whole file, because ${cause}.`;
  const meant = unknown && meantBy(unknown.member.key, unknown.known);
  if (!meant || memberOf(unknown.map, meant)) return { at, message: `${message} Correct or remove it.` };
  // "mode" is one letter from "model", and means something else.
  if (unknown.member.key.length < SHORTEST_TYPO) return { at, message: `${message} Did you mean "${meant}"?` };
  const fix = makeFix(`Rename ${unknown.member.key} to ${meant}`, renameKey(unknown.member, meant));
  return { at, fix, message: `${message} Write "${meant}".` };
}

/** Maps merge, so they mask nothing as a whole. */
function masks(strong: Node, weak: Node | undefined): boolean {
  return weak !== undefined && strong.kind !== "map" && JSON.stringify(strong.data) !== JSON.stringify(weak.data);
}

function masterNotes({ kind, tree }: Document): Note[] {
  const council = kind === "slim" ? childOf(tree, "council") : undefined;
  const maps = [council, ...membersOf(childOf(council, "presets")).map(({ node }) => node)];
  const message = "A council's master is ignored. Set the model in agents.council, and remove this.";
  return maps.flatMap((map) => memberOf(map, "master") ?? []).map((at) => ({ at, message }));
}

function entryNotes(document: Document, { slim, roster }: Setup): Note[] {
  const inPlugin = [...slim.topLevel, ...[...slim.presets.values()].flat()];
  return [...document.entries, ...inPlugin.filter((entry) => entry.document === document)].flatMap((entry) => {
    const agent = roster.owners.get(entry);
    const notes: Note[] = [];
    const session = memberOf(childOf(entry.node, "permission"), "council_session");
    if (session) {
      const message = "council_session no longer guards anything: councillors are reached by delegation. Remove it.";
      notes.push({ at: session, agent, message });
    }
    if (entry.form === "slim" && agent && COUNCIL_AGENTS.has(entry.key) && slim.seats === null) {
      const message = `${entry.key} exists only when a council is configured. Add one, or remove this entry.`;
      notes.push({ at: locateEntry(entry), agent, message });
    }
    return notes;
  });
}

export const slimConfigRules = defineRules<OpenCodeSubject>("opencode", PLUGIN, [
  {
    id: "slim-config-discarded",
    severity: "blocking",
    summary: "One schema error discards the plugin's whole config",
    reason: "An unknown key in an agent's entry is enough. The plugin only logs a warning, and runs without the file.",
    cure: "Correct or remove the key that is named.",
    examples: {
      failing: slimExample({ agents: { oracle: { temprature: 0.2 } } }),
      passing: slimExample({ agents: { oracle: { temperature: 0.2 } } }),
    },
    check: onDocument((document) => (document.kind === "slim" ? schemaFaultsOf(document).map(discardedNote) : [])),
  },
  {
    id: "slim-not-enabled",
    severity: "warning",
    summary: "The plugin has a config, but no plugin list names it",
    reason:
      "Its agents exist only while it is on. In one folder alone the list may be out of view, and this is a note.",
    cure: `Add ${PLUGIN} to the plugin list, or remove its config.`,
    examples: { failing: { ".opencode/oh-my-opencode-slim.json": "{}\n" }, passing: slimExample({}) },
    check: onDocument(({ kind, source }, { roster, version, layout }) => {
      if (kind !== "slim" || configNamingPlugin(roster.documents, version)) return [];
      const at = spotAt(source, 0);
      const list = version === 1 ? "plugin" : "plugins";
      if (layout.isWhole)
        return [
          { at, message: `This file does nothing here, since no "${list}" list names ${PLUGIN}. Add it to one.` },
        ];
      const message = `No config in this folder turns ${PLUGIN} on. Its agents are shown as if one elsewhere does.`;
      return [{ at, message, severity: "info" }];
    }),
  },
  {
    id: "slim-setting-misplaced",
    severity: "warning",
    summary: "A setting of the plugin's stands in OpenCode's own config",
    reason: "The plugin reads its own file only.",
    cure: `Move it to ${PLUGIN}.json.`,
    examples: {
      failing: configExample({ disabled_agents: ["designer"] }),
      passing: slimExample({ disabled_agents: ["observer"] }),
    },
    check: onDocument(({ kind, tree }) =>
      (kind === "config" ? PLUGIN_KEYS : [])
        .flatMap((key) => memberOf(tree, key) ?? [])
        .map((at) => ({ at, message: `${PLUGIN} does not look for "${at.key}" here. Move it to ${PLUGIN}.json.` })),
    ),
  },
  {
    id: "slim-missing-preset",
    severity: "warning",
    summary: "The selected preset, or one that it extends, does not exist",
    reason: "The plugin then applies no preset at all, so every model and custom agent in it is lost. So does a cycle.",
    cure: "Name a preset that is defined.",
    examples: {
      failing: slimExample({ preset: "chaep", presets: { cheap: { oracle: MODEL } } }),
      passing: slimExample({ preset: "cheap", presets: { cheap: { oracle: MODEL } } }),
    },
    check: onDocument((document, { slim, layout }) => {
      if (!slim.presetFault) return [];
      const { at, cause } = slim.presetFault;
      if (!at && document !== slim.documents.at(-1)) return [];
      const guess = at && meantBy(at.node.written, [...slim.presets.keys()]);
      const elsewhere = layout.isWhole ? "" : " Only this folder was read.";
      const cure = guess ? `Write "${guess}".` : `Correct ${at?.key ?? PRESET_VARIABLE}.`;
      return [
        { at: at ?? spotAt(document.source, 0), message: `${cause}, so no preset is applied.${elsewhere} ${cure}` },
      ];
    }),
  },
  {
    id: "slim-masked-preset",
    severity: "warning",
    summary: "A top-level setting masks the same one in the presets",
    reason: "The top-level agents map beats every preset, so switching presets no longer changes that setting.",
    cure: "Set it in one of the two places.",
    examples: {
      failing: slimExample({
        preset: "cheap",
        presets: { cheap: { oracle: { model: "acme/small-2" } } },
        agents: { oracle: MODEL },
      }),
      passing: slimExample({ preset: "cheap", presets: { cheap: { oracle: { model: "acme/small-2" } } } }),
    },
    check: onDocument((document, { slim, roster }) => {
      const entries = slim.topLevel.filter((entry) => entry.document === document);
      if (entries.length === 0) return [];
      const inPresets = [...slim.presets].flatMap(([preset, each]) => each.map((entry) => ({ preset, entry })));
      const byAgent = groupBy(inPresets, ({ entry }) => realNameOf(entry));
      return entries.flatMap((entry) =>
        membersOf(entry.node).flatMap((at) => {
          const masked = (byAgent.get(realNameOf(entry)) ?? []).filter((each) =>
            masks(at.node, childOf(each.entry.node, at.key)),
          );
          const names = masked.map(({ preset }) => `"${preset}"`).join(", ");
          const message = `This masks the ${at.key} of ${entry.key} in ${masked.length > 1 ? "the presets" : "the preset"} ${names}. Set it in one place.`;
          return masked.length > 0 ? [{ at, message, agent: roster.owners.get(entry) }] : [];
        }),
      );
    }),
  },
  {
    id: "slim-outdated-setting",
    severity: "warning",
    topic: "currency",
    summary: "A setting from version 1.0 of the plugin no longer applies",
    reason: "council.master and the council_session permission are gone, and the council's agents now need a council.",
    cure: "Give the council agent its model under agents, and remove the old setting.",
    examples: {
      failing: slimExample({ council: { ...COUNCIL, master: MODEL } }),
      passing: slimExample({ council: COUNCIL }),
    },
    check: onDocument((document, setup) => [...masterNotes(document), ...entryNotes(document, setup)]),
  },
]);
