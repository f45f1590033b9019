import { HOSTS, PLACES } from "@/lib/hosts/hosts";
import type { HostResident, ResidentItem } from "@/lib/model/agents/resident";
import { once, unique, uniqueBy } from "@/lib/model/base/collections";
import type { Problem } from "@/lib/model/base/errors";
import { compareText } from "@/lib/model/base/text";
import type { Overlay } from "@/lib/model/changes/edit";
import type { Config } from "@/lib/model/scanning/config";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Pair, Scan, ScanOptions, Target } from "@/lib/model/scanning/scan";
import { giveToChosenHost } from "./chosen-host";
import { readConfig } from "./config";
import { createDisk } from "./disk";
import { createGraphBuilder, type GraphBuilder } from "./graph/graph";
import { measure } from "./measure";
import { discoverAll, type Found } from "./nested/discover";
import { splitContext } from "./nested/split";
import { overlayDisk } from "./overlay-disk";
import { createPairFinder, DEFAULT_DUP_THRESHOLD, type PairFinder, type Pairs } from "./pairs";
import { relatePairs } from "./relations";
import { measureResident } from "./resident";
import { compareFindings, findingsByAgent, judgeMissingLaunches, runRules } from "./run-rules";
import { joinSharedFiles } from "./shared-files";
import { resolveTarget } from "./target";

const PLAIN_WORDS_ONLY = {};

export interface Scanner {
  /** For the hosts' editors. */
  context(): ScanContext;
  /** The disk as it is now or, with an overlay, as it would be. */
  scan(overlay?: Overlay): Scan;
  /** For the web app, whose bundle cannot load SQLite and so must not make a scanner of its own. */
  createAnother(options: ScanOptions, environment: Environment): Scanner;
}

/** `configDisk` is for judging another state of the files by today's config. */
export function createScanner(
  options: ScanOptions,
  environment: Environment,
  disk: Disk = createDisk(),
  configDisk?: Disk,
): Scanner {
  const target = giveToChosenHost(resolveTarget(options.dir, environment, disk), options, environment, disk);
  return createScannerOf(target, options, environment, disk, configDisk);
}

function createScannerOf(
  target: Target,
  options: ScanOptions,
  environment: Environment,
  disk: Disk,
  configDisk?: Disk,
): Scanner {
  const findPairs = createPairFinder(options.dupThreshold ?? DEFAULT_DUP_THRESHOLD);
  const buildGraph = createGraphBuilder();
  const given = { disk, environment, options, target, places: PLACES, nestedTargets: new Map() };
  const forEveryHost = once(() =>
    createScannerOf(target, { ...options, hosts: undefined }, environment, disk, configDisk),
  );

  function scanWith(previewed?: Overlay): Scan {
    const context = createContext(
      { ...given, previewed, disk: previewed ? overlayDisk(disk, previewed) : disk },
      configDisk,
    );
    const withEveryHost = once((): Scan => (options.hosts ? forEveryHost().scan(previewed) : result));
    const result = scan(context, findPairs, buildGraph, withEveryHost);
    return result;
  }
  return {
    createAnother: createScanner,
    context: () => createContext(given, configDisk),
    scan: scanWith,
  };
}

/** `problems` fills up as configs are read. */
function createContext(
  given: Omit<ScanContext, "configOf">,
  configDisk: Disk = given.disk,
): ScanContext & { problems: Problem[] } {
  const configs = new Map<string, Config>();
  const problems: Problem[] = [];
  function configOf(root: string): Config {
    const known = configs.get(root);
    if (known) return known;
    const read = readConfig(root, configDisk);
    configs.set(root, read.config);
    problems.push(...read.problems);
    return read.config;
  }
  return { ...given, configOf, problems };
}

function scan(
  context: ReturnType<typeof createContext>,
  findPairs: PairFinder,
  buildGraph: GraphBuilder,
  withEveryHost: () => Scan,
): Scan {
  const contexts = splitContext(context);
  const results = HOSTS.filter(({ id }) => context.options.hosts?.includes(id) ?? true).map((host) => {
    const found = discoverAll(host, contexts);
    const run = runRules(host, found.subjects, context);
    const findingsOf = findingsByAgent(run.findings);
    return { host, found, run, agents: found.definitions.map((each) => measure(each, findingsOf(each))) };
  });
  const gather = <Key extends Exclude<keyof Found, "facts" | "reach" | "readResident">>(
    key: Key,
  ): Found[Key][number][] => results.flatMap(({ found }): Found[Key][number][] => found[key]);

  const agents = joinSharedFiles(
    results.flatMap((result) => result.agents),
    context.disk,
  ).sort((a, b) => compareText(a.file, b.file) || compareText(a.path, b.path));
  const companions = gather("companions");
  const graph = buildGraph(
    results.map(({ host, found }) => ({
      host: host.id,
      syntax: host.launchSyntax ?? PLAIN_WORDS_ONLY,
      ...found,
      definitions: agents.filter((agent) => agent.host === host.id),
    })),
    context,
  );
  const missing = results.flatMap(({ host, run }) => judgeMissingLaunches(host, graph, run, context));
  const findMissingIn = findingsByAgent(missing);
  for (const agent of missing.length > 0 ? agents : [])
    agent.findings = [...agent.findings, ...findMissingIn(agent)].sort(compareFindings);
  // Comparing agents is the costliest step, and neither `lint` nor a proposal's preview asks for it.
  let pairs: Pairs | undefined;
  const compare = (): Pairs => (pairs ??= findPairs(agents, companions));
  const relate = once(() => relatePairs(compare().overlaps, agents, graph));
  let residents: Map<string, HostResident> | undefined;
  const readResidents = (): Map<string, HostResident> =>
    (residents ??= new Map(
      results.flatMap(({ host, found }) => (found.readResident ? [[host.id, found.readResident()] as const] : [])),
    ));
  let resident: ResidentItem[] | undefined;

  return {
    facts: Object.fromEntries(results.map(({ host, found }) => [host.id, found.facts])),
    at: Date.now(),
    target: context.target,
    roots: uniqueBy(gather("roots"), (root) => root.path),
    agents,
    unreadable: gather("unreadable"),
    problems: uniqueBy([...gather("problems"), ...context.problems], (each) => each.path + each.message),
    searched: unique(gather("searched")),
    companions,
    graph,
    withEveryHost,
    reviewedFiles: unique(
      [...gather("subjects"), ...missing.map(({ finding }) => finding)].map(({ path }) => path),
    ).sort(),
    findings: results.flatMap(({ run }) => run.findings.map(({ finding }) => finding)).sort(compareFindings),
    accepted: results.flatMap(({ run }) => run.accepted),
    notChecked: unique(results.flatMap(({ run }) => run.notChecked)).sort(),
    checklists: results.flatMap(({ run }) => run.checklists),
    dupThreshold: context.options.dupThreshold ?? DEFAULT_DUP_THRESHOLD,
    get resident(): ResidentItem[] {
      resident ??= [...readResidents().values()].flatMap(({ files }) => files.map(measureResident));
      return resident;
    },
    get residentByHost(): Scan["residentByHost"] {
      return readResidents();
    },
    get nearDuplicates(): Pair[] {
      return compare().nearDuplicates;
    },
    get overlaps(): Pair[] {
      return relate();
    },
    get skillOverlaps(): Pair[] {
      return compare().skillOverlaps;
    },
  };
}
