import { itemsOf, type Node } from "@/lib/documents/tree";
import { addItems, replaceSpot } from "@/lib/documents/tree-edit";
import { defineRules } from "@/lib/rules/define";
import { type Entry, locateEntry } from "../layout/documents";
import type { Setup } from "../layout/setup";
import type { OpenCodeSubject } from "../loading/discover";
import type { Resolved } from "../loading/resolved";
import { listedRegistrations } from "../loading/roster";
import { ALIASES, PLUGIN, PROTECTED_AGENTS, SLIM_BUILT_INS } from "../slim/catalog";
import { disabledNames, realNameOf, strongestMember } from "../slim/config";
import { isUsablePresetFolder, type PromptFile } from "../slim/prompts";
import { lacksModel } from "../slim/team";
import { makeFix, meantBy, type Note, onDocument, slimExample } from "./checks";

const MODEL = { model: "acme/large-2" };

function listTeam({ roster }: Setup): Resolved[] {
  return roster.team?.agents ?? [];
}

/** The plugin's custom agents, each with its strongest entry in the plugin's config. */
function listCustomAgents(setup: Setup): { agent: Resolved; entry: Entry }[] {
  return listTeam(setup).flatMap((agent) => {
    const entry = agent.entries.findLast(({ form }) => form === "slim");
    return agent.kind === "slim-custom" && entry ? [{ agent, entry }] : [];
  });
}

/** An agent with a prompt or a description of its own was meant to be new. */
function builtInMeantBy({ name, settings, promptFiles }: Resolved): string | undefined {
  const isOwnAgent =
    settings.get("description")?.entry || settings.has("prompt") || settings.has("command") || promptFiles.main;
  return isOwnAgent ? undefined : meantBy(name, [...SLIM_BUILT_INS.keys()]);
}

function whyIgnored(at: Node, setup: Setup): Note[] {
  const name = at.written;
  if (PROTECTED_AGENTS.has(name))
    return [{ at, message: `${name} is protected, and stays on. Take it out of the list.` }];
  const known = namesKnownTo(setup);
  if (known.includes(name)) return [];
  const real = ALIASES.get(name) ?? listTeam(setup).find(({ display }) => display?.name === name)?.name;
  const meant = real ?? meantBy(name, known);
  if (!meant || PROTECTED_AGENTS.has(meant)) return [];
  const fix = real ? makeFix(`Write ${real} for ${name}`, replaceSpot(at, JSON.stringify(real))) : undefined;
  return [
    {
      at,
      fix,
      message: `"${name}" disables nothing: only an agent's exact internal name counts here. Write "${meant}".`,
    },
  ];
}

/** With those that only another preset defines. */
function namesKnownTo(setup: Setup): string[] {
  const inPresets = [...setup.slim.presets.values()].flat().map(realNameOf);
  return [...SLIM_BUILT_INS.keys(), ...listTeam(setup).map(({ name }) => name), ...inPresets];
}

function whyUnused(file: PromptFile, agent: Resolved | undefined, setup: Setup): string | null {
  const { preset } = file;
  if (preset !== null && !(isUsablePresetFolder(preset) && setup.slim.presets.has(preset)))
    return `This file is never read: "${preset}" is no preset whose name is all letters, digits, _ and -. Move it.`;
  if (agent) {
    const isBeaten =
      !file.isAppended && agent.settings.has("prompt") && (preset ?? setup.slim.selected) === setup.slim.selected;
    return isBeaten ? `This file is not used, since ${agent.name} has an inline prompt. Keep one of the two.` : null;
  }
  const known = namesKnownTo(setup);
  if (known.includes(file.agent)) return null;
  const shownAs = listTeam(setup).find(({ display }) => display?.name === file.agent)?.name;
  const meant = ALIASES.get(file.agent) ?? shownAs ?? meantBy(file.agent, known);
  const cure = meant ? `Name it after ${meant}.` : "Define that agent, or remove the file.";
  return `This file is never read: no agent has the internal name "${file.agent}". ${cure}`;
}

export const slimTeamRules = defineRules<OpenCodeSubject>("opencode", PLUGIN, [
  {
    id: "slim-build-error",
    severity: "blocking",
    summary: "A bad or repeated name stops the plugin from building its agents",
    reason: "It throws on a malformed name, on one that is taken, and on an orchestratorPrompt for the orchestrator.",
    cure: "Choose a name that no other agent has: a letter, then letters, digits, _ or -.",
    examples: {
      failing: slimExample({ agents: { oracle: { displayName: "fixer" } } }),
      passing: slimExample({ agents: { oracle: { displayName: "sage" } } }),
    },
    check: onDocument((_document, { roster }) =>
      (roster.team?.faults ?? []).map(({ at, cause }) => ({
        at,
        message: `${PLUGIN} adds no agent at all, because ${cause}. Change it.`,
      })),
    ),
  },
  {
    id: "slim-misspelt-agent",
    severity: "warning",
    summary: "A built-in's name is misspelt",
    reason: "The built-in keeps its defaults, and the entry becomes a new agent or, without a model, nothing.",
    cure: "Correct the name.",
    examples: {
      failing: slimExample({ agents: { libarian: MODEL } }),
      passing: slimExample({ agents: { librarian: MODEL } }),
    },
    check: onDocument((_document, setup) =>
      listCustomAgents(setup).flatMap(({ agent, entry }) => {
        const meant = builtInMeantBy(agent);
        const outcome = lacksModel(agent) ? "is skipped" : "becomes a new agent";
        const message = `"${agent.name}" is no built-in, so this entry ${outcome} and ${meant} is left as it was. Write "${meant}" if you meant that.`;
        return meant ? [{ at: locateEntry(entry), agent, message }] : [];
      }),
    ),
  },
  {
    id: "slim-missing-model",
    severity: "blocking",
    summary: "A custom agent has no model",
    reason: "The plugin skips it, and only logs a warning.",
    cure: "Give it a model, or inheritModelFrom.",
    examples: {
      failing: slimExample({ agents: { docs: { prompt: "Write docs." } } }),
      passing: slimExample({ agents: { docs: { prompt: "Write docs.", inheritModelFrom: "session" } } }),
    },
    check: onDocument((_document, setup) =>
      listCustomAgents(setup)
        .filter(({ agent }) => agent.status !== "disabled" && lacksModel(agent) && !builtInMeantBy(agent))
        .map(({ agent, entry }) => ({
          at: locateEntry(entry),
          agent,
          message: `${PLUGIN} skips ${agent.name}, which has no model. Give it a model, or inheritModelFrom.`,
        })),
    ),
  },
  {
    id: "slim-observer-enabled",
    severity: "warning",
    summary: "disabled_agents switches observer on",
    reason:
      "The list replaces the default, which is observer alone. An empty list, or an entry for observer, shows intent.",
    cure: "Add observer to the list.",
    examples: {
      failing: slimExample({ disabled_agents: ["designer"] }),
      passing: slimExample({ disabled_agents: ["designer", "observer"] }),
    },
    check: onDocument((_document, setup) => {
      const at = strongestMember(setup.slim.accepted, "disabled_agents");
      const agent = listTeam(setup).find(({ name }) => name === "observer");
      const names = disabledNames(setup.slim);
      if (!at || agent?.status !== "active" || agent.entries.length > 0 || names.length === 0) return [];
      const edits =
        at.node.kind === "list"
          ? addItems(at.node, ["observer"])
          : [replaceSpot(at.node, JSON.stringify([at.node.written, "observer"]))];
      const message = "This list replaces the default, and so switches observer on. Add observer to it to keep it off.";
      return [{ at, agent, message, fix: makeFix("Add observer to disabled_agents", ...edits) }];
    }),
  },
  {
    id: "slim-disable-ignored",
    severity: "warning",
    summary: "A name in disabled_agents disables nothing",
    reason: "orchestrator and councillor are protected, aliases are not resolved there, and a slip matches no agent.",
    cure: "Use the agent's internal name, or take the name out.",
    examples: {
      failing: slimExample({ disabled_agents: ["observer", "explore"] }),
      passing: slimExample({ disabled_agents: ["observer", "explorer"] }),
    },
    check: onDocument((document, setup) => {
      const list = strongestMember(setup.slim.accepted, "disabled_agents");
      return list?.source === document.source ? itemsOf(list.node).flatMap((item) => whyIgnored(item, setup)) : [];
    }),
  },
  {
    id: "slim-listed-twice",
    severity: "info",
    summary: "A display name lists an agent twice on version 1",
    reason:
      "The internal name is only hidden, and version 1 lists hidden agents, so the description is paid for twice.",
    cure: "Remove displayName, or deny the internal name in the orchestrator's task permission.",
    examples: { failing: slimExample({ agents: { oracle: { displayName: "sage" } } }), passing: slimExample({}) },
    check: onDocument((_document, setup) =>
      listTeam(setup).flatMap((agent) => {
        const at = agent.settings.get("displayName")?.member;
        if (!at || listedRegistrations(agent, setup.roster).length < 2) return [];
        const message = `OpenCode 1 lists ${agent.name} under both names, so its description is paid for twice. Remove displayName to list it once.`;
        return [{ at, agent, message }];
      }),
    ),
  },
  {
    id: "slim-unused-prompt",
    severity: "warning",
    summary: "A prompt file is never read",
    reason: "A file alone creates no agent, it is looked up by internal name, and an inline prompt beats it.",
    cure: "Name it after an agent, define that agent, or remove the file.",
    examples: {
      failing: { ...slimExample({}), ".opencode/oh-my-opencode-slim/docs.md": "Write docs.\n" },
      passing: {
        ...slimExample({ agents: { docs: MODEL } }),
        ".opencode/oh-my-opencode-slim/docs.md": "Write docs.\n",
      },
    },
    check: ({ file, setup, path }) => {
      // Where a config is discarded, nobody knows which agents were meant.
      if ("source" in file || !setup.roster.team || setup.slim.accepted.length < setup.slim.documents.length) return [];
      const agent = listTeam(setup).find(({ name }) => name === file.agent);
      const message = whyUnused(file, agent, setup);
      return message ? [{ path, line: 1, column: 1, message, agentId: agent && setup.ids.get(agent) }] : [];
    },
  },
]);
