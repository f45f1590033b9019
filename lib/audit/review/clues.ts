import { likelyAbsorbers } from "@/lib/analysis/absorption";
import { fixesMechanics } from "@/lib/analysis/always-never";
import { namedCommands } from "@/lib/analysis/commands";
import { findEmphasis, findProcedures } from "@/lib/analysis/constraints";
import { readDescription } from "@/lib/analysis/description";
import { readOutline } from "@/lib/analysis/outline";
import { brokenPromises } from "@/lib/analysis/promises";
import { hostWithId } from "@/lib/hosts/hosts";
import {
  type Agent,
  type Candidate,
  describeGrant,
  isListed,
  residentWords,
  type SuppressionCandidate,
} from "@/lib/model/agents/agent";
import { SUPPRESSION_LABELS } from "@/lib/model/agents/candidates";
import { isReachedOnlyByName } from "@/lib/model/agents/reached";
import { sumOf } from "@/lib/model/base/collections";
import { clip, fileLineOf, formatNumber, plural } from "@/lib/model/base/text";
import { stateFault } from "@/lib/model/reviews/fault";
import type { QuestionId } from "@/lib/model/reviews/questions";
import type { Place } from "@/lib/model/reviews/review";
import type { Clue } from "@/lib/model/reviews/review-view";
import type { Scan } from "@/lib/model/scanning/scan";
import { findProgram } from "@/lib/programs/find-program";
import type { Workspace } from "../context";
import { type CandidateKind, dismissedCandidates } from "../dismissals";
import { shownPath } from "../display";
import { listPeers } from "../listings";
import { readStandings } from "../standing/standings";
import { placeFinding } from "../views/agent-parts";
import { neighbourClues } from "./neighbours";

/** Of a list, a quotation or a heading. The stars that open bold text stay, as those that close it do. */
const BLOCK_MARKS = /^(?:[->#\s]|\*\s)+/;
const MOST_CANDIDATES = 200;

const fact = (text: string, more: Partial<Clue> = {}): Clue => ({ text, weight: "fact", ...more });
const flag = (text: string, more: Partial<Clue> = {}): Clue => ({ text, weight: "flag", ...more });

/** A detector that found nothing has not cleared anything, and says so. */
function orElse(clues: Clue[], nothingFound: string): Clue[] {
  return clues.length > 0 ? clues : [fact(nothingFound)];
}

/** What to show beside each of the seven questions. */
export function gatherClues(workspace: Workspace, agent: Agent): Record<QuestionId, Clue[]> {
  const { nothingFound = {}, isScripted = false } = hostWithId(agent.host).wording.review ?? {};
  return {
    residency: residencyClues(workspace.scan, agent),
    truthful: truthClues(workspace, agent, isScripted),
    suppression: [
      ...suppressionClues(workspace, agent),
      fact(
        `${agent.suppression.length > 0 ? "There may be" : "No known wording was found, but there may be"} others: read on.`,
      ),
    ],
    constraint: orElse(
      constraintClues(workspace, agent, isScripted),
      nothingFound.constraint ?? "No shouted rules or long scripts were found. Quieter ones take a reader.",
    ),
    absorption: absorptionClues(agent, nothingFound.absorption),
    currency: orElse(
      currencyClues(workspace, agent, isScripted),
      nothingFound.currency ??
        "Nothing stale was found among its tools, model, links, paths and commands. That is not proof.",
    ),
    uniqueness: orElse(
      neighbourClues(workspace, agent),
      nothingFound.uniqueness ?? "No agent or skill with a similar job was found. The search can miss one.",
    ),
  };
}

/** Runs a detector over each passage of the body, and gives each hit its place in the file. */
function inBody<Hit>(
  workspace: Workspace,
  agent: Agent,
  find: (text: string) => Hit[],
  lineOf: (hit: Hit) => number,
): [Hit, Place][] {
  return agent.body.flatMap((passage) =>
    find(passage.text)
      .slice(0, MOST_CANDIDATES)
      .map((hit): [Hit, Place] => [
        hit,
        { path: shownPath(workspace, passage.path), line: fileLineOf(passage, lineOf(hit)) },
      ]),
  );
}

function residencyClues(scan: Scan, agent: Agent): Clue[] {
  const { when, whenNot, examples } = readDescription(
    `${agent.description}\n${agent.residency?.alsoSent ?? ""}`.trim(),
  );
  const peers = listPeers(scan, agent);
  // By tokens, since a whole Chinese or Japanese description can be one word.
  const total = sumOf(peers, ({ listingTokens }) => listingTokens);
  const rank = peers.filter((other) => other.listingTokens > agent.listingTokens).length + 1;
  const percent = Math.round((100 * agent.listingTokens) / Math.max(total, 1));
  const size = isListed(agent)
    ? `${plural(agent.descWords, "word")}, about ${plural(agent.listingTokens, "token")}: number ${rank} of ${peers.length} by tokens, and ${percent < 1 ? "under 1" : percent}% of all ${formatNumber(total)} tokens${agent.group ? ` of ${agent.group}` : ""}.`
    : "The host does not list it, so today it costs nothing and cannot be chosen.";
  const lacking = [!when && "when to use it", !whenNot && "when not to"].filter(Boolean).join(" or ");
  return [
    ...(examples.count > 0
      ? [
          flag(
            `${plural(examples.count, "example")} in the description: ${plural(examples.words, "word")}, about ${plural(examples.tokens, "token")} a session.`,
          ),
        ]
      : []),
    fact(size, {
      states: `it takes ${formatNumber(agent.descWords)} of the ${plural(residentWords(peers), "description word")} across ${plural(peers.length, "agent")}`,
      cite: `${plural(agent.descWords, "word")} of description${lacking && `, which does not say ${lacking}`}`,
    }),
    ...(isReachedOnlyByName(agent, scan.graph)
      ? [
          fact("It is launched by name. If that is its only use, one line of description is enough.", {
            cite: `It is launched by name, so one line would do in place of ${plural(agent.descWords, "word")}`,
          }),
        ]
      : []),
    fact(when ? `Says when: “${clip(when, 140)}”` : "No sentence was found that says when to use it."),
    fact(whenNot ? `Says when not: “${clip(whenNot, 140)}”` : "No sentence was found that says when not to."),
  ];
}

function truthClues(workspace: Workspace, agent: Agent, isScripted: boolean): Clue[] {
  const headings = inBody(workspace, agent, readOutline, ({ line }) => line).map(([section]) => section);
  // The highest level that has more than a title.
  const level = [1, 2, 3].find((each) => headings.filter((heading) => heading.level === each).length > 1) ?? 6;
  const outline = headings.filter((heading) => heading.level <= level).map(({ title }) => title);
  const unoutlined = isScripted
    ? `It has ${plural(agent.bodyLines, "line")} of prompt text.`
    : "The body has no headings.";
  const tools =
    agent.tools.kind === "unparsable"
      ? `Its tools value cannot be read; it gets ${describeGrant(agent.grant)}.`
      : `Really gets ${describeGrant(agent.grant)}.`;
  return [
    ...brokenPromises(agent.description, agent.grant).map(({ promise, why }) =>
      flag(`The description says “${promise}”. ${why}`),
    ),
    agent.bodyLines === 0
      ? flag(isScripted ? "It has no prompt text." : "The body is empty.")
      : fact(outline.length > 0 ? `Outline: ${clip(outline.join(" · "), 500)}` : unoutlined),
    fact(tools),
  ];
}

function candidateClues<Each extends Candidate & { why?: string }>(
  workspace: Workspace,
  agent: Agent,
  kind: CandidateKind,
  candidates: Each[],
  describe: (candidate: Each) => string,
): Clue[] {
  const isDismissed = dismissedCandidates(workspace.db, kind);
  const shown = candidates.slice(0, MOST_CANDIDATES).map((candidate) =>
    flag(describe(candidate), {
      place: { path: shownPath(workspace, candidate.path), line: candidate.line },
      quote: clip(candidate.text, 300),
      why: candidate.why,
      cite: `Line ${candidate.line}: “${clip(candidate.text.replace(BLOCK_MARKS, ""), 160)}”`,
      candidate: { kind, text: candidate.text, dismissed: isDismissed(agent, candidate) },
    }),
  );
  return candidates.length > shown.length
    ? [...shown, fact(`And ${formatNumber(candidates.length - shown.length)} more.`)]
    : shown;
}

export function suppressionClues(workspace: Workspace, agent: Agent): Clue[] {
  // The kinds are declared from the most clear-cut down, and the first candidate is the one that a No cites.
  const kinds: string[] = Object.keys(SUPPRESSION_LABELS);
  const rank = ({ patterns }: SuppressionCandidate): number => Math.min(...patterns.map((kind) => kinds.indexOf(kind)));
  const clearestFirst = agent.suppression.toSorted((a, b) => rank(a) - rank(b));
  return candidateClues(workspace, agent, "suppression", clearestFirst, ({ patterns }) =>
    patterns.map((kind) => SUPPRESSION_LABELS[kind]).join(", "),
  );
}

function constraintClues(workspace: Workspace, agent: Agent, isScripted: boolean): Clue[] {
  const listShouted = (isMechanical: boolean): Clue[] => {
    const candidates = agent.alwaysNever.filter(({ text }) => fixesMechanics(text) === isMechanical);
    return candidateClues(workspace, agent, "always-never", candidates, ({ tokens }) => tokens.join(", "));
  };
  return [
    ...listShouted(false),
    ...inBody(workspace, agent, isScripted ? () => [] : findProcedures, ({ line }) => line).map(([{ steps }, place]) =>
      flag(`a script of ${steps} steps`, { place }),
    ),
    ...inBody(workspace, agent, findEmphasis, ({ lines }) => lines[0] ?? 1).map(([{ word, lines }, place]) =>
      flag(`${word}, on ${plural(lines.length, "line")}`, { place }),
    ),
    ...listShouted(true).map((clue): Clue => ({ ...clue, weight: "fact", isFolded: true })),
  ];
}

function absorptionClues(agent: Agent, nothingFound: string | undefined): Clue[] {
  const { absorbers, asOf } = hostWithId(agent.host).catalog;
  const likely = likelyAbsorbers(agent, absorbers).map(({ name, covers, doesNotCover }) =>
    flag(`${name}. Covers: ${covers} Leaves: ${doesNotCover}`, {
      cite: `${name} already covers it (${covers.replace(/\.$/, "").replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase())})`,
    }),
  );
  return orElse(
    likely,
    nothingFound ?? `No built-in on our list of ${asOf} has a similar job. The main loop itself may still absorb it.`,
  );
}

function currencyClues(workspace: Workspace, agent: Agent, isScripted: boolean): Clue[] {
  const findings = readStandings(workspace)
    .listFindings(agent)
    .filter(({ topic }) => topic !== "integrity")
    .map((finding) => placeFinding(workspace, finding));
  const absent = inBody(workspace, agent, isScripted ? () => [] : namedCommands, ({ line }) => line).filter(
    ([{ command }]) => !findProgram(command, workspace.environment),
  );
  return [
    ...findings.map(({ severity, message, path, line }) =>
      (severity === "info" ? fact : flag)(message, {
        place: { path, line },
        states: `Line ${line}: ${stateFault(message)}`,
      }),
    ),
    ...absent.map(([{ command }, place]) => fact(`\`${command}\` is not on this machine's PATH.`, { place })),
  ];
}
