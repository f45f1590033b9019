import { eq } from "drizzle-orm";
import { changes } from "@/db/schema/changes";
import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, listReadings, qualifyName } from "@/lib/model/agents/agent";
import { groupBy, unique } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { AgentSwitches, SavingGroup, SavingGroupId, SavingsView, SwitchedOffRow } from "@/lib/model/views/savings";
import type { Workspace } from "../context";
import { nameHostsIn } from "../host-names";
import { listInForce } from "../switches/back";
import { linkToSwitches, listOffers, type Offer } from "../switches/offers";
import { describePlace } from "../switches/places";
import { identifyWayBack } from "../switches/plan";
import type { StoredSwitch } from "../switches/records";
import { measureSavedHere } from "../switches/saved";
import { findPluginSubject, listSubjects, type Subject } from "../switches/subjects";
import { describeWindow, readUse, type UseRecords } from "../switches/use";
import { describeSaving } from "../switches/wording";
import { reportUsage } from "../usage/report";
import { describeCoverage, listSourcesInView } from "./coverage";
import { measureSessions } from "./session";

const NOTES: Record<SavingGroupId, string | null> = {
  idle: "Idle does not always mean unneeded: some agents are only needed twice a year.",
  unseen:
    "No record shows hooks or MCP servers at work, so these plugins may be busy all day. Switch one off only if you know that you can do without those.",
  launched:
    "A command, skill or other file calls each of these. Switching one off breaks that call, so you are asked twice.",
  unmeasured: "No record says whether these are used, so they are ranked by cost alone.",
  local: "Keep each one only in the project that uses it, and save its tokens in all the others.",
  used: null,
};

/** `doneId` is a change that was just made, for the receipt. */
export function savingsView(workspace: Workspace, doneId?: number): SavingsView {
  const records = readUse(workspace);
  const offers = listOffers(workspace, records);
  const inForce = listInForce(workspace);
  const sessions = measureSessions(workspace);
  const isMeasured = offers.length === 0 || offers.some(({ use }) => use.coveredDays > 0);
  return {
    sessions: sessions.map(({ hostLabel, paidIn, cost, tokens, countsAgentsOnly }) => ({
      hostLabel,
      paidIn,
      cost,
      tokens,
      countsAgentsOnly,
    })),
    caveats: listCaveats(workspace, records, isMeasured),
    isMeasured,
    groups: [...groupBy(offers, ({ group }) => group)].map(([id, inGroup]) => buildGroup(workspace, id, inGroup)),
    off: listSwitchedOff(workspace, inForce, records),
    receipt: doneId === undefined ? null : buildReceipt(workspace, doneId, inForce),
  };
}

function listSwitchedOff(workspace: Workspace, inForce: StoredSwitch[], records: UseRecords): SwitchedOffRow[] {
  const saved = measureSavedHere(workspace, inForce, records);
  const nameHost = nameHostsIn(workspace.scan);
  return inForce.map((stored) => {
    const { changeId, host, kind, name, reason, use, change } = stored;
    const place = describePlace(workspace, stored, inForce, records);
    const tokens = saved.get(stored) ?? 0;
    return {
      id: identifyWayBack(changeId),
      kind,
      name,
      hostLabel: nameHost(host),
      reason,
      use,
      at: change.createdAt,
      ...place,
      tokens,
    };
  });
}

function buildGroup({ scan }: Workspace, id: SavingGroupId, offers: readonly Offer[]): SavingGroup {
  const days = offers.map(({ use }) => use.coveredDays);
  const [least, most] = [Math.min(...days), Math.max(...days)];
  const window =
    least === most ? describeWindow(least) : `the days that the records cover (${least} for some, ${most} for others)`;
  const titles: Record<SavingGroupId, string> = {
    idle: `Not used in ${window}`,
    unseen: `Not used in ${window}, but they have hooks or MCP servers`,
    launched: `Not used in ${window}, but something calls them by name`,
    unmeasured: "Use not measured",
    local: "Used in one project",
    used: "In use",
  };
  const nameHost = nameHostsIn(scan);
  const rows = offers.map(({ row, subject }) => ({
    ...row,
    sort: [nameHost(subject.host), row.sort].filter(Boolean).join(" "),
  }));
  return { id, title: titles[id], note: NOTES[id], rows };
}

function listCaveats(workspace: Workspace, { isSkillUsed }: UseRecords, isMeasured: boolean): string[] {
  const { scan, usageProgress } = workspace;
  const inView = listSourcesInView(workspace);
  const advice = reportUsage(workspace).advice.filter((line) => inView.some((source) => source.advice === line));
  const { sources } = describeCoverage(workspace);
  const unread = scan.unreadable.length + scan.resident.filter(({ isUnread }) => isUnread).length;
  const over = [...scan.residentByHost.values()]
    .flatMap(({ measureBudgets }) => measureBudgets(isSkillUsed))
    .filter(({ dropped }) => dropped.length > 0)
    .map(({ window }) => window);
  const fixed = listSubjects(workspace).filter(({ agent, whyFixed }) => agent && whyFixed !== null);
  return [
    unread > 0 && `${plural(unread, "file")} could not be read, so the totals may be too low. The Overview names them.`,
    usageProgress && "Usage records are still being read, so a row may yet prove to be in use.",
    !isMeasured &&
      !usageProgress &&
      ["There are no usage records, so nothing here is known to be idle.", ...advice].join(" "),
    ...sources
      .filter(({ status }) => status === "unreadable" || status === "not-understood")
      .map(({ path }) => `${path} could not be read, so the use that it records is missing here.`),
    over.length > 0 &&
      `With a ${unique(over).join(" or ")} context window, not all skill descriptions fit. Switching skills off then saves less, because other descriptions fill the room. The figures below are for the largest window; open a row to see the others.`,
    ...[...groupBy(fixed, ({ whyFixed }) => whyFixed)].map(
      ([why, each]) => `${plural(each.length, "agent")} ${each.length === 1 ? "has" : "have"} no switch. ${why}`,
    ),
  ].filter((line) => typeof line === "string");
}

function buildReceipt({ db, scan }: Workspace, doneId: number, inForce: StoredSwitch[]): SavingsView["receipt"] {
  const made = inForce.find(({ changeId }) => changeId === doneId);
  if (made) {
    const saving = describeSaving(
      { tokens: made.tokens, onSmaller: [] },
      made.projects.length > 0,
      nameHostsIn(scan)(made.host),
    );
    const text = `Done: ${made.change.title}. ${saving} It takes effect in your next session.`;
    return { text, undoId: identifyWayBack(doneId) };
  }
  const change = db.select().from(changes).where(eq(changes.id, doneId)).get();
  return change?.status === "applied" && change.undoes !== null
    ? { text: `Done: ${change.title}.`, undoId: null }
    : null;
}

/** For an agent's page and its review. Those of the other hosts that read its file come last, and name their host. */
export function listAgentSwitches(workspace: Workspace, agent: Agent): AgentSwitches {
  const subjects = listSubjects(workspace);
  const findSubject = (reading: Agent): Subject | undefined => subjects.find((each) => each.agent === reading);
  const key = findPluginSubject(subjects, agent)?.plugin?.key;
  const inForce = listInForce(workspace).filter(({ kind }) => kind !== "agent-move");

  const links = listReadings([agent]).flatMap((reading) => {
    const subject = findSubject(reading);
    const back = inForce
      .filter(({ host, subject: switched }) => host === reading.host && (switched === reading.id || switched === key))
      .map(({ changeId, kind }) => ({
        id: identifyWayBack(changeId),
        label: kind === "agent-off" ? "Turn it back on" : "Turn the plugin back on",
      }));
    const own = [...(subject ? linkToSwitches(workspace, subject, readUse(workspace)) : []), ...back];
    const hostLabel = agent.otherReadings.length > 0 ? hostWithId(reading.host).label : null;
    return own.map(({ id, label }) => ({ id, label: qualifyName(label, hostLabel) }));
  });
  const { switches } = hostWithId(agent.host);
  return { links, whyNone: "whyNone" in switches ? switches.whyNone : (findSubject(agent)?.whyFixed ?? null) };
}
