import path from "node:path";
import { contentRefusal, nameRefusal, renderAgent } from "@/lib/hosts/claude-code/editor/scaffold";
import { SKELETON_MARK } from "@/lib/hosts/claude-code/editor/skeleton-mark";
import { type Agent, labelOf, residentWords } from "@/lib/model/agents/agent";
import type { NewAgentOverlap, NewAgentPreview, NewAgentRequest, NewAgentResidency } from "@/lib/model/agents/scaffold";
import { memoize, sumOf } from "@/lib/model/base/collections";
import { isSameJob, type Pair, type Scan } from "@/lib/model/scanning/scan";
import type { Scanner } from "@/lib/scan/scanner";
import { agentsById } from "../context";
import { shownPath } from "../display";
import { chooseDestination, type Destination, type ScaffoldWorkspace } from "./destination";

/** The set as it is, and as it would be with the new agent. */
interface Trial {
  before: Scan;
  after: Scan;
  agent: Agent;
}

/** Writes nothing, and gives a refusal as data, so that a form can call it while the user types. */
export function previewNewAgent(
  workspace: ScaffoldWorkspace,
  request: NewAgentRequest,
  { force = false }: { force?: boolean } = {},
): NewAgentPreview {
  const { folder, session, warnings } = chooseDestination(workspace, request.location);
  const text = renderAgent(request);
  const badName = nameRefusal(request.name);
  const untried = { text, warnings, residency: null, overlaps: [] };
  if (badName) return { ...untried, path: null, refusal: badName };

  const file = path.join(folder, `${request.name}.md`);
  const badContent = contentRefusal(request, text);
  if (badContent) return { ...untried, path: file, refusal: badContent };

  const trial = session
    ? tryOut(openSession(workspace, session), file, text)
    : tryOut(workspace.scanner, file, text, workspace.scan);
  const refusal = force ? null : findClash(workspace, file, trial);
  if (!trial) return { ...untried, path: file, refusal };
  return {
    path: file,
    text,
    refusal,
    warnings: [...warnings, ...warningsOn(trial, text)],
    residency: measureResidency(trial),
    overlaps: listOverlaps(trial, workspace.scan ?? trial.before),
  };
}

/** Null if the scanner does not look where the file would go. */
function tryOut(scanner: Scanner, file: string, text: string, before?: Scan): Trial | null {
  const after = scanner.scan(new Map([[file, text]]));
  const agent = after.agents.find((each) => each.path === file);
  return agent ? { before: before ?? scanner.scan(), after, agent } : null;
}

const spareScanners = memoize((_workspace: ScaffoldWorkspace) => new Map<string, Scanner>());

/** For all that would load in a session other than the audited one. */
function openSession(workspace: ScaffoldWorkspace, { cwd, userRoot }: NonNullable<Destination["session"]>): Scanner {
  const { environment, options } = workspace;
  const variables = userRoot ? { ...environment.variables, CLAUDE_CONFIG_DIR: userRoot } : environment.variables;
  const scanners = spareScanners(workspace);
  const key = JSON.stringify([cwd, userRoot]);
  const scanner =
    scanners.get(key) ?? workspace.scanner.createAnother({ ...options, dir: null }, { ...environment, cwd, variables });
  scanners.set(key, scanner);
  return scanner;
}

function findClash(workspace: ScaffoldWorkspace, file: string, trial: Trial | null): string | null {
  if (workspace.scanner.context().disk.kindOf(file) !== null)
    return `${shownPath(workspace, file)} already exists. Choose another name, or replace it with: agent-stocktake new --force`;
  const agents = path.dirname(file) + path.sep;
  const twin = trial?.before.agents.find(
    (other) => other.name === trial.agent.name && other.status !== "not-loaded" && other.path.startsWith(agents),
  );
  return twin
    ? `${shownPath(workspace, twin.path)} already has this name, and only one of the two would load. Choose another.`
    : null;
}

function warningsOn({ before, after, agent }: Trial, text: string): string[] {
  const wasActive = new Set(before.agents.filter((each) => each.status === "active").map((each) => each.id));
  const displaced = after.agents.filter((other) => other.shadowedBy === agent.id && wasActive.has(other.id));
  const lines = text.split("\n");
  // That the skeleton is still unwritten is no news yet.
  const findings = agent.findings.filter(
    ({ severity, line }) => severity !== "info" && !lines[line - 1]?.startsWith(SKELETON_MARK),
  );
  return [
    ...(agent.statusReason === null ? [] : [`It would not be listed here. ${agent.statusReason}`]),
    ...displaced.map((other) => `It would take the place of ${other.path}, which has the same name.`),
    ...findings.map((finding) => `${finding.message} (${finding.rule})`),
  ];
}

/** Over the one host that lists it. */
function measureResidency({ before, after, agent }: Trial): NewAgentResidency {
  const sumListing = (scan: Scan): [words: number, tokens: number] => {
    const agents = scan.agents.filter((each) => each.host === agent.host);
    return [residentWords(agents), sumOf(agents, (each) => each.listingTokens)];
  };
  const [[words, tokens], [totalWords, totalTokens]] = [sumListing(before), sumListing(after)];
  return { wordsAdded: totalWords - words, tokensAdded: totalTokens - tokens, totalWords, totalTokens };
}

function listOverlaps({ after, agent }: Trial, audited: Scan): NewAgentOverlap[] {
  const byId = new Map(after.agents.map((each) => [each.id, each]));
  const found = new Map<string, NewAgentOverlap>();
  function add(pairs: readonly Pair[], kind: NewAgentOverlap["kind"]): void {
    for (const { a, b, similarity, sharedTerms } of pairs.filter(
      (pair) => pair.a === agent.id || pair.b === agent.id,
    )) {
      const other = byId.get(a === agent.id ? b : a);
      if (!other || found.has(other.id)) continue;
      const { id, description } = other;
      found.set(id, {
        id,
        isInView: agentsById(audited).has(id),
        name: labelOf(other),
        description,
        kind,
        similarity,
        sharedTerms,
      });
    }
  }
  add(after.overlaps.filter(isSameJob), "same job");
  add(after.overlaps, "related job");
  add(after.nearDuplicates, "same wording");
  return [...found.values()].sort((a, b) => b.similarity - a.similarity);
}
