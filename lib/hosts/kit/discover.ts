import path from "node:path";
import { uniqueBy } from "@/lib/model/base/collections";
import type { Discovery, ScanContext } from "@/lib/model/scanning/host";
import type { Area } from "@/lib/model/scanning/launching";
import { addCompanions } from "./companions";
import { buildDefinition } from "./definition";
import { findHomes, type Homes } from "./homes";
import type { Reading } from "./reading";
import type { HostSpec, Subject } from "./spec";
import { Survey } from "./survey";

export function discover<Agent extends Reading>(
  spec: HostSpec<Agent>,
  context: ScanContext,
): Partial<Discovery<Subject<Agent>>> {
  const homes = findHomes(spec, context);
  if (!homes) return {};
  const survey = new Survey(spec.id, context);
  const subjects = settleClashes(spec, spec.load(homes, survey), context);
  addCompanions(spec, homes, survey);
  const isAudited = subjects.length > 0 || (context.options.hosts?.includes(spec.id) ?? false);
  const facts = { ...spec.facts?.(homes, survey), isAudited };
  const { companions, unreadable, problems, searched } = survey;
  return {
    definitions: subjects.map(({ definition }) => definition),
    subjects,
    roots: uniqueBy(
      subjects.map(({ agent }) => agent.home.root),
      (root) => root.path,
    ),
    companions,
    unreadable,
    problems,
    searched,
    facts,
    reach: { areas: listAreas(Object.keys(spec.promptFolders ?? {}), homes, context) },
  };
}

function listAreas(names: readonly string[], { user, projects, checkout }: Homes, { disk }: ScanContext): Area[] {
  return [...projects, user ?? [], checkout ?? []].flat().flatMap((home) =>
    names
      .map((name) => path.join(home.path, name))
      .filter((folder) => disk.kindOf(folder) === "folder")
      .map((folder) => ({ path: folder, holds: "text", project: home.root.base, plugin: null, editable: true })),
  );
}

/** The first agent that loads takes its key. */
function settleClashes<Agent extends Reading>(
  { id }: HostSpec<Agent>,
  agents: readonly Agent[],
  context: ScanContext,
): Subject<Agent>[] {
  const [byKey, byName] = [new Map<string, Agent>(), new Map<string, Agent>()];

  function claim(holders: Map<string, Agent>, key: string | null, agent: Agent): Agent | null {
    // A plain folder may hold many projects, which no session sees together.
    const within = `${context.target.kind === "plain" ? agent.home.root.base : ""}\0${key}`;
    const holder = holders.get(within) ?? null;
    if (!holder) holders.set(within, agent);
    return holder;
  }

  return agents.map((agent) => {
    const { lender, ignoredBecause, root } = agent.home;
    const loads = !agent.isNote && agent.faults.length === 0 && !agent.ignoredBecause && !ignoredBecause;
    const winner = loads ? claim(byKey, agent.clashKey ?? agent.name, agent) : null;
    const definition = buildDefinition(id, agent, winner);
    const namesake = definition.listingLine === null ? null : claim(byName, agent.name, agent);
    const isGuest = lender !== undefined && (context.options.hosts?.includes(lender) ?? true);
    return { path: agent.file.path, root: root.path, agent, definition, winner, namesake, isGuest, context };
  });
}
