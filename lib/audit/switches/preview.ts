import { diffStep, type Step } from "@/lib/apply/plan";
import { hostWithId } from "@/lib/hosts/hosts";
import { isListed, labelOf, listReadings } from "@/lib/model/agents/agent";
import { sumOf } from "@/lib/model/base/collections";
import { clip, plural } from "@/lib/model/base/text";
import type { FileDiff } from "@/lib/model/changes/change";
import type { SwitchRequest } from "@/lib/model/changes/switch";
import { DAY_MS } from "@/lib/model/usage";
import type { SwitchPreview } from "@/lib/model/views/savings";
import { describeSessions } from "@/lib/model/views/session";
import { agentsById, type Workspace } from "../context";
import { displayFile, displayText, shownPath } from "../display";
import { nameHostsIn } from "../host-names";
import { showReference, showSearches } from "../references";
import { hideSecretsInDiff } from "../secrets";
import { foreseeSwitch } from "./consequences";
import { findSwitchImpact, type Impact } from "./impact";
import { describeUnrecorded, linkToSwitches, listOffers } from "./offers";
import { type BackPlan, identifyProject, planSwitch, type SwitchPlan } from "./plan";
import { findReading, type Subject } from "./subjects";
import { measureBetween } from "./tokens";
import { describeUse, readUse } from "./use";
import { describeSaving, writeSwitchTitle } from "./wording";

type Shared = Pick<SwitchPreview, "id" | "title" | "files" | "digest" | "refusal" | "notes">;
type Facts = SwitchPreview["facts"];

const DESCRIPTION_LENGTH = 280;
const NAMES_LENGTH = 600;
const BUTTONS = {
  "plugin-off": "Switch off",
  "agent-off": "Switch off",
  "plugin-only": "Keep only there",
  "agent-move": "Move it",
};

/** Writes nothing. */
export function previewSwitch(workspace: Workspace, request: SwitchRequest): SwitchPreview {
  const plan = planSwitch(workspace, request);
  const isMove = (plan.kind === "back" ? plan.stored.kind : plan.kind) === "agent-move";
  const shared: Shared = {
    id: request.id,
    title: writeSwitchTitle(workspace, plan),
    files: plan.steps.map((step) =>
      displayFile(workspace, isMove ? summarizeMove(step) : hideSecretsInDiff(diffStep(step))),
    ),
    digest: plan.digest,
    refusal: plan.refusal && displayText(workspace, plan.refusal.message),
    notes: plan.notes,
  };
  return plan.kind === "back" ? previewWayBack(workspace, plan, shared) : previewForward(workspace, plan, shared);
}

function showImpact(workspace: Workspace, { references, elsewhere }: Impact): SwitchPreview["impact"] {
  return {
    references: references.map((reference) => showReference(workspace, reference)),
    search: showSearches(workspace, [workspace.scan, ...elsewhere]),
  };
}

/** The same text twice over would tell nothing. */
function summarizeMove(step: Step): FileDiff {
  const arrives = step.after.kind === "link" ? `A link to ${step.after.target}.` : "The same file, byte for byte.";
  return { ...diffStep(step), before: "", after: "", notes: step.after.kind === "absent" ? [] : [arrives] };
}

function previewForward(workspace: Workspace, plan: SwitchPlan, shared: Shared): SwitchPreview {
  const { kind, subject, records, use } = plan;
  const { saving, warnings, hazards } = foreseeSwitch(workspace, plan);
  const hasChoice = kind === "plugin-only" || kind === "agent-move";
  const offered = records.projects.map((project) => ({
    id: identifyProject(project),
    path: shownPath(workspace, project),
    uses: use.byProject.get(project) ?? 0,
    isChosen: plan.projects.includes(project),
  }));
  const offers = listOffers(workspace, records);
  const index = offers.findIndex((offer) => offer.subject === subject);
  return {
    ...shared,
    label: BUTTONS[kind],
    takesReason: true,
    others: linkToSwitches(workspace, subject, records).filter(({ id }) => id !== shared.id),
    agentId: subject.owner?.id ?? null,
    facts: [{ label: "Use", lines: explainUse(workspace, plan) }, ...listContents(workspace, subject)],
    impact: showImpact(workspace, findSwitchImpact(workspace, subject)),
    projects: hasChoice
      ? { isSingle: kind === "agent-move", offered: offered.toSorted((a, b) => b.uses - a.uses) }
      : null,
    notes: [
      ...shared.notes,
      ...explainOtherHosts(plan),
      ...explainBudget(subject, saving.tokens, saving.onSmaller.length > 0),
    ],
    warnings,
    hazards,
    effect: describeSaving(saving, hasChoice, nameHostsIn(workspace.scan)(subject.host)),
    nextId: index === -1 ? null : (offers[index + 1]?.row.id ?? null),
  };
}

function explainOtherHosts({ kind, subject }: SwitchPlan): string[] {
  const effect = kind === "agent-move" ? "the move counts there as well" : "goes on listing it";
  return listReadings(subject.owner ? [subject.owner] : [])
    .filter((reading) => reading !== subject.agent && isListed(reading))
    .map(({ host }) => `${hostWithId(host).label} reads this file too, and ${effect}.`);
}

function explainUse(workspace: Workspace, { subject, use }: SwitchPlan): string[] {
  const last = use.lastUsed === null ? "" : `, the last on ${new Date(use.lastUsed).toISOString().slice(0, 10)}`;
  const born = Math.min(...subject.agents.map(({ birthtimeMs }) => birthtimeMs));
  const age = Math.floor((workspace.now() - born) / DAY_MS);
  const isYounger = use.count === 0 && subject.agents.length > 0 && age < use.coveredDays;
  const unrecorded = describeUnrecorded(subject);
  const dated = `${subject.plugin ? "Its files date" : "Its file dates"} from ${age < 1 ? "today" : `${plural(age, "day")} ago`}`;
  return [
    `${describeUse(workspace, use)}${last}.${isYounger ? ` ${dated}, so it may be too new to have been used.` : ""}`,
    ...(unrecorded ? [`${unrecorded}: they may be at work in every session.`] : []),
  ];
}

function listContents(workspace: Workspace, { agent, plugin, agents, items }: Subject): Facts {
  if (agent) {
    return [
      { label: "Description", lines: [clip(agent.description, DESCRIPTION_LENGTH)] },
      { label: "File", lines: [shownPath(workspace, agent.path)] },
    ];
  }
  const shorten = (name: string): string => name.replace(`${plugin.name}:`, "");
  const parts: [string, string[]][] = [
    ["agent", agents.filter(({ status }) => status === "active").map(labelOf)],
    ["skill", items.filter(({ kind }) => kind === "skill").map(({ name }) => name)],
    ["command", items.filter(({ kind }) => kind === "command").map(({ name }) => name)],
    ["hook event", plugin.hooks],
    ["MCP server", plugin.servers],
  ];
  const absent = parts.filter(([, names]) => names.length === 0).map(([noun]) => `${noun.replace(" event", "")}s`);
  return [
    ...parts
      .filter(([, names]) => names.length > 0)
      .map(([noun, names]) => ({
        label: plural(names.length, noun),
        lines: [clip(names.map(shorten).join(", "), NAMES_LENGTH)],
      })),
    ...(absent.length > 0 ? [{ label: "It has no", lines: [absent.join(", ")] }] : []),
  ];
}

function explainBudget({ agents, items }: Subject, net: number, differs: boolean): string[] {
  const gross = sumOf(agents, ({ listingTokens }) => listingTokens) + sumOf(items, ({ tokens }) => tokens);
  if (!differs && (items.length === 0 || net === gross || net === 0)) return [];
  return [
    `Its descriptions come to ${plural(gross, "token")}. When not all skill descriptions fit, others fill the room that it frees, so less is saved.`,
  ];
}

function previewWayBack(workspace: Workspace, { stored, overlay, refusal }: BackPlan, shared: Shared): SwitchPreview {
  const { scan, scanner } = workspace;
  const after = refusal ? scan : scanner.scan(overlay);
  const { tokens } = measureBetween(after, scan, stored.host, readUse(workspace).isSkillUsed);
  const agent = findReading(after, stored.host, stored.subject);
  const stillOff = listReadings(after.agents).find(
    (each) =>
      each.status === "disabled" &&
      (stored.kind.startsWith("plugin") ? each.plugin === stored.name && tokens <= 0 : each === agent),
  );
  const elsewhere =
    stored.projects.length > 0
      ? `It loads in every project again, at about ${plural(stored.tokens, "token")} a session.`
      : "It adds no tokens here.";
  const sessions = describeSessions(nameHostsIn(scan)(stored.host));
  const day = new Date(stored.change.createdAt).toISOString().slice(0, 10);
  return {
    ...shared,
    label: stored.kind === "agent-move" ? "Move it back" : "Turn back on",
    takesReason: false,
    others: [],
    agentId: agentsById(scan).has(stored.subject) ? stored.subject : null,
    facts: [
      { label: "Switched", lines: [`${stored.change.title}, on ${day}.`] },
      { label: "Use by then", lines: [`${stored.use}.`] },
      ...(stored.reason ? [{ label: "Reason", lines: [stored.reason] }] : []),
    ],
    impact: null,
    projects: null,
    warnings: stillOff && !refusal ? [`It stays off here for another reason. ${stillOff.statusReason}`] : [],
    hazards: [],
    effect: tokens > 0 ? `Adds about ${plural(tokens, "token")} to ${sessions}.` : elsewhere,
    nextId: null,
  };
}
