import type { Definition } from "@/lib/model/agents/agent";
import { sumOf } from "@/lib/model/base/collections";
import { compareText, countWords, plural } from "@/lib/model/base/text";
import type { ScanContext } from "@/lib/model/scanning/host";
import { STOCK_DESCRIPTIONS } from "../catalog/catalog";
import { withIncludedFiles } from "../layout/included-files";
import type { Setup } from "../layout/setup";
import { SLIM_BUILT_INS } from "../slim/catalog";
import { isSlim, type Registration, type Resolved } from "./resolved";

interface Cost {
  words: number;
  /** Why the words are other than those of the description as shown. */
  caveat: string | null;
  isEstimate: boolean;
}

export function resolveDescription({ settings }: Registration, context: ScanContext): string {
  const description = settings.get("description");
  return description ? withIncludedFiles(description, context) : "";
}

/** A line for each name that it is listed under. */
export function formatListingLine(listed: readonly Registration[], { context, roster }: Setup): string | null {
  const stock = STOCK_DESCRIPTIONS[roster.version];
  const lines = listed
    .toSorted((a, b) => compareText(a.name, b.name))
    .map((each) => `- ${each.name}: ${each.settings.has("description") ? resolveDescription(each, context) : stock}`);
  return lines.length > 0 ? lines.join("\n") : null;
}

export function measureResidency(
  agent: Resolved,
  listed: readonly Registration[],
  setup: Setup,
): Definition["residency"] {
  if (listed.length === 0 && !agent.settings.has("description")) return undefined;
  const costs = (listed.length > 0 ? listed : [agent]).map((each) => measureCost(each, agent, setup));
  const alsoSent = agent.status === "active" ? (agent.settings.get("orchestratorPrompt")?.shown ?? "") : "";
  const routing = countWords(alsoSent);
  const notes = [
    costs.find(({ caveat }) => caveat !== null)?.caveat,
    listed.length > 1 &&
      `It is listed as ${listed.map(({ name }) => name).join(" and as ")}, so its description counts twice.`,
    routing > 0 &&
      `The count includes its orchestratorPrompt (${plural(routing, "word")}), which the orchestrator always carries.`,
  ].filter(Boolean);
  if (notes.length === 0) return undefined;
  const words = sumOf(costs, (cost) => cost.words) + routing;
  return { words, isEstimate: costs.some((cost) => cost.isEstimate), note: notes.join(" "), alsoSent };
}

function measureCost(registration: Registration, agent: Resolved, { context, roster }: Setup): Cost {
  const setting = registration.settings.get("description");
  const estimate = (words: number, caveat: string): Cost => ({ words, caveat, isEstimate: true });
  if (!setting)
    return estimate(
      countWords(STOCK_DESCRIPTIONS[roster.version]),
      "It has no description, so OpenCode lists a stock sentence.",
    );
  if (setting.member?.source.isPrivate) {
    const caveat = "Its description is set in an environment variable, so it is counted but not shown.";
    return { words: countWords(String(setting.data)), caveat, isEstimate: false };
  }
  const words = countWords(resolveDescription(registration, context));
  if (setting.entry) return { words, caveat: null, isEstimate: false };
  if (agent.kind === "slim-custom") return estimate(words, "It has no description, so the plugin lists a placeholder.");

  const counted = isSlim(agent) ? SLIM_BUILT_INS.get(agent.name)?.words : null;
  const basis = counted ? "the count is that of version 2.2.24" : "the count is that of this summary";
  const owner = isSlim(agent) ? "the plugin's" : "OpenCode's";
  return estimate(
    counted ?? words,
    `Its real description is in ${owner} code: the text here is a summary, and ${basis}.`,
  );
}
