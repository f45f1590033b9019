import { formatNumber, plural } from "../base/text";
import type { SwitchRecord } from "../changes/switch";
import { parseVerdict, VERDICTS } from "../reviews/verdict";
import type { Count } from "../usage";
import { html, type Markup } from "./markup";
import type { ListingChange, Movement, Report, ReportedVerdict } from "./report";
import { STYLE } from "./style";
import {
  describeDepartures,
  describeOutcome,
  describeSwitch,
  formatDay,
  listOpenPoints,
  SETTINGS_NOTE,
} from "./wording";

/** One self-contained page. It has no script, and its policy forbids every request. */
export function writeReportPage(report: Report): string {
  const { place, at, unread, movement, verdicts, switches, settings } = report;
  const open = listOpenPoints(report);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Agent stocktake of ${place}, ${formatDay(at)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<p class="muted">Agent stocktake of <bdi>${place}</bdi>, ${formatDay(at)}</p>
${unread.length > 0 && html`<p class="alert"><strong>Not read, so the figures are incomplete:</strong> ${unread.join(", ")}</p>`}
<h1>${writeHeadline(movement)}</h1>
<p>${describeDepartures(movement)}</p>
<p class="muted">The description of every listed agent is sent to the model whether the agent is used or not, and each one makes the choice among the rest harder.</p>
${drawListings(movement)}
${nameOtherMoves(movement)}
<h2>Still open</h2>
${open.length > 0 ? html`<ul>${open.map((point) => html`<li>${point}</li>\n`)}</ul>` : html`<p>No review or decision is waiting.</p>`}
<h2>Verdicts</h2>
${verdicts.length > 0 ? drawTable(["Agent", "Verdict", "Reason"], verdicts.map(drawVerdict)) : html`<p>No agent has a verdict yet.</p>`}
${
  switches.length > 0 &&
  html`<h2>Switches</h2>
<p class="muted">A switch changes where something loads. It deletes nothing, and can be turned back.</p>
${drawTable(["Switch", "Use and saving", "Reason"], switches.map(drawSwitch))}`
}
${
  settings.length > 0 &&
  html`<h2>Settings to copy</h2>
<p class="muted">${SETTINGS_NOTE}</p>
${settings.map(({ path, text }) => html`<h3>${path}</h3>\n<pre>${text}</pre>\n`)}`
}
<footer>Written by Agent Stocktake. Tokens are estimates, counts of use are lower bounds, and dates are in UTC.</footer>
</main>
</body>
</html>`.source;
}

function writeHeadline({ listings, left }: Movement): string {
  const [only, other] = listings;
  if (!only) return "No agent is listed";
  if (other)
    return left.length > 0
      ? `${plural(left.length, "agent has", "agents have")} left the listing`
      : "What the agents cost, listing by listing";
  const { agents, words } = only;
  const now = `${plural(agents.after, "agent")} with ${plural(words.after, "description word")}`;
  if (words.before === words.after) return now;
  return `${now}, ${words.after < words.before ? "down" : "up"} from ${formatNumber(words.before)}`;
}

/** Every bar is on one scale, which starts at zero. */
function drawListings({ since, listings }: Movement): Markup[] {
  const most = Math.max(1, ...listings.flatMap(({ words }) => [words.before, words.after]));
  const drawBar = ({ agents, words }: ListingChange, side: "before" | "after"): Markup =>
    html`<div class="bar ${side}"><span class="muted">${side === "before" ? "Before" : "Now"}</span><svg aria-hidden="true"><rect width="${((100 * words[side]) / most).toFixed(1)}%" height="14" rx="2"/></svg><span>${plural(words[side], "word")}, ${plural(agents[side], "agent")}</span></div>`;
  return listings.map(
    (listing) => html`<figure aria-label="${listing.label}">
<strong>${listing.label}</strong>
${since !== null && drawBar(listing, "before")}
${drawBar(listing, "after")}
<figcaption>Words of description. The listing now takes about ${plural(listing.tokens, "token")}.</figcaption>
</figure>\n`,
  );
}

/** Neither table below has a row for these. */
function nameOtherMoves({ left, joined }: Movement): Markup[] {
  const gone = left.filter(({ how }) => how === "otherwise").map(({ name }) => name);
  return Object.entries({ "Left by other means": gone, Joined: joined })
    .filter(([, names]) => names.length > 0)
    .map(([title, names]) => html`<p><span class="muted">${title}:</span> ${names.join(", ")}</p>`);
}

function drawTable([subject, middle, last]: [string, string, string], rows: Markup[]): Markup {
  return html`<table>
<thead><tr><th scope="col" style="width: 24%">${subject}</th><th scope="col" style="width: 22%">${middle}</th><th scope="col">${last}</th></tr></thead>
<tbody>
${rows}</tbody>
</table>`;
}

function drawVerdict(row: ReportedVerdict): Markup {
  const { name, hostLabel, descWords, usage90d: count, verdict, reason } = row;
  const kind = parseVerdict(verdict)?.kind;
  const size = [hostLabel, descWords !== null && plural(descWords, "word")].filter(Boolean).join(", ");
  return html`<tr><th scope="row">${drawName(name)}<small>${size}</small><small>${describeUse(count)}</small></th>
<td><span class="${kind ? VERDICTS[kind].effect : ""}">${verdict}</span><small>${describeOutcome(row)}</small></td>
<td>${drawReason(reason)}</td></tr>\n`;
}

function describeUse(count: Count): string {
  if (count.kind === "at-least") return `${plural(count.launches, "launch", "launches")} in 90 days`;
  const launches = plural(count.seen, "launch", "launches");
  if (count.coveredDays > 0) return `${launches} in the ${plural(count.coveredDays, "day")} covered`;
  return count.seen > 0 ? `${launches} seen` : "Use not measured";
}

function drawSwitch(made: SwitchRecord): Markup {
  return html`<tr><th scope="row">${drawName(made.title)}<small>${formatDay(made.at)}</small></th>
<td>${describeSwitch(made)}</td>
<td>${drawReason(made.reason)}</td></tr>\n`;
}

/** A long name or path wraps between its parts, where a browser would only break at a space or a hyphen. */
function drawName(name: string): Markup[] {
  return name.split(/(?<=[_:/])(?=\w)/).map((part, index) => (index > 0 ? html`<wbr>${part}` : html`${part}`));
}

function drawReason(reason: string): Markup {
  return reason ? html`<bdi>${reason}</bdi>` : html`<span class="muted">No reason was given.</span>`;
}
