import { HOSTS } from "@/lib/hosts/hosts";
import { type Agent, labelOf, listReadings, residentWords } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { formatNumber, plural } from "@/lib/model/base/text";
import { atDescription, type Change, type ChangeReport, defineChangeRule, writeExample } from "../change";

interface Budget {
  words: number | undefined;
  /** Whose descriptions count. */
  called: string;
  covers(agent: Agent): boolean;
}

const SCOUT = writeExample("scout", "Finds where a symbol is used.");
const CONFIG = '{ "budget": 10 }\n';

export const overBudget = defineChangeRule({
  id: "over-budget",
  severity: "blocking",
  summary: "The change takes the description words above their budget, or further above it",
  reason:
    "Every listed description is sent at the start of every session. A set that is already over its budget may shrink or stay as it is, but not grow.",
  cure: "Shorten a description or remove an agent, or raise the budget on purpose.",
  examples: {
    failing: {
      "before/agents/scout.md": SCOUT,
      "after/agents/scout.md": SCOUT,
      "after/agents/scribe.md": writeExample("scribe", "Writes the notes for a release."),
      "after/stocktake/config.json": CONFIG,
    },
    passing: {
      "before/agents/scout.md": writeExample("scout", "Finds where a symbol is used, and lists each of the places."),
      "after/agents/scout.md": writeExample("scout", "Finds where a symbol is used, and lists all the places."),
      "after/stocktake/config.json": CONFIG,
    },
  },
  check: (change) => listBudgets(change).flatMap((budget) => checkBudget(budget, change)),
});

function listBudgets({ after, budget, configOf }: Change): Budget[] {
  const roots = unique(after.agents.map(({ root }) => root));
  const totals: Budget[] =
    budget === undefined
      ? roots.map((root) => ({
          words: configOf(root).budget,
          called: "The descriptions",
          // The base may have kept its agents under another root.
          covers: (agent) => roots.length === 1 || agent.root === root,
        }))
      : [{ words: budget, called: "The descriptions", covers: () => true }];
  const plugins = new Map(
    after.agents.flatMap(({ plugin, root }) => (plugin === null ? [] : [[plugin, root] as const])),
  );
  const ofPlugins = [...plugins].map(([plugin, root]): Budget => {
    const { pluginBudgets } = configOf(root);
    return {
      words: pluginBudgets.get(plugin) ?? pluginBudgets.get("*"),
      called: `The descriptions of the plugin ${plugin}`,
      covers: (agent) => agent.plugin === plugin,
    };
  });
  return [...totals, ...ofPlugins];
}

/** A session pays for one host, so each is held to the budget on its own. The one that is furthest over is told. */
function checkBudget({ words, called, covers }: Budget, change: Change): ChangeReport[] {
  if (words === undefined) return [];
  const [before, after] = [change.before.agents.filter(covers), change.after.agents.filter(covers)];
  const hosts = unique(listReadings(after).map(({ host }) => host));
  const [worst] = hosts
    .map((host) => ({ host, was: countWords(before, host), is: countWords(after, host) }))
    .filter(({ was, is }) => is > words && is > was)
    .sort((a, b) => b.is - a.is);
  if (!worst) return [];
  const { host, was, is } = worst;

  function measureGrowth(agent: Agent): number {
    const old = change.counterparts.get(agent);
    return countWords([agent], host) - countWords(old && covers(old) ? [old] : [], host);
  }
  const [most] = after
    .filter((agent) => change.isWanted(agent.path) && measureGrowth(agent) > 0)
    .sort((a, b) => measureGrowth(b) - measureGrowth(a));
  if (!most) return [];
  const reader = hosts.length > 1 ? ` that ${HOSTS.find(({ id }) => id === host)?.label} lists` : "";
  const totals = `${called}${reader} grow from ${formatNumber(was)} to ${plural(is, "word")}`;
  const over = `${formatNumber(is - words)} over the budget of ${formatNumber(words)}`;
  const message = `${totals}, which is ${over}. ${labelOf(most)} adds ${plural(measureGrowth(most), "word")}.`;
  return [{ ...atDescription(most), message }];
}

function countWords(agents: readonly Agent[], host: string): number {
  return residentWords(listReadings(agents).filter((reading) => reading.host === host));
}
