import { groupBy, memoize } from "@/lib/model/base/collections";
import { clip } from "@/lib/model/base/text";
import type { Version } from "../catalog/catalog";
import type { Setup } from "../layout/setup";
import { lastRuleFinder, matches, type Permission } from "../loading/permissions";
import { whereIs } from "../loading/resolved";
import { type Note, onDocument } from "./checks";

type Written = Permission & { origin: NonNullable<Permission["origin"]> };

const ABSOLUTE_PATH = /^(\/|~\/|\$HOME\/|[A-Za-z]:[\\/])/;

/** An agent's rule may overrule a top-level one on purpose, so each of the two stacks is judged by itself. */
export function onStacks(
  judge: (rules: readonly Permission[], version: Version) => Note[],
): ReturnType<typeof onDocument> {
  const judgeAll = memoize(({ roster, version }: Setup) => {
    const notes = [
      ...judge(roster.permissions, version),
      ...roster.agents.flatMap((agent) => judge(agent.permissions, version).map((note) => ({ ...note, agent }))),
    ];
    return groupBy(notes, ({ at }) => at.source);
  });
  return onDocument((document, setup) => judgeAll(setup).get(document.source) ?? []);
}

/** Each written rule that a later, wider one with another outcome takes the place of. */
function listCancelled(rules: readonly Permission[]): { rule: Written; by: Written }[] {
  const wide = rules.filter(({ action, resource }) => resource === "*" || action.includes("*"));
  const lastWide = lastRuleFinder(wide);
  const positions = new Map(rules.map((rule, index) => [rule, index]));
  return rules.flatMap((rule, index) => {
    const { action, resource, effect } = rule;
    const by = lastWide(action, (each) => matches(each.resource, resource));
    if (!isWritten(rule) || !by || !isWritten(by) || by.effect === effect || (positions.get(by) ?? 0) <= index)
      return [];
    // The same key set again is an override, and meant as one.
    return (by.action === action && by.resource === resource) || by.origin.at.source.isPrivate ? [] : { rule, by };
  });
}

function isWritten(rule: Permission): rule is Written {
  return rule.origin !== null;
}

export function noteLostRestrictions(rules: readonly Permission[]): Note[] {
  return listCancelled(rules)
    .filter(({ by }) => by.effect === "allow")
    .map(({ rule, by: { origin } }) => ({
      at: rule.origin.at,
      message: `This restriction does nothing: ${origin.shown} in ${whereIs(origin.at)} comes later, and wins. Put the wider rule first.`,
    }));
}

/** Another file may tighten this one's rules on purpose. */
export function noteLostAllowances(rules: readonly Permission[]): Note[] {
  const lost = listCancelled(rules).filter(
    ({ rule, by }) => by.effect !== "allow" && rule.origin.at.source === by.origin.at.source,
  );
  return [...groupBy(lost, ({ by }) => by)].map(([{ origin }, cancelled]) => {
    const above = clip(cancelled.map(({ rule }) => rule.origin.shown).join(", "), 200);
    return {
      at: origin.at,
      message: `${origin.shown} comes last and wins, so it cancels ${above}. Put the wider rule first.`,
    };
  });
}

export function noteAbsolutePaths(rules: readonly Permission[], version: Version): Note[] {
  return (version === 1 ? rules : [])
    .filter(isWritten)
    .filter(({ action, resource }) => action === "edit" && ABSOLUTE_PATH.test(resource))
    .map(({ origin }) => ({
      at: origin.at,
      message: `${origin.shown} matches nothing: OpenCode 1 compares paths relative to the worktree. Write it from the repository's root.`,
    }));
}
