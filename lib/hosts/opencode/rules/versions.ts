import { memberOf } from "@/lib/documents/tree";
import { addMembers, renameKey } from "@/lib/documents/tree-edit";
import { defineRules } from "@/lib/rules/define";
import type { Version } from "../catalog/catalog";
import { type Entry, locateEntry } from "../layout/documents";
import type { Setup } from "../layout/setup";
import type { OpenCodeSubject } from "../loading/discover";
import { isKnownField } from "../loading/faults";
import { spotOfSetting } from "../loading/fields";
import { nameOf } from "../loading/merge";
import { type Resolved, whereIs } from "../loading/resolved";
import { listedRegistrations } from "../loading/roster";
import { isOn } from "../loading/settings";
import { agentExample, configExample, hasUnparsedLayer, makeFix, ON_VERSION_1, onEntry } from "./checks";
import { isStrayDocument } from "./fields";

/** The agent of the same name on the other version, unless that version refuses this entry, which is reported apart. */
function findCounterpart(agent: Resolved, entry: Entry, setup: Setup): Resolved | undefined {
  const found = setup.otherRoster().owners.get(entry);
  const winner = found?.shadowedBy ?? found;
  return winner?.name === agent.name ? winner : undefined;
}

export const versionRules = defineRules<OpenCodeSubject>("opencode", "Differences between versions 1 and 2", [
  {
    id: "missing-mode",
    severity: "warning",
    summary: "Without a mode, the agent cannot be delegated to on version 2",
    reason:
      "The default is all on version 1 and primary on version 2, so an upgrade takes it out of the delegation list.",
    cure: "Set mode to subagent, primary or all.",
    examples: {
      failing: { ".opencode/agents/docs.md": "---\ndescription: Writes docs.\n---\nWrite.\n" },
      passing: agentExample(),
    },
    check: onEntry((entry, { roster, version, layout }) => {
      const agent = roster.owners.get(entry);
      if (agent?.status !== "active" || agent.settings.has("mode") || agent.entries.at(-1) !== entry) return [];
      // An entry with neither text may only adjust an agent that is defined out of view.
      const mayBeOverride = !layout.isWhole && !agent.settings.has("description") && !agent.settings.has("prompt");
      if (mayBeOverride || isStrayDocument(entry) || hasUnparsedLayer(agent)) return [];
      const at = locateEntry(entry);
      if (version === 2) {
        const message = `${agent.name} has no mode, so OpenCode 2 makes it a primary agent, and nothing can delegate to it. Set mode.`;
        return [{ at, message }];
      }
      const message = `${agent.name} disappears from the delegation list on OpenCode 2, where an agent without a mode is primary. Set mode.`;
      const hasFields = entry.document.markdown?.hasFrontmatter ?? true;
      const fix = makeFix("Set mode to all, as it is now", ...addMembers(entry.node, [["mode", "all"]]));
      const isMisspelt = entry.node.members.some(({ node }) => node.data === "subagent" || node.data === "primary");
      return [{ at, message, fix: hasFields && !isMisspelt ? fix : undefined }];
    }),
  },
  {
    id: "name-differs",
    severity: "warning",
    summary: "name in the frontmatter differs from the file's name",
    reason: "Version 1 calls the agent by name and version 2 by its path, so whatever names it breaks on an upgrade.",
    cure: "Rename the file to match, or remove name.",
    examples: { failing: agentExample("name: SchemaGuard"), passing: agentExample("name: migrations") },
    check: onEntry((entry, { version }) => {
      const at = memberOf(entry.node, "name");
      const name = nameOf(entry, 1);
      if (!at || name === entry.key) return [];
      const cure = "Rename the file to match, or remove name.";
      if (version === 1)
        return [{ at, message: `"${name}" becomes "${entry.key}" on OpenCode 2, which ignores name. ${cure}` }];
      return [
        { at, severity: "info", message: `OpenCode 2 ignores name, and calls this agent "${entry.key}". ${cure}` },
      ];
    }),
  },
  {
    id: "disabled-ignored",
    severity: "blocking",
    summary: "disabled does not switch an agent off on version 1",
    reason: "The agent stays active and listed, and then disappears on version 2.",
    cure: "Write disable, which both versions obey.",
    examples: {
      failing: { ...ON_VERSION_1, ...agentExample("disabled: true") },
      passing: { ...ON_VERSION_1, ...agentExample("disable: true") },
    },
    check: onEntry((entry, { version, roster }) => {
      const at = memberOf(entry.node, "disabled");
      const isOff = roster.owners.get(entry)?.status === "disabled";
      if (at?.node.data !== true || isKnownField("disabled", entry, version) || isOff) return [];
      const fix = memberOf(entry.node, "disable")
        ? undefined
        : makeFix("Rename disabled to disable", renameKey(at, "disable"));
      return [
        { at, fix, message: "OpenCode 1 ignores disabled, so this agent stays active until version 2. Write disable." },
      ];
    }),
  },
  {
    id: "hidden-but-listed",
    severity: "warning",
    summary: "A hidden agent is listed on version 1, and not on version 2",
    reason: "Version 1 hides it from the @ menu alone, so its description still costs tokens. Version 2 unlists it.",
    cure: "Remove hidden if agents should delegate to it. Otherwise deny it in the caller's task permission.",
    examples: { failing: { ...ON_VERSION_1, ...agentExample("hidden: true") }, passing: agentExample("hidden: true") },
    check: onEntry((entry, { roster }) => {
      const agent = roster.owners.get(entry);
      const hidden = agent?.settings.get("hidden");
      if (!agent || hidden?.entry !== entry || !hidden.member || !isOn(agent.settings, "hidden")) return [];
      if (!listedRegistrations(agent, roster).includes(agent)) return [];
      const message = `OpenCode 1 still lists ${agent.name} for delegation, and it disappears from that list on OpenCode 2. Remove hidden to keep it there.`;
      return [{ at: hidden.member, message }];
    }),
  },
  {
    id: "precedence-differs",
    severity: "warning",
    summary: "The two versions take a field from different files",
    reason:
      "They order the layers differently. Above all, a global Markdown agent beats the project's JSON on version 1 and loses to it on version 2.",
    cure: "Set the field in one layer only.",
    examples: {
      failing: {
        ...configExample({ agent: { docs: { mode: "subagent", steps: 5 } } }),
        ".opencode/opencode.json": '{ "agent": { "docs": { "steps": 10 } }, "agents": { "docs": { "steps": 20 } } }\n',
      },
      passing: configExample({ agent: { docs: { mode: "subagent", steps: 5 } } }),
    },
    check: onEntry((entry, setup) => {
      const agent = setup.roster.owners.get(entry);
      if (agent?.status !== "active" || agent.entries.length < 2) return [];
      const other: Version = setup.version === 1 ? 2 : 1;
      const counterpart = findCounterpart(agent, entry, setup);
      return [...agent.settings].flatMap(([field, setting]) => {
        const rival = counterpart?.settings.get(field);
        const at = spotOfSetting(setting);
        const rivalAt = rival && spotOfSetting(rival);
        if (setting.entry !== entry || !at || !rivalAt || rival.entry === entry) return [];
        if (JSON.stringify(rival.data) === JSON.stringify(setting.data)) return [];
        const message = `${agent.name} changes on OpenCode ${other}: its ${field} then comes from ${whereIs(rivalAt)}, not from here. Set it in one layer only.`;
        return [{ at, message }];
      });
    }),
  },
]);
