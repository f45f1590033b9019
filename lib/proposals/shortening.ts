import { estimateTokenCount } from "tokenx";
import { splitExamples } from "@/lib/analysis/description";
import { findLostDistinction } from "@/lib/analysis/description-neighbour";
import { joinParts, type Part, type Role, splitDescription } from "@/lib/analysis/description-parts";
import { type Agent, isListed, labelOf } from "@/lib/model/agents/agent";
import { isReachedOnlyByName } from "@/lib/model/agents/reached";
import { unique } from "@/lib/model/base/collections";
import { refusal } from "@/lib/model/base/errors";
import { countWords, plural } from "@/lib/model/base/text";
import { buildOverlay, type Edit } from "@/lib/model/changes/edit";
import { nameRewriteOption } from "@/lib/model/changes/rewrite";
import { promisesRestraint, STILL_PROMISES } from "./inversion";
import { isModelEditTicked } from "./model-edit";
import { leaveOut, offerCheckboxes, offerToggle, type Proposal, type ProposalInput, tryAdding } from "./proposal";
import { offerRewrite } from "./rewrites";

const MOVE_EXAMPLES = "move-examples";
const PARTS = "description-parts";
const BY_NAME = "description-by-name";
const MOST_NAMED = 3;
const MOST_TERMS = 5;

const ROLES: Record<Role, string> = {
  what: "what it does",
  when: "when to use it",
  "when-not": "when not to",
  limit: "a limit or a hand-over",
  condition: "narrows its sentence",
  elaboration: "more of what it does",
  skills: "a list of skills",
  boast: "praise or filler",
  detail: "detail",
};

/** Works on the agent as `edits` leave it, since a fix is often what makes the whole description readable. */
export function withShorterDescription(input: ProposalInput, proposal: Proposal, edits: Edit[]): Edit[] {
  const isTooLong = input.verdict.kind === "improve" && input.review.answers.residency?.value === "no";
  const rewrite = input.rewrites.find(({ kind }) => kind === "description");
  const mended = buildOverlay(edits, input.context.disk);
  const mayChange = isTooLong || rewrite !== undefined || input.chosen[MOVE_EXAMPLES] === true;
  const { agent, context } = mended.size > 0 && mayChange ? input.reread(mended) : input;
  if (isTooLong && agent?.residency?.alsoSent)
    proposal.notes.push(`${agent.residency.note} Only you can shorten that: edit it in the config.`);
  if (!agent || agent.description.trim() === "") return edits;

  const { slim, examples } = splitExamples(agent.description);
  const hint = `The description loses ${plural(countWords(agent.description) - countWords(slim), "word")}.`;
  const moving = { id: MOVE_EXAMPLES, label: "Move the examples to the body", hint };
  const movesExamples = examples !== "" && offerToggle(input, proposal, moving, isTooLong);
  const isClaudes = rewrite && offerRewrite(input, proposal, rewrite, rewrite.old === agent.description);
  // A model's edit of the description is the reviewer's choice, and is not cut further by default.
  const isRewritten = input.agent.description !== agent.description && isModelEditTicked(proposal);
  const shorter = isClaudes ? rewrite.new : isTooLong ? chooseWords(input, proposal, agent, slim, isRewritten) : slim;
  const keepsExamples = examples !== "" && !movesExamples;
  const description = !keepsExamples ? shorter : shorter === slim ? agent.description : `${shorter}\n\n${examples}`;
  if (description.trim() === agent.description.trim()) {
    annotate(input, proposal, agent, description);
    return edits;
  }

  const editor = input.editorOf(agent.host);
  const moves: Edit[] = [];
  const why = tryAdding(moves, () => [
    ...editor.setDescription(agent, description, context),
    ...(movesExamples ? editor.appendToBody(agent, `## Example requests\n\n${examples}`, context) : []),
  ]);
  if (why !== null) {
    if (movesExamples) leaveOut(proposal, MOVE_EXAMPLES, null, why);
    if (isClaudes) leaveOut(proposal, nameRewriteOption(rewrite), null, why);
    else if (shorter !== slim) proposal.notes.push(`The description stays as it is. ${why}`);
    return edits;
  }
  annotate(input, proposal, agent, description);
  // The moves count their offsets in the mended text, so that is given as each file's starting point.
  const starts = [...mended].map(
    ([path, text]): Edit => (text === null ? { kind: "delete", path } : { kind: "create", path, text }),
  );
  return [...starts, ...moves];
}

function chooseWords(input: ProposalInput, proposal: Proposal, agent: Agent, slim: string, keepsAll: boolean): string {
  const parts = splitDescription(slim, labelOf(agent));
  const byName = describeByName(input, agent, slim, parts);
  const label = "Keep only its first sentence, and who launches it";
  const hint = `It is only launched by name, so it may need no more: “${byName}”`;
  if (byName !== null && offerToggle(input, proposal, { id: BY_NAME, label, hint }, false)) return byName;

  const choices = parts.map((part) => ({
    id: part.id,
    label: part.text,
    hint: ROLES[part.role],
    isNested: part.within !== null,
    part,
  }));
  const option = { id: PARTS, label: "Parts of the description to keep", hint: null };
  const ticked = offerCheckboxes(input, proposal, option, choices, ({ part }) => keepsAll || part.isKept);
  const kept = ticked.map(({ part }) => part);
  for (const { id, within } of kept) {
    if (within !== null && !kept.some((part) => part.id === within))
      leaveOut(proposal, PARTS, id, "Its sentence is dropped.");
  }
  if (kept.length === parts.length) return slim;
  const shorter = joinParts(slim, parts, kept);
  if (shorter === "") throw refusal("An agent needs a description. Tick at least one sentence.");
  return shorter;
}

/** Null unless it is reached only by name, or where this would be no shorter. */
function describeByName({ scan }: ProposalInput, agent: Agent, slim: string, parts: readonly Part[]): string | null {
  if (!isReachedOnlyByName(agent, scan.graph)) return null;
  const launches = scan.graph.referencesTo(agent).filter(({ kind }) => kind === "launch");
  const launchers = unique(
    launches.flatMap(
      ({ listEntries, fromAgent }) => scan.agents.find(({ id }) => id === fromAgent)?.name ?? listEntries()[0] ?? [],
    ),
  );
  const [first] = parts;
  if (!first || launchers.length === 0) return null;
  const opening = parts.filter((part) => part === first || (part.within === first.id && part.isKept));
  const sentence = joinParts(slim, parts, opening).replace(/[^.!?。！？]$/, "$&.");
  const names = launchers.length > MOST_NAMED ? [...launchers.slice(0, MOST_NAMED), "others"] : launchers;
  const text = `${sentence} Launched by ${new Intl.ListFormat("en-GB").format(names)}.`;
  return text.length < slim.length ? text : null;
}

/** Puts the saving, any warning and the way to ask Claude on the option that decides the description. */
function annotate(input: ProposalInput, proposal: Proposal, agent: Agent, description: string): void {
  const target = { kind: "description", old: agent.description, line: agent.descriptionLines?.start ?? 1 } as const;
  const option = proposal.options.findLast(
    ({ id, value }) => [PARTS, BY_NAME, nameRewriteOption(target)].includes(id) && value !== false,
  );
  if (!option) return;
  const [before, after] = [countWords(agent.description), countWords(description)];
  const tokens = estimateTokenCount(agent.description) - estimateTokenCount(description);
  const saving =
    description.trim() === agent.description.trim()
      ? "Nothing is dropped yet. Untick what it can do without, or have it rewritten."
      : `From ${plural(before, "word")} to ${after}: about ${plural(Math.abs(tokens), "token")} ${tokens < 0 ? "more" : "fewer"} in every session.`;
  option.hint = option.hint ? `${option.hint} ${saving}` : saving;
  option.rewrite = target;
  if (description === agent.description) return;

  const others = input.scan.agents.filter(
    (other) => other.host === agent.host && other.id !== agent.id && isListed(other),
  );
  const lost = findLostDistinction(agent.description, description, others);
  const terms = lost?.terms.slice(0, MOST_TERMS).map((term) => `“${term}”`);
  const warnings = [
    lost && `Without ${terms?.join(", ")}, nothing in it tells this agent from ${labelOf(lost.neighbour)}.`,
    promisesRestraint(input, description) && STILL_PROMISES,
  ];
  option.warning = warnings.filter(Boolean).join(" ") || undefined;
}
