import { HOSTS, PLACES } from "@/lib/hosts/hosts";
import type { LintSubject } from "@/lib/model/agents/finding";
import { unique } from "@/lib/model/base/collections";
import type { Problem } from "@/lib/model/base/errors";
import { compareText } from "@/lib/model/base/text";
import type { Overlay } from "@/lib/model/changes/edit";
import type { Config } from "@/lib/model/scanning/config";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Discovery, ScanContext } from "@/lib/model/scanning/host";
import type { Pair, Scan, ScanOptions, Target } from "@/lib/model/scanning/scan";
import { readConfig } from "./config";
import { createDisk } from "./disk";
import { measure } from "./measure";
import { overlayDisk } from "./overlay-disk";
import { createPairFinder, DEFAULT_DUP_THRESHOLD, type PairFinder, type Pairs } from "./pairs";
import { compareFindings, findingsByAgent, runRules } from "./run-rules";
import { resolveTarget } from "./target";

const NOTHING: Discovery<LintSubject> = {
  definitions: [],
  subjects: [],
  roots: [],
  companions: [],
  unreadable: [],
  problems: [],
  searched: [],
  facts: {},
};

export interface Scanner {
  /** For the hosts' editors. */
  context(): ScanContext;
  /** The disk as it is now or, with an overlay, as it would be. */
  scan(overlay?: Overlay): Scan;
  /** For the web app, whose bundle cannot load SQLite and so must not make a scanner of its own. */
  createAnother(options: ScanOptions, environment: Environment): Scanner;
}

export function createScanner(options: ScanOptions, environment: Environment): Scanner {
  const disk = createDisk();
  const target = resolveTarget(options.dir, environment, disk);
  const findPairs = createPairFinder(dupThresholdOf(options));
  return {
    createAnother: createScanner,
    context: () => createContext(disk, environment, options, target, []),
    scan(overlay): Scan {
      const configProblems: Problem[] = [];
      const seen = overlay ? overlayDisk(disk, overlay) : disk;
      return scan(createContext(seen, environment, options, target, configProblems), configProblems, findPairs);
    },
  };
}

function createContext(
  disk: Disk,
  environment: Environment,
  options: ScanOptions,
  target: Target,
  problems: Problem[],
): ScanContext {
  const configs = new Map<string, Config>();
  function configOf(root: string): Config {
    const known = configs.get(root);
    if (known) return known;
    const read = readConfig(root, disk);
    configs.set(root, read.config);
    problems.push(...read.problems);
    return read.config;
  }
  return { disk, environment, options, target, places: PLACES, configOf };
}

function scan(context: ScanContext, configProblems: readonly Problem[], findPairs: PairFinder): Scan {
  const discoveries = HOSTS.map((host) => ({ host, found: { ...NOTHING, ...host.discover(context) } }));
  const results = discoveries.map(({ host, found }) => {
    const run = runRules(host, found.subjects, context);
    const findingsOf = findingsByAgent(run.findings);
    return {
      found,
      run,
      agents: found.definitions.map((definition) => measure(definition, findingsOf(definition))),
    };
  });
  const gather = <Item>(pick: (found: Discovery<LintSubject>) => Item[]): Item[] =>
    results.flatMap(({ found }) => pick(found));

  const agents = results
    .flatMap((result) => result.agents)
    .sort((a, b) => compareText(a.file, b.file) || compareText(a.path, b.path));
  const companions = gather((found) => found.companions);
  // Comparing agents is the costliest step, and neither `lint` nor a proposal's preview asks for it.
  let pairs: Pairs | undefined;
  const compare = (): Pairs => (pairs ??= findPairs(agents, companions));

  return {
    facts: Object.fromEntries(discoveries.map(({ host, found }) => [host.id, found.facts])),
    at: Date.now(),
    target: context.target,
    roots: distinctBy(
      gather((found) => found.roots),
      (root) => root.path,
    ),
    agents,
    unreadable: gather((found) => found.unreadable),
    problems: distinctBy([...gather((found) => found.problems), ...configProblems], (each) => each.path + each.message),
    searched: unique(gather((found) => found.searched)),
    companions,
    reviewedFiles: unique(gather((found) => found.subjects.map((subject) => subject.path))).sort(),
    findings: results.flatMap(({ run }) => run.findings.map(({ finding }) => finding)).sort(compareFindings),
    notChecked: unique(results.flatMap(({ run }) => run.notChecked)).sort(),
    checklists: results.flatMap(({ run }) => run.checklists),
    dupThreshold: dupThresholdOf(context.options),
    get nearDuplicates(): Pair[] {
      return compare().nearDuplicates;
    },
    get overlaps(): Pair[] {
      return compare().overlaps;
    },
    get skillOverlaps(): Pair[] {
      return compare().skillOverlaps;
    },
  };
}

function dupThresholdOf({ dupThreshold }: ScanOptions): number {
  return dupThreshold ?? DEFAULT_DUP_THRESHOLD;
}

function distinctBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
