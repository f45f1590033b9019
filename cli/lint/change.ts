import { formatNumber, plural } from "@/lib/model/base/text";
import type { ChangeSummary, HostShift, Shift } from "@/lib/scan/change/summary";

export function formatDifference({ before, after }: Shift): string {
  return after === before ? "0" : `${after > before ? "+" : "−"}${formatNumber(Math.abs(after - before))}`;
}

/** The change in words and tokens, as a sentence for each host. */
export function describeCost(change: ChangeSummary): string {
  const [first, second] = change.hosts;
  if (!second) return first ? describeHost(first) : describeShift(change);
  return change.hosts.map((host) => `${host.label}: ${describeHost(host)}`).join(" ");
}

function describeHost(host: HostShift): string {
  if (host.listsNone) return "None of the agents is listed on this machine, so their descriptions are not counted.";
  if (host.uncounted === 0) return describeShift(host);
  return `${describeShift(host)} That leaves out ${plural(host.uncounted, "changed description")} not listed on this machine.`;
}

function describeShift({ words, tokens }: Pick<ChangeSummary, "words" | "tokens">): string {
  const added = words.after - words.before;
  const total = `${plural(words.after, "word")} (about ${plural(tokens.after, "token")} as listed)`;
  if (added === 0) return `The descriptions stay at ${total}.`;
  const saved = tokens.before - tokens.after;
  // After "saves", a sign would be read as turning the sense around.
  const unsigned = `${plural(Math.abs(saved), "token")}${saved < 0 ? " more" : ""}`;
  const tokenShift = `about ${added > 0 ? `${formatDifference(tokens)} tokens` : unsigned}`;
  const totals = `from ${formatNumber(words.before)} to ${formatNumber(words.after)} words`;
  return `This change ${added > 0 ? "adds" : "saves"} ${plural(Math.abs(added), "description word")} (${tokenShift}), ${totals} in all.`;
}
