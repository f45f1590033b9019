import type { LintSubject } from "@/lib/model/agents/finding";
import type { HostResident } from "@/lib/model/agents/resident";
import { uniqueBy } from "@/lib/model/base/collections";
import type { Discovery, Host, ScanContext } from "@/lib/model/scanning/host";

export type Found = Discovery<LintSubject>;

const NOTHING: Found = {
  definitions: [],
  subjects: [],
  roots: [],
  companions: [],
  unreadable: [],
  problems: [],
  searched: [],
  facts: {},
  reach: { areas: [] },
};

/** What a host finds in the target and in the folders nested in it, each read as if it had been named. */
export function discoverAll(host: Host, [outer, ...nested]: readonly [ScanContext, ...ScanContext[]]): Found {
  const own = { ...NOTHING, ...host.discover(outer) };
  if (nested.length === 0) return own;

  // A link, or a host that searches subfolders itself, can lead to one file twice.
  const seen = new Set<string>();
  const locate = ({ path }: { path: string }): string => outer.disk.realPath(path);
  const note = (found: Found): Found => {
    for (const each of [...found.definitions, ...found.subjects]) seen.add(locate(each));
    return found;
  };
  const isNew = (each: { path: string }): boolean => !seen.has(locate(each));
  note(own);
  const inner = nested.map((context) => {
    const found = { ...NOTHING, ...host.discover(context) };
    const definitions = found.definitions.filter(isNew);
    for (const { id } of definitions) outer.nestedTargets?.set(id, context.target);
    return note({ ...found, definitions, subjects: found.subjects.filter(isNew) });
  });
  return merge([own, ...inner]);
}

function merge(all: readonly Found[]): Found {
  const lookUps = all.flatMap(({ reach }) => reach.hasAgent ?? []);
  const readers = all.flatMap(({ readResident }) => readResident ?? []);
  const withAgents = all.filter(({ definitions }) => definitions.length > 0);
  function hasAgent(name: string): boolean | null {
    const answers = lookUps.map((lookUp) => lookUp(name));
    return answers.includes(true) || (answers.includes(null) ? null : false);
  }
  return {
    definitions: all.flatMap((found) => found.definitions),
    subjects: all.flatMap((found) => found.subjects),
    roots: all.flatMap((found) => found.roots),
    companions: uniqueBy(
      all.flatMap((found) => found.companions),
      ({ path }) => path,
    ),
    unreadable: uniqueBy(
      all.flatMap((found) => found.unreadable),
      ({ path }) => path,
    ),
    problems: all.flatMap((found) => found.problems),
    searched: (withAgents.length > 0 ? withAgents : all).flatMap((found) => found.searched),
    facts: Object.assign({}, ...[...withAgents, ...all].map((found) => found.facts).reverse()),
    reach: {
      ...all[0]?.reach,
      areas: all.flatMap(({ reach }) => reach.areas),
      ...(lookUps.length > 0 && { hasAgent }),
    },
    ...(readers.length > 0 && { readResident: () => mergeResident(readers.map((read) => read())) }),
  };
}

/** No session holds the skills of two projects, so the budgets are those of the first that has any. */
function mergeResident(all: readonly HostResident[]): HostResident {
  const first = all.find(({ files }) => files.length > 0) ?? all[0];
  return {
    files: uniqueBy(
      all.flatMap(({ files }) => files),
      ({ path }) => path,
    ),
    measureBudgets: first?.measureBudgets ?? (() => []),
    notCounted: first?.notCounted ?? [],
  };
}
