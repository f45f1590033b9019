import type { Agent } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { compareText, plural } from "@/lib/model/base/text";
import type { SwitchKind } from "@/lib/model/changes/switch";
import type { Scan } from "@/lib/model/scanning/scan";
import type { SavingGroupId, SavingRow, SavingsOffer, SwitchLink } from "@/lib/model/views/savings";
import type { Workspace } from "../context";
import { scanElsewhere } from "../elsewhere";
import { findSwitchImpact, type Impact, listBreaksOutside } from "./impact";
import { findPackage, findPluginSubject, findSwitches, listSubjects, type Subject } from "./subjects";
import { measureWithout } from "./tokens";
import { createProjectFinder, describeUse, findOnlyProject, readUse, type Use, type UseRecords } from "./use";

export const GROUP_ORDER: readonly SavingGroupId[] = ["idle", "unseen", "launched", "unmeasured", "local", "used"];

const LABELS: Record<SwitchKind, string> = {
  "plugin-off": "Switch the plugin off",
  "plugin-only": "Keep the plugin only in some projects",
  "agent-off": "Switch the agent off",
  "agent-move": "Move it into one project",
};

export interface Offer {
  subject: Subject;
  group: SavingGroupId;
  use: Use;
  row: SavingRow;
}

interface Surroundings {
  records: UseRecords;
  /** The project that the dashboard was started in. */
  here: string | null;
  elsewhere: Scan[];
}

export function linkToSwitch(kind: SwitchKind, subject: Subject): SwitchLink {
  return { id: `${kind}-${subject.id}`, label: LABELS[kind] };
}

/** The switch that turns it off, and then the one that keeps it to projects, if it has that. */
export function listKinds({ scan }: Workspace, subject: Subject, { projects }: UseRecords): SwitchKind[] {
  const { plugin, agent, owner, host, whyFixed } = subject;
  if (whyFixed !== null) return [];
  if (plugin) return plugin.isEverywhere && projects.length > 0 ? ["plugin-off", "plugin-only"] : ["plugin-off"];
  const isUsersOwn = agent === owner && agent.scope === "user" && agent.editable && scan.target.kind === "everywhere";
  const canMove = isUsersOwn && projects.length > 0 && findSwitches(host)?.placeInProject !== undefined;
  return canMove ? ["agent-off", "agent-move"] : ["agent-off"];
}

/** A row for each plugin and agent that has a switch: by group, and then by tokens. */
export function listOffers(workspace: Workspace, records: UseRecords = readUse(workspace)): Offer[] {
  const subjects = listSubjects(workspace).filter(({ whyFixed }) => whyFixed === null);
  const here = createProjectFinder(workspace)(workspace.environment.cwd);
  const surroundings = { records, here, elsewhere: scanElsewhere(workspace) };
  const offer = (subject: Subject): Offer => buildOffer(workspace, subject, surroundings);
  const plugins = subjects.filter((each) => each.plugin && costsAnything(each)).map(offer);
  const byAgent = new Map<Agent, Offer>(plugins.flatMap((each) => each.subject.agents.map((agent) => [agent, each])));
  const agents = subjects.flatMap((subject) => {
    if (!subject.agent) return [];
    const plugin = byAgent.get(subject.agent);
    // A plugin's row speaks for its agents, but for the idle ones of a plugin that may have to stay.
    const mayStay = plugin?.group !== "idle" && plugin?.group !== "unseen";
    return !plugin || (mayStay && records.measure(subject).isIdle) ? offer(subject) : [];
  });
  const rank = ({ group }: Offer): number => GROUP_ORDER.indexOf(group);
  return [...plugins, ...agents].sort(
    (a, b) => rank(a) - rank(b) || b.row.tokens - a.row.tokens || compareText(a.row.name, b.row.name),
  );
}

/** What Savings could save. Its rows do not overlap, and the skill list is measured without all of them at once. */
export function measureSavingsOffer(workspace: Workspace): SavingsOffer {
  const records = readUse(workspace);
  const offers = listOffers(workspace, records);
  const idle = offers.flatMap(({ group, subject }) => (group === "idle" && !subject.isKeptOnHere ? subject : []));
  const savings = [...groupBy(idle, ({ host }) => host)].map(([host, subjects]) => ({
    host,
    tokens: measureWithout(workspace.scan, host, subjects, records.isSkillUsed).tokens,
  }));
  return {
    switches: idle.length,
    byHost: savings.filter(({ tokens }) => tokens > 0).sort((a, b) => b.tokens - a.tokens),
    allSwitches: offers.length,
  };
}

/** An agent's own switches and its plugin's. An idle plugin's come first, since they save the most. */
export function linkToSwitches(workspace: Workspace, subject: Subject, records: UseRecords): SwitchLink[] {
  const plugin = subject.agent && findPluginSubject(listSubjects(workspace), subject.agent);
  const isIdle = plugin && records.measure(plugin).isIdle && describeUnrecorded(plugin) === null;
  const subjects = !plugin ? [subject] : isIdle ? [plugin, subject] : [subject, plugin];
  return subjects.flatMap((each) => listKinds(workspace, each, records).map((kind) => linkToSwitch(kind, each)));
}

function costsAnything({ agents, items }: Subject): boolean {
  return agents.some(({ listingTokens }) => listingTokens > 0) || items.some(({ sent }) => sent);
}

function buildOffer(workspace: Workspace, subject: Subject, { records, here, elsewhere }: Surroundings): Offer {
  const { scan } = workspace;
  const use = records.measure(subject);
  const impact = findSwitchImpact(workspace, subject, elsewhere);
  const [off = "agent-off", narrow] = listKinds(workspace, subject, records);
  const only = use.isIdle ? null : findOnlyProject(use);
  const isLocal = narrow && only !== null && [here, ...records.projects].some((project) => project !== only);
  const group = chooseGroup(subject, use, impact, Boolean(isLocal));
  const breaks = listBreaksOutside(impact, isLocal ? [only] : []).length;
  // One that is to be kept to this very project is meant to save in the others.
  const isOverruled = subject.isKeptOnHere && !(isLocal && only === here);
  const { tokens, agentTokens } = measureWithout(scan, subject.host, isOverruled ? [] : [subject], records.isSkillUsed);

  const facts = [
    subject.plugin && describeContents(subject),
    use.count > 0 && describeUse(workspace, use),
    impact.breaks.length === 0 && describeNaming(subject, impact),
  ];
  const namesake = use.hasNamesakeInView
    ? "Another agent of this name is in use, and would go off too"
    : "Another project uses its own agent of this name";
  const cautions = [
    breaks > 0 && `${plural(breaks, "line")} ${subject.plugin ? "outside it " : ""}would stop working`,
    !isLocal && !use.isIdle && use.ofNamesakes > 0 && namesake,
    describeUnrecorded(subject),
    isOverruled && "This project's settings keep it on here",
  ];
  const within = subject.agent && findPackage(workspace, subject.agent.id);
  const row = {
    id: linkToSwitch(isLocal ? narrow : off, subject).id,
    label: isLocal ? "Keep only there" : "Switch off",
    name: subject.name,
    sort: subject.agent ? `${subject.agent.scope} agent${within ? ` in ${within}` : ""}` : "plugin",
    facts: facts.filter(Boolean).join(". "),
    caution: cautions.filter(Boolean).join(". ") || null,
    tokens,
    agentTokens,
  };
  return { subject, group, use, row };
}

function chooseGroup(subject: Subject, use: Use, { breaks }: Impact, isLocal: boolean): SavingGroupId {
  if (use.isIdle && breaks.length > 0) return "launched";
  if (use.isIdle) return describeUnrecorded(subject) === null ? "idle" : "unseen";
  if (isLocal) return "local";
  return use.count + use.ofNamesakes > 0 ? "used" : "unmeasured";
}

function describeNaming({ agent }: Subject, { references }: Impact): string | null {
  const named = references.filter(({ kind }) => kind !== "possible").length;
  if (named > 0) return `Only mentioned, on ${plural(named, "line")}`;
  return agent && "No file was found that launches it";
}

function describeContents({ agents, items }: Subject): string {
  const counts = {
    agent: agents.filter(({ status }) => status === "active").length,
    skill: items.filter(({ kind }) => kind === "skill").length,
    command: items.filter(({ kind }) => kind === "command").length,
  };
  return Object.entries(counts)
    .flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))
    .join(", ");
}

/** Unknown is not zero: a plugin whose agents lie idle may work all day through these. */
export function describeUnrecorded({ plugin }: Subject): string | null {
  const parts = [plugin?.hooks.length && "hooks", plugin?.servers.length && "MCP servers"].filter(Boolean);
  return parts.length > 0 ? `The use of its ${parts.join(" and ")} is not measured` : null;
}
