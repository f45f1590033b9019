import { memberOf } from "@/lib/documents/tree";
import { readText } from "@/lib/hosts/kit/fields";
import type { Homes } from "@/lib/hosts/kit/homes";
import { isMarkdown } from "@/lib/hosts/kit/markdown/read";
import type { Fault, Reading } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import { BROWSER_AGENT, BUILT_IN_AGENTS } from "../catalog/catalog";
import { findExtensions, nameExtension } from "../layout/extensions";
import { isTrusted, readAcknowledgments, readSettings, type Settings } from "../layout/settings";
import { readAgents } from "./agent";

const EDIT_NOTE =
  "After this edit, Gemini CLI leaves the agent out until it is acknowledged again. Everyone who uses it has to start Gemini CLI in this project and accept it.";

export function load({ user, projects, checkout, isWhole }: Homes, survey: Survey): Reading[] {
  const { context } = survey;
  const own = user && readSettings(user, survey);
  const hasGate = isWhole && user !== null && own !== null;
  const isOpen = !hasGate || isTrusted(user, own, survey);
  const acknowledged = hasGate ? readAcknowledgments(user, survey) : null;
  const extensions = hasGate ? findExtensions(user, survey) : checkout ? [nameExtension(checkout, survey)] : [];

  function findConsentFault({ name, file, fields }: Reading): Fault | null {
    if (!isOpen) return warn("You have not trusted this folder. Start Gemini CLI here, and trust it.");
    const hash = acknowledged?.get(name ?? "");
    // A preview shows what an edit leads to once it is accepted, and its note says that it has to be.
    const isAccepted = hash === file.sha256 || hash === readText(fields, "agent_card_url");
    if (!acknowledged || isAccepted || context.previewed?.has(file.path)) return null;
    const cause = hash ? "It has changed since you acknowledged it." : "You have not acknowledged it yet.";
    return warn(`${cause} Start Gemini CLI in this project, and accept it.`);
  }

  return [...projects, ...(user ? [user] : []), ...extensions].flatMap((home) => {
    const isProjects = home.scope === "project";
    const deciding = isOpen ? (isWhole ? projects : isProjects ? [home] : []) : [];
    const layers = [...deciding.map((project) => readSettings(project, survey)), ...(own ? [own] : [])];
    return survey
      .findFiles(home, isMarkdown)
      .flatMap((found) => readAgents(found, context))
      .map((agent) => {
        const gate = findBuiltInFault(agent, layers) ?? (isProjects ? findConsentFault(agent) : null);
        return {
          ...agent,
          faults: agent.faults.length === 0 && gate ? [gate] : agent.faults,
          switchedOffBecause: explainSwitch(agent.name ?? "", layers),
          editNote: isProjects ? EDIT_NOTE : undefined,
        };
      });
  });
}

function warn(message: string): Fault {
  return { message, severity: "warning" };
}

/** `layers` are strongest first. */
function findOverride(name: string, layers: readonly Settings[]): { file: string; isOn: boolean } | undefined {
  return layers.flatMap(({ file, agents }) => {
    const isOn = agents?.overrides?.[name]?.enabled;
    return isOn === undefined ? [] : { file, isOn };
  })[0];
}

function findBuiltInFault({ name, fields }: Reading, layers: readonly Settings[]): Fault | null {
  const isOn = findOverride(name ?? "", layers)?.isOn;
  if (name === BROWSER_AGENT ? !isOn : !BUILT_IN_AGENTS.includes(name ?? "")) return null;
  return { at: memberOf(fields, "name"), message: `A built-in agent is called ${name}, and wins. Rename it.` };
}

function explainSwitch(name: string, layers: readonly Settings[]): string | undefined {
  const master = layers.find(({ experimental }) => experimental?.enableAgents !== undefined);
  if (master?.experimental?.enableAgents === false) return `experimental.enableAgents is false in ${master.file}.`;
  const override = findOverride(name, layers);
  return override?.isOn === false ? `agents.overrides switches it off in ${override.file}.` : undefined;
}
