import { allowsAbsence, isIllustration } from "@/lib/analysis/launches/illustrations";
import { shortenName } from "@/lib/analysis/launches/names";
import { findLaunchCandidates, type LaunchCandidate, readLaunchTargets } from "@/lib/analysis/launches/targets";
import { uniqueBy } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { MissingLaunch } from "@/lib/model/scanning/graph";
import { isDocumentation } from "./resolve";
import type { Text } from "./text";

const remembered = new WeakMap<TextFile, LaunchCandidate[]>();

/** Launches that would find no agent, in the text that the user can mend. */
export function findMissingLaunches(texts: readonly Text[], targetRoot: string): MissingLaunch[] {
  // Prose calls a skill or a command an agent, too.
  const partNames = new Set(texts.flatMap(({ entry }) => (entry ? shortenName(entry.slice(1)) : [])));
  return texts.flatMap((text) => {
    const { file, hosts, source } = text;
    const [{ host, syntax, reach }] = hosts;
    const isIdle = source === "settings" || isDocumentation(text) || (source === "agent" && !text.isReached);
    if (!text.isEditable || !reach.hasAgent || isIdle) return [];

    const candidates = remembered.get(file) ?? findLaunchCandidates(file.text, syntax);
    remembered.set(file, candidates);
    const unknown = candidates
      .filter(({ name, form }) => form === "syntax" || (text.isReached && !partNames.has(shortenName(name))))
      .filter(({ name }) => hosts.every((each) => each.reach.hasAgent?.(name) === false));
    if (unknown.length === 0) return [];

    const root = text.agents[0]?.root ?? text.areas.find(({ plugin }) => plugin === null)?.path ?? targetRoot;
    const absent = readLaunchTargets(file.text, unknown);
    // One line that allows for an agent's absence speaks for the others in its file.
    const optional = new Set(absent.filter(allowsAbsence).map(({ name }) => name));
    const missing = absent
      .filter((target) => !optional.has(target.name) && !isIllustration(target, file.path))
      .map(({ name, line, column }) => ({ host, root, name, path: file.path, line, column }));
    return uniqueBy(missing, ({ name, line }) => `${line} ${name}`);
  });
}
