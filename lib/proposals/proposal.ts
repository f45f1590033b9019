import type { Agent, Candidate, HostId } from "@/lib/model/agents/agent";
import { isStocktakeError } from "@/lib/model/base/errors";
import type { Choice, DecisionOption, Draft, Mark } from "@/lib/model/changes/decision";
import type { Edit, Overlay } from "@/lib/model/changes/edit";
import type { Hazard } from "@/lib/model/changes/hazard";
import type { Rewrite } from "@/lib/model/changes/rewrite";
import type { Place, Review } from "@/lib/model/reviews/review";
import type { Verdict } from "@/lib/model/reviews/verdict";
import type { Editor, ScanContext } from "@/lib/model/scanning/host";
import type { Scan } from "@/lib/model/scanning/scan";
import type { EvidenceId } from "./anchors";
import { addIfClear } from "./combine";

/** The change that a model's draft of the review came with. */
export interface ModelEdit {
  /** Null where it was written for another version of the agent. */
  edits: Edit[] | null;
  /** Whether the reviewer took the draft's verdict, and overruled none of its Nos. */
  isTaken: boolean;
}

/** Everything that a proposal is made from. The same input gives the same proposal. */
export interface ProposalInput {
  agent: Agent;
  verdict: Verdict;
  review: Review;
  judgedAt: number;
  /** Where the lines that a piece of evidence cites stand now. One that is gone is left out. */
  cited(evidence: EvidenceId): Place[];
  modelEdit: ModelEdit | null;
  /** The reviewer's option values. */
  chosen: Draft["options"];
  /** What the reviewer has asked Claude to write. */
  rewrites: readonly Rewrite[];
  scan: Scan;
  context: ScanContext;
  /** The ids of all agents with a removal verdict. */
  leaving: ReadonlySet<string>;
  /** The agent as a scan would find it with `overlay` in place, and the context to edit it in. */
  reread(overlay: Overlay): { agent: Agent | undefined; context: ScanContext };
  /** Whether a host knows of credentials in the file. */
  holdsSecrets(path: string): boolean;
  editorOf(host: HostId): Editor;
  isDismissed(kind: "suppression" | "always-never", candidate: Candidate): boolean;
}

/** Filled in step by step, so that a refusal halfway still leaves the options that can lift it. */
export interface Proposal {
  options: DecisionOption[];
  edits: Edit[];
  /** Files to offer for editing, changed or not, in the order to show them. */
  open: string[];
  /** Files that are left off the screen, unless the reviewer has already edited them. */
  closed: string[];
  /** The skill that it makes. One that is kept out of the list has no description there. */
  skill: { path: string; name: string; description: string | null } | null;
  /** What was really done, for a verdict whose reason says what was meant. */
  account: ((after: Scan) => string) | null;
  /** Files that must not exist yet, each with an id that stays when an option moves the file. */
  newFiles: Map<string, string>;
  /** From the path of a file that cannot be edited to that of the user's copy. */
  copies: Map<string, string>;
  /** By line of the file as it now stands. */
  marks: (Mark & { path: string })[];
  notes: string[];
  /** Harm that it does, which the reviewer has to accept before a yes. */
  hazards: Hazard[];
  /** What stops working, though no scan of the result would show it. */
  breaks: string[];
  /** It only copies the agent, so it improves nothing until the reviewer edits it. */
  awaitsEdit: boolean;
  refusal: string | null;
}

export function blankProposal(): Proposal {
  return {
    options: [],
    edits: [],
    open: [],
    closed: [],
    skill: null,
    account: null,
    newFiles: new Map(),
    copies: new Map(),
    marks: [],
    notes: [],
    hazards: [],
    breaks: [],
    awaitsEdit: false,
    refusal: null,
  };
}

/** For a part that the proposal can do without: an editor's refusal becomes a note. */
export function unlessRefused(proposal: Proposal, make: () => Edit[]): Edit[] | null {
  try {
    return make();
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    proposal.notes.push(error.message);
    return null;
  }
}

/** Each adds a control to the proposal, and returns the reviewer's value if that is a valid one, or else `usual`. */
export function offerToggle({ chosen }: ProposalInput, proposal: Proposal, option: Choice, usual: boolean): boolean {
  const given = chosen[option.id];
  const value = typeof given === "boolean" ? given : usual;
  proposal.options.push({ ...option, kind: "toggle", value });
  return value;
}

export function offerText({ chosen }: ProposalInput, proposal: Proposal, option: Choice, usual: string): string {
  const given = chosen[option.id];
  const value = typeof given === "string" ? given : usual;
  proposal.options.push({ ...option, kind: "text", value });
  return value.trim();
}

/** The first item is the usual one. With nothing to choose between, no control is added. */
export function offerChoice<Item extends Choice>(
  { chosen }: ProposalInput,
  proposal: Proposal,
  option: Choice,
  items: readonly Item[],
): Item | undefined {
  const picked = items.find((item) => item.id === chosen[option.id]) ?? items[0];
  if (picked && items.length > 1)
    proposal.options.push({ ...option, kind: "choice", choices: items.map(toChoice), value: picked.id });
  return picked;
}

export function offerCheckboxes<Item extends Choice>(
  { chosen }: ProposalInput,
  proposal: Proposal,
  option: Choice,
  items: readonly Item[],
  isUsual: (item: Item) => boolean = () => true,
): Item[] {
  const given = chosen[option.id];
  const ticked = items.filter((item) => (Array.isArray(given) ? given.includes(item.id) : isUsual(item)));
  const value = ticked.map((item) => item.id);
  if (items.length > 0) proposal.options.push({ ...option, kind: "checkboxes", choices: items.map(toChoice), value });
  return ticked;
}

/** What is shown ticked is written. So an option, or one box of it, that cannot be written is unticked, with the reason. */
export function leaveOut(proposal: Proposal, optionId: string, choiceId: string | null, why: string): void {
  const option = proposal.options.find(({ id }) => id === optionId);
  if (option?.kind === "toggle") Object.assign(option, { value: false, leftOut: why });
  if (option?.kind !== "checkboxes") return;
  const left = option.choices.filter(({ id }) => option.value.includes(id) && id === (choiceId ?? id));
  for (const choice of left) choice.leftOut = why;
  option.value = option.value.filter((id) => !left.some((choice) => choice.id === id));
}

const COLLIDES = "Another option rewrites the same text. Untick that one to have this.";

/** Makes and adds an option's edits, or else says why not. */
export function tryAdding(edits: Edit[], make: () => Edit[]): string | null {
  try {
    return addIfClear(edits, make()) ? null : COLLIDES;
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    return error.message;
  }
}

function toChoice({ id, label, hint, isNested }: Choice): Choice {
  return { id, label, hint, ...(isNested && { isNested }) };
}
