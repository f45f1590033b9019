import { qualifyName } from "../agents/agent";
import { formatNumber } from "../base/text";
import { escapeMarkdown } from "../ledger/summary";
import type { Report } from "./report";
import {
  describeDepartures,
  describeOutcome,
  describeShift,
  describeSwitch,
  formatDay,
  listOpenPoints,
  SETTINGS_NOTE,
} from "./wording";

/** What stands above the table of agents. It has no table of its own, so the first one stays the agents'. */
export function writeMarkdownHead(report: Report): string {
  const { place, at, unread, movement, verdicts, switches, settings } = report;
  const totals = movement.listings.map(
    ({ label, agents, words, tokens }) =>
      `${label}. Agents: ${describeShift(agents)}. Description words: ${describeShift(words)}. Tokens now: about ${formatNumber(tokens)}.`,
  );
  const gone = verdicts
    .filter(({ isGone }) => isGone)
    .map(
      (each) => `${qualifyName(each.name, each.hostLabel)}: ${each.verdict} (${describeOutcome(each)}). ${each.reason}`,
    );
  const thrown = switches.map(
    (each) =>
      `${each.title}. ${describeSwitch(each)} ${each.reason ? `Reason: ${each.reason}` : "No reason was given."}`,
  );
  // Indented, since no text can close such a block.
  const snippets = settings.flatMap(({ path, text }) => [`In ${escapeMarkdown(path)}:`, text.replace(/^/gm, "    ")]);
  return [
    `# Agent stocktake of ${escapeMarkdown(place)}, ${formatDay(at)}`,
    ...(unread.length > 0 ? [`Not read, so the figures are incomplete: ${escapeMarkdown(unread.join(", "))}`] : []),
    escapeMarkdown(describeDepartures(movement)),
    ...writeList(null, totals),
    ...writeList("Removed agents", gone),
    ...writeList("Switches", thrown),
    ...writeList("Still open", listOpenPoints(report)),
    ...(snippets.length > 0 ? ["## Settings to copy", SETTINGS_NOTE, ...snippets] : []),
    "## Agents",
  ].join("\n\n");
}

function writeList(title: string | null, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  // A name could open a heading or a list of its own.
  const lines = items.map(
    (item) =>
      `- ${escapeMarkdown(item)
        .trim()
        .replace(/^(\d*)([#+.)-])/, "$1\\$2")}`,
  );
  return [...(title ? [`## ${title}`] : []), lines.join("\n")];
}
