import { memberOf } from "@/lib/documents/tree";
import { agentId } from "@/lib/hosts/identity";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { HostFacts } from "@/lib/model/scanning/scan";
import type { Version } from "../catalog/catalog";
import type { Resolved } from "../loading/resolved";
import { buildRoster, type Roster } from "../loading/roster";
import { readSlimConfig, type SlimConfig } from "../slim/config";
import { type PromptFile, readPromptFiles } from "../slim/prompts";
import { findDatabase, versionOfDatabase } from "./database";
import { createShelf, type Document, type Shelf } from "./documents";
import { findLayout, type Layout } from "./layers";

const TELLING_KEYS: [Version, string[]][] = [
  [2, ["agents", "plugins", "permissions"]],
  [1, ["agent", "plugin", "permission", "mode"]],
];

/** OpenCode as it is set up for one target. */
export interface Setup {
  context: ScanContext;
  layout: Layout;
  shelf: Shelf;
  slim: SlimConfig;
  promptFiles: PromptFile[];
  version: Version;
  facts: HostFacts;
  /** On the assumed version. */
  roster: Roster;
  /** What the other version would make of the same files. */
  otherRoster(): Roster;
  ids: Map<Resolved, string>;
}

export function readSetup(context: ScanContext): Setup | null {
  const layout = findLayout(context);
  if (!layout) return null;
  const shelf = createShelf(context);
  const documentsOn = (version: Version): Document[] => layout.layers[version].flatMap(shelf.documentsOf);
  const database = findDatabase(context.disk, context.environment);
  const configs = [...layout.layers[2], ...layout.layers[1]].filter(({ kind }) => kind !== "markdown");
  const { version, because } = inferVersion(context, database, configs.flatMap(shelf.documentsOf));

  const slim = readSlimConfig(layout, shelf, context);
  const promptFiles = readPromptFiles(slim, context.disk, shelf);
  const rosterOn = (each: Version): Roster =>
    buildRoster({ documents: documentsOn(each), slim, promptFiles, isWhole: layout.isWhole }, each, context);
  const roster = rosterOn(version);
  let other: Roster | undefined;

  const signs = [roster.documents, slim.documents, shelf.unreadable, shelf.problems];
  const isPresent = database !== null || chosenVersion(context) !== null || signs.some((each) => each.length > 0);
  return {
    context,
    layout,
    shelf,
    slim,
    promptFiles,
    version,
    facts: isPresent ? { assumed: { version, because }, database } : {},
    roster,
    otherRoster: () => (other ??= rosterOn(version === 1 ? 2 : 1)),
    ids: assignIds(roster.agents),
  };
}

export function chosenVersion({ options }: ScanContext): { version: Version; because: string } | null {
  const chosen = options.hostFlags?.opencode;
  return chosen ? { version: chosen === "1" ? 1 : 2, because: "--opencode says so" } : null;
}

function inferVersion(
  context: ScanContext,
  database: string | null,
  configs: readonly Document[],
): { version: Version; because: string } {
  const chosen = chosenVersion(context);
  if (chosen) return chosen;
  const recorded = database === null ? null : versionOfDatabase(context.disk, database);
  if (recorded) return { version: recorded, because: `its database has the tables of version ${recorded}` };

  for (const [version, keys] of TELLING_KEYS) {
    for (const { tree, name } of configs) {
      const key = keys.find((each) => memberOf(tree, each));
      if (key) return { version, because: `${name} uses "${key}", a key of version ${version}` };
    }
  }
  return { version: 2, because: "nothing points to version 1" };
}

/** By root and key, so that an id survives a repair and a change of version. Those that load have first pick. */
function assignIds(agents: readonly Resolved[]): Map<Resolved, string> {
  const ids = new Map<Resolved, string>();
  const taken = new Set<string>();
  for (const agent of agents) {
    const strongest = agent.entries.at(-1);
    const parts = [agent.home.place.root.path, strongest?.form === "markdown" ? strongest.key : agent.name];
    const plain = agentId("opencode", ...parts);
    const id = taken.has(plain) ? agentId("opencode", ...parts, agent.home.source.path, strongest?.form ?? "") : plain;
    taken.add(id);
    ids.set(agent, id);
  }
  return ids;
}
