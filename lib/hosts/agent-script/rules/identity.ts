import {
  EMPLOYEE_AGENT,
  findHandOffs,
  hasPlaceholder,
  isSampleUser,
  readSetting,
  type Script,
  SERVICE_AGENT,
} from "../loading/script";
import { lastStartingBy, lineEndAt } from "../parsing/lines";
import type { Entry } from "../parsing/tree";
import { entriesOf, entryOf, isConstant, valueIn } from "../parsing/walk";
import { each, FILE, type Flag, RELAXED, scriptRules } from "./checks";
import { agent, IDENTITY, SERVICE, under, withConfig } from "./examples";
import { shown } from "./queries";

const AGENT_TYPES = [
  SERVICE_AGENT,
  EMPLOYEE_AGENT,
  "EinsteinSDR",
  "SalesEinsteinCoach",
  "BankingServiceAgent",
  "ServicePlanner",
  "AppDevAgent",
  "CustomAgent",
  "LightningAppBuilder",
  "SalesCanvasAgent",
  "ScaleAgent",
  "ThirdPartyA2AAgent",
];
const OPTIONAL_KEYS = ["company", "role", "agent_version", "user_locale"];
const IDENTITY_KEYS = ["developer_name", "agent_name", "agent_label", "default_agent_user"];

export const identityRules = scriptRules("Agent identity", [
  {
    id: "ASV-CFG-001",
    severity: "blocking",
    summary: "The agent has no name or no description",
    reason: "Publishing needs the name. The description is optional to the compiler, so its absence only warns.",
    cure: "Set `developer_name` and `description` under `config`.",
    failing: agent({ identity: 'description: "Answers questions"' }),
    passing: agent(),
    check: (script) => {
      const flags: Flag[] = [];
      if (!script.identifier) flags.push({ at: FILE, message: "config gives neither developer_name nor agent_name." });
      if (!["description", "agent_description"].some((key) => readSetting(script, script.config, key))) {
        flags.push({ at: FILE, message: "config gives neither description nor agent_description.", ...RELAXED });
      }
      return flags;
    },
  },
  {
    id: "ASV-CFG-002",
    severity: "blocking",
    summary: "The agent's type and its user do not fit",
    reason: "A Service Agent runs as a user of its own, and an Employee Agent as whoever is signed in.",
    cure: "Set a known `agent_type`. Give a Service Agent a `default_agent_user`, and an Employee Agent none.",
    failing: agent({ kind: `agent_type: "${SERVICE_AGENT}"` }),
    passing: agent({ kind: SERVICE }),
    check: ({ type, user, kind }) => {
      if (!type && !user) return [{ at: FILE, message: "Neither agent_type nor default_agent_user is set." }];
      if (!type) return [{ at: FILE, severity: "warning", message: "Without agent_type, this is a Service Agent." }];
      if (!AGENT_TYPES.some((known) => known.toLowerCase() === type.text.toLowerCase())) {
        return [{ at: type.entry, message: `${shown(type.text)} is none of ${AGENT_TYPES.join(", ")}.` }];
      }
      if (kind === "service" && !user)
        return [{ at: type.entry, message: "A Service Agent needs a default_agent_user." }];
      if (kind === "employee" && user) return [{ at: user.entry, message: "An Employee Agent takes no default user." }];
      return [];
    },
  },
  {
    id: "ASV-CFG-003",
    severity: "warning",
    summary: "config has two descriptions",
    reason: "`description` and `agent_description` are one setting, so one text is lost.",
    cure: "Keep `description`.",
    failing: withConfig('agent_description: "Helps out"'),
    passing: agent(),
    check: ({ config }) => {
      const at = entryOf(config, "agent_description");
      return at && entryOf(config, "description") ? [{ at, message: "config has a description already." }] : [];
    },
  },
  {
    id: "ASV-CFG-004",
    severity: "warning",
    summary: "A comment follows default_agent_user",
    reason: "Scripts that read this line can take the comment for part of the user's name.",
    cure: "Put the comment on a line of its own.",
    failing: agent({ kind: `${SERVICE} # sandbox` }),
    passing: agent({ kind: `# sandbox\n${SERVICE}` }),
    check: (script) =>
      each(settingsCalled(script, ["default_agent_user"]), (entry) => {
        const at = script.comments[lastStartingBy(script.comments, lineEndAt(script.text, entry.start))];
        return at && at.start > entry.start ? { at, message: "This comment shares the user's line." } : null;
      }),
  },
  {
    id: "ASV-CFG-005",
    severity: "warning",
    summary: "An optional setting has an unusable value",
    reason: "An empty setting, or a switch that is not a boolean, does not do what it seems to.",
    cure: "Give it a proper value, or remove the line.",
    failing: withConfig('enable_enhanced_event_logs: "yes"'),
    passing: withConfig("enable_enhanced_event_logs: True"),
    check: (script) =>
      each(settingsCalled(script, ["enable_enhanced_event_logs", ...OPTIONAL_KEYS]), (at) => {
        const value = valueIn(at);
        if (OPTIONAL_KEYS.includes(at.key.text)) {
          const isEmpty = value ? value.kind === "string" && value.text.trim() === "" : at.children.length === 0;
          return isEmpty ? { at, message: `${at.key.text} is empty.` } : null;
        }
        if (isConstant(value, "True") || isConstant(value, "False")) return null;
        return { at, message: `${at.key.text} must be True or False.` };
      }),
  },
  {
    id: "ASV-CFG-006",
    severity: "blocking",
    summary: "A block's system: has a value on its line",
    reason: "The override is read from `instructions` under `system`. Text on the line itself can fail at publishing.",
    cure: "Nest the text as `instructions:` under `system:`.",
    failing: agent({ block: 'system: "Be formal."' }),
    passing: agent({ block: under("system:", 'instructions: "Be formal."') }),
    check: ({ blocks }) =>
      each(
        blocks.flatMap(({ entry }) => entryOf(entry, "system") ?? []),
        (at) =>
          at.value || at.hasArrow ? { at, message: 'This text belongs in "instructions:" under system.' } : null,
      ),
  },
  {
    id: "ASV-CFG-007",
    severity: "warning",
    summary: "A template's placeholder is left in",
    reason: "The value names nothing in any org.",
    cure: "Put in the real name, user or Flow.",
    failing: agent({ identity: IDENTITY.replace("Desk", "{{AgentName}}") }),
    passing: agent(),
    check: (script) => {
      const { user, kind, blocks, variables } = script;
      const entries = [
        ...settingsCalled(script, IDENTITY_KEYS),
        ...findHandOffs(script).flatMap(({ routeName }) => routeName?.entry ?? []),
      ];
      const flags: Flag[] = [
        ...entries.flatMap((entry) => valueIn(entry) ?? []),
        ...blocks.flatMap(({ entry }) => entry.name ?? []),
        ...variables.map(({ key }) => key),
      ]
        .filter(({ text }) => hasPlaceholder(text))
        .map((at) => ({ at, message: `${shown(at.text)} holds a placeholder.` }));
      if (kind === "service" && user && isSampleUser(user.text) && !hasPlaceholder(user.text)) {
        flags.push({ at: user.entry, message: `${shown(user.text)} is a sample address.` });
      }
      return flags;
    },
  },
]);

function settingsCalled({ sections }: Script, keys: readonly string[]): Entry[] {
  return sections
    .filter(({ key }) => key.text === "config" || key.text === "access")
    .flatMap(entriesOf)
    .filter(({ key }) => keys.includes(key.text));
}
