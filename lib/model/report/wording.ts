// The report's sentences, which its page, its Markdown and the summary screen share.

import { qualifyName } from "../agents/agent";
import { formatNumber, plural } from "../base/text";
import type { BeforeAfter } from "../changes/decision";
import type { SwitchRecord } from "../changes/switch";
import { REVIEW_CAUSES } from "../ledger/summary";
import type { Departure, Movement, Report, ReportedVerdict } from "./report";

const DEPARTURES: Record<Departure, string> = {
  verdict: "removed by a verdict",
  switch: "switched off or moved",
  otherwise: "deleted, renamed or put out of use by other means",
};

export const SETTINGS_NOTE =
  "Add these to what your own files already hold. They name agents and plugins, and delete nothing.";

/** In UTC, so that it reads the same for every colleague. */
export function formatDay(at: number): string {
  return new Date(at).toISOString().slice(0, 10);
}

export function describeShift({ before, after }: BeforeAfter): string {
  return before === after ? formatNumber(after) : `${formatNumber(before)} → ${formatNumber(after)}`;
}

export function describeDepartures({ since, left, joined, replaced }: Movement): string {
  if (since === null) return "No audit or switch is on record on this machine, so there is nothing to compare with.";
  const ways = Object.entries(DEPARTURES).flatMap(([way, words]) => {
    const count = left.filter(({ how }) => how === way).length;
    return count > 0 ? `${formatNumber(count)} ${words}` : [];
  });
  const gone =
    left.length > 0
      ? `${plural(left.length, "agent has", "agents have")} left the listing: ${ways.join("; ")}`
      : "no agent has left the listing";
  const come = joined.length > 0 ? ` ${plural(joined.length, "has", "have")} joined it.` : "";
  const heirs = replaced.map(
    ({ name, hostLabel, by }) =>
      ` With ${qualifyName(name, hostLabel)} removed, ${by} has the same name and is listed in its place.`,
  );
  return `Since ${formatDay(since)}, ${gone}.${come}${heirs.join("")}`;
}

/** A sentence for each listing whose words have moved. */
export function describeWordsMoved({ listings }: Movement): string[] {
  return listings
    .filter(({ words }) => words.before !== words.after)
    .map(
      ({ label, words: { before, after } }) =>
        `${label} went from ${formatNumber(before)} to ${plural(after, "description word")}.`,
    );
}

export function describeOutcome({ action, verdict, isGone, isDissolveCandidate }: ReportedVerdict): string {
  const done =
    action === "applied"
      ? "applied"
      : action === "declined"
        ? "declined, so nothing changed"
        : action && "not yet decided";
  const notes = [
    done,
    isGone && "no longer there",
    isDissolveCandidate && verdict !== "Dissolve" && "Dissolve candidate",
  ];
  return notes.filter(Boolean).join("; ");
}

export function describeSwitch({ isInForce, tokens, use }: SwitchRecord): string {
  const saving =
    tokens > 0
      ? `It saves about ${plural(tokens, "token")} a session.`
      : "It saved no tokens in the project that it was made in.";
  return `${use}. ${isInForce ? saving : "It has been turned back since."}`;
}

export function listOpenPoints({ verdicts, unreviewed, isOpen }: Report): string[] {
  const present = verdicts.filter(({ isGone }) => !isGone);
  return [
    ...(isOpen ? ["The audit has not been closed."] : []),
    ...present.flatMap(({ name: bare, hostLabel, verdict, action, needsReview }) => {
      const name = qualifyName(bare, hostLabel);
      return [
        ...(action === "pending" || action === "skipped" ? [`${name}: ${verdict} waits for a decision.`] : []),
        ...(needsReview ? [`${name} is due for another review: ${REVIEW_CAUSES[needsReview]}.`] : []),
      ];
    }),
    ...(unreviewed > 0 ? [`${plural(unreviewed, "agent has", "agents have")} not been reviewed.`] : []),
  ];
}
