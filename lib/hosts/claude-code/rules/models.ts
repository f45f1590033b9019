import type { Report } from "@/lib/model/agents/finding";
import { quoted } from "@/lib/rules/define";
import { CATALOG_DATE, CURRENT_MODELS, DEPRECATED_MODELS, MODEL_ALIASES, RETIRED_MODELS } from "../catalog/catalog";
import type { AgentSubject } from "../loading/subject";
import { agentRules, atLine, atValue, entryOf, frontmatterExamples, replacingWord } from "./checks";

const LONG_CONTEXT = /\[1m\]$/i;
const FAMILY = /sonnet|opus|haiku|fable/i;
const MODEL_ID = /^claude-[a-z]+-\d+(-\d+){0,2}(-[a-z]+)?$/;
const BEFORE_CLAUDE_4 = /^claude-(instant|[123])([.-]|$)/;
/** Amazon Bedrock's ids and ARNs, and Google Cloud's ids. */
const CLOUD_ID = /^arn:|^([a-z-]+\.)?anthropic\.claude-|^claude-[\w-]+@/;

type Standing = "alias" | "current" | "deprecated" | "retired" | "unverified" | "cloud" | "not-an-id";

function undated(id: string): string {
  return id.replace(/-(\d{8}|latest)$/, "");
}

function classifyModel(model: string, configured: readonly string[]): Standing {
  const id = model.replace(LONG_CONTEXT, "");
  if (MODEL_ALIASES.includes(id.toLowerCase())) return "alias";
  // A single word in the config is a newer alias, and anything else a newer id.
  if (configured.includes(id)) return /^[a-z]+$/.test(id) ? "alias" : "current";
  if (CURRENT_MODELS.includes(id)) return "current";
  if (CLOUD_ID.test(id)) return "cloud";
  if (DEPRECATED_MODELS.has(undated(id))) return "deprecated";
  if (RETIRED_MODELS.includes(undated(id)) || BEFORE_CLAUDE_4.test(id)) return "retired";
  return MODEL_ID.test(id) ? "unverified" : "not-an-id";
}

/** `messages` has the standings that the rule is about. The fix, where it is certain, is the alias. */
function modelReports(
  agent: AgentSubject,
  messages: Partial<Record<Standing, (model: string) => string>>,
  isCertain: boolean,
): Report[] {
  const entry = entryOf(agent, "model");
  const model = typeof entry?.value === "string" ? entry.value.trim() : "";
  if (!entry || model === "") return [];
  const standing = classifyModel(model, agent.context.configOf(agent.root).models);
  const fault = messages[standing]?.(model);
  if (fault === undefined) return [];
  if (standing === "not-an-id" || standing === "retired") {
    if (agent.gateway.models.has(model)) return [];
    const message = `${fault} That is right only if the gateway in ANTHROPIC_BASE_URL serves it.`;
    if (agent.gateway.isInUse) return [{ ...atValue(agent, entry), message, severity: "info" }];
  }

  const family = FAMILY.exec(model)?.[0].toLowerCase();
  const alias = model === "default" ? "inherit" : family && family + (LONG_CONTEXT.exec(model)?.[0] ?? "");
  const fix = isCertain && alias ? replacingWord(agent, `Change the model to ${alias}`, entry, alias) : undefined;
  return [
    {
      ...atValue(agent, entry),
      message: `${fault} Use ${alias ? `the alias ${alias}` : "an alias such as sonnet, or inherit"}.`,
      fix,
    },
  ];
}

function deprecation(model: string): string {
  const end = DEPRECATED_MODELS.get(undated(model.replace(LONG_CONTEXT, "")));
  return `The model ${model} is deprecated${end ? `, and ends on ${end}` : ""}.`;
}

export const modelRules = agentRules("Models", "currency", [
  {
    id: "retired-model",
    severity: "blocking",
    summary: "The model is retired",
    reason:
      "The API no longer serves it. The host sends most such ids as they are, and quietly swaps a few for another model.",
    cure: "Use the family's alias, which follows new releases.",
    examples: frontmatterExamples("model: claude-3-5-sonnet-20241022", "model: sonnet"),
    check: (agent) => modelReports(agent, { retired: (model) => `The model ${quoted(model)} is retired.` }, true),
  },
  {
    id: "invalid-model",
    severity: "blocking",
    summary: "The model is neither an alias nor an id",
    reason:
      "The host does not check the value. It goes to the API as typed, and the launch fails there. Behind a gateway (`ANTHROPIC_BASE_URL`) this is only a note.",
    cure: "Use sonnet, opus, haiku, fable or inherit. If a gateway of yours serves the name, add it to `models` in the config.",
    examples: frontmatterExamples("model: sonnet-4.6", "model: claude-sonnet-4-6"),
    check: (agent) =>
      modelReports(
        agent,
        {
          "not-an-id": (model) =>
            `${quoted(model)} is neither an alias nor a Claude model id, and goes to the API as typed.`,
        },
        true,
      ),
  },
  {
    id: "deprecated-model",
    severity: "warning",
    summary: "The model is deprecated",
    reason: "It still works, and will stop on its retirement date.",
    cure: "Use the family's alias.",
    examples: frontmatterExamples("model: claude-opus-4-5", "model: opus"),
    check: (agent) => modelReports(agent, { deprecated: deprecation }, true),
  },
  {
    id: "pinned-model",
    severity: "info",
    strictSeverity: "blocking",
    summary: "The model is pinned to an id",
    reason: "An id stays behind as new models appear, and is retired in the end.",
    cure: "Use the family's alias, unless the pin is deliberate.",
    examples: frontmatterExamples("model: claude-sonnet-4-6", "model: sonnet"),
    check: (agent) =>
      modelReports(
        agent,
        {
          current: (model) => `The model is pinned to ${quoted(model)}.`,
          cloud: (model) =>
            `The model is pinned to ${quoted(model)}, which its cloud provider will retire on a date of its own.`,
          unverified: (model) =>
            `The model is pinned to ${quoted(model)}, which is not in the catalog of ${CATALOG_DATE}.`,
        },
        false,
      ),
  },
  {
    id: "missing-model",
    severity: "off",
    strictSeverity: "blocking",
    summary: "No model is named",
    reason: "The agent then runs on whatever the session does, and its cost and skill vary with that.",
    cure: "Name an alias. `inherit` says that following the session is intended.",
    examples: frontmatterExamples("", "model: inherit"),
    check(agent): Report[] {
      const { skip, unread } = agent.loaded;
      const entry = entryOf(agent, "model");
      const isNamed = typeof entry?.value === "string" && entry.value.trim() !== "";
      return skip || unread || isNamed
        ? []
        : [
            {
              ...atLine(agent, entry?.line ?? 1),
              message: "It names no model. Add an alias such as sonnet, or inherit.",
            },
          ];
    },
  },
]);
