import path from "node:path";
import type { Agent } from "@/lib/model/agents/agent";
import { uniqueBy } from "@/lib/model/base/collections";
import { clip } from "@/lib/model/base/text";
import type { Anchor, Citation } from "@/lib/model/reviews/anchor";
import type { QuestionId } from "@/lib/model/reviews/questions";
import type { Place, Review } from "@/lib/model/reviews/review";
import { listNoAnswers } from "@/lib/model/reviews/review-rules";
import { citedLines } from "./cited-lines";

/** A No, or the Update verdict's own evidence. */
export type EvidenceId = QuestionId | "update";

export interface Cited {
  /** Where the cited lines stand now. */
  places: Map<EvidenceId, Place[]>;
  /** A sentence for each that cannot be found. */
  losses: string[];
}

const ABOUT_THE_BODY: readonly EvidenceId[] = ["suppression", "constraint"];
const QUOTE_LENGTH = 120;

/** Evidence keeps the anchors that it got when it was written, whatever has happened to the file since. */
export function anchorEvidence(review: Review, agent: Agent | null, earlier: readonly Citation[]): Citation[] {
  return listEvidence(review).flatMap(({ id, evidence }) => {
    const known = earlier.find((citation) => citation.evidence === evidence);
    if (known || !agent) return known ?? [];
    return { evidence, sha256: agent.sha256, anchors: pickAnchors(agent, id, evidence) };
  });
}

export function locateEvidence(review: Review, agent: Agent, citations: readonly Citation[]): Cited {
  const lines = listLines(agent);
  const cited: Cited = { places: new Map(), losses: [] };
  for (const { id, evidence } of listEvidence(review)) {
    const citation = citations.find((each) => each.evidence === evidence);
    if (!citation) {
      cited.losses.push(
        `The file has changed since “${clip(evidence, QUOTE_LENGTH)}” was written, so its line numbers are not followed.`,
      );
      continue;
    }
    const places = citation.anchors.flatMap((anchor) => {
      const found = citation.sha256 === agent.sha256 ? anchor : findAgain(anchor, lines);
      if (!found) cited.losses.push(describeLoss(anchor));
      return found ? { path: found.path, line: found.line } : [];
    });
    cited.places.set(id, places);
  }
  return cited;
}

function describeLoss({ line, text }: Anchor): string {
  return `What you cited as line ${line}, “${clip(text, QUOTE_LENGTH)}”, can no longer be found, so nothing is proposed for it.`;
}

function listEvidence(review: Review): { id: EvidenceId; evidence: string }[] {
  const { verdict } = review;
  const update = verdict?.kind === "update" ? [{ id: "update" as const, evidence: verdict.evidence }] : [];
  return [...listNoAnswers(review), ...update].filter(({ evidence }) => citedLines(evidence).length > 0);
}

/** An agent can span files, which then share line numbers. A quote or a file's name decides, or else the question. */
function pickAnchors(agent: Agent, id: EvidenceId, evidence: string): Anchor[] {
  const lines = listLines(agent);
  const quote = /“(.+?)…?”/.exec(evidence)?.[1];
  const rank = (anchor: Anchor): number =>
    4 * Number(quote !== undefined && clip(anchor.text, Infinity).includes(quote)) +
    2 * Number(evidence.includes(path.basename(anchor.path))) +
    Number((anchor.path !== agent.path) === ABOUT_THE_BODY.includes(id));
  return citedLines(evidence).flatMap(
    (number) => lines.filter(({ line }) => line === number).sort((a, b) => rank(b) - rank(a))[0] ?? [],
  );
}

function findAgain(anchor: Anchor, lines: readonly Anchor[]): Anchor | undefined {
  const equal = lines.filter(({ text }) => text.trim() === anchor.text.trim());
  const matches = equal.length > 1 ? equal.filter(({ around }) => around === anchor.around) : equal;
  return matches.length === 1 ? matches[0] : undefined;
}

function listLines({ excerpt, body }: Agent): Anchor[] {
  const lines = [excerpt, ...body]
    .filter((passage) => !passage.folded)
    .flatMap((passage) =>
      passage.text.split("\n").map((text, index, all) => ({
        path: passage.path,
        line: passage.firstLine + index,
        text,
        around: `${all[index - 1] ?? ""}\n${all[index + 1] ?? ""}`,
      })),
    );
  return uniqueBy(lines, (each) => `${each.line}:${each.path}`).filter(({ text }) => text.trim() !== "");
}
