import { isInside } from "@/lib/documents/folders";
import { isListed } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { describeProblem } from "@/lib/model/base/errors";
import { plural } from "@/lib/model/base/text";
import type { Hazard } from "@/lib/model/changes/hazard";
import type { Workspace } from "../context";
import { displayText, shownPath } from "../display";
import { findSwitchImpact, listBreaksOutside } from "./impact";
import type { SwitchPlan } from "./plan";
import { findReading } from "./subjects";
import { measureBetween, measureWithout, type Saving } from "./tokens";

export interface Consequences {
  saving: Saving;
  warnings: string[];
  /** What a yes has to accept separately. */
  hazards: Hazard[];
}

/** A switch that turns something off is measured by scanning its result, so the figure is what the host would send. */
export function foreseeSwitch(workspace: Workspace, plan: SwitchPlan): Consequences {
  const { scan, scanner } = workspace;
  const { subject, records, projects, overlay, kind } = plan;
  const isOff = kind === "plugin-off" || kind === "agent-off";
  const after = isOff && plan.refusal === null ? scanner.scan(overlay) : null;
  const stays = subject.agents.some(({ host, id }) => {
    const agent = after && findReading(after, host, id);
    return agent && isListed(agent);
  });
  const overruled = plan.overruled ?? [];
  const warnings = [
    ...overruled,
    ...(stays && overruled.length === 0 ? ["A stronger setting overrules this one, so it goes on loading here."] : []),
    ...warnOfUse(workspace, plan),
  ];
  const where =
    projects.length > 0 ? ` outside ${projects.map((each) => shownPath(workspace, each)).join(" and ")}` : "";
  const breaks = listBreaksOutside(findSwitchImpact(workspace, subject), projects).filter(
    ({ path }) => !plan.staysOnIn?.some((project) => isInside(path, project)),
  );
  const hazards = [
    ...breaks.map(
      ({ path, line, listEntries, names }) =>
        `${shownPath(workspace, path)}:${line}${listEntries()[0] ? ` (${listEntries()[0]})` : ""} ${names.kind === "agent" ? "launches" : `names the ${names.kind}`} ${names.name}, and would stop working${where}.`,
    ),
    ...(kind === "agent-move" && plan.refusal === null ? tryInProject(workspace, plan) : []),
  ];
  return {
    saving: after
      ? measureBetween(scan, after, subject.host, records.isSkillUsed)
      : measureWithout(scan, subject.host, [subject], records.isSkillUsed),
    warnings,
    hazards: unique(hazards),
  };
}

function warnOfUse(workspace: Workspace, { kind, use, projects, staysOnIn = [], subject }: SwitchPlan): string[] {
  const kept = [...projects, ...staysOnIn];
  const lost = [...use.byProject].filter(([project]) => project === null || !kept.includes(project));
  const places = lost.map(
    ([project, count]) =>
      `${plural(count, "time")} ${project === null ? "outside any project that is still there" : `in ${shownPath(workspace, project)}`}`,
  );
  const whose = use.hasNamesakeInView ? "Another file defines" : "Another project has its own";
  const namesakes = `${whose} ${subject.name}, used ${plural(use.ofNamesakes, "time")}. It goes off too.`;
  return [
    ...(places.length > 0 ? [`It would no longer load where it was used: ${places.join(", ")}.`] : []),
    ...(kind === "agent-off" && use.ofNamesakes > 0 ? [namesakes] : []),
  ];
}

/** Scans from the project, where a namesake, a setting or a relative link can spoil the move. */
function tryInProject(workspace: Workspace, { subject, projects: [cwd = ""], steps, overlay }: SwitchPlan): Hazard[] {
  const { scanner, options, environment } = workspace;
  const there = scanner.createAnother(options, { ...environment, cwd }).scan(overlay);
  const moved = there.agents.find(({ path }) => path === steps[0]?.path);
  const place = shownPath(workspace, cwd);
  if (moved?.status !== "active") return [`It would not load in ${place}. ${moved?.statusReason ?? ""}`.trim()];
  const before = new Set(subject.agent?.findings.map(({ rule, line }) => `${rule}:${line}`));
  return [
    ...there.agents
      .filter(({ shadowedBy }) => shadowedBy === moved.id)
      .map(({ path }) => `It would take the place of ${shownPath(workspace, path)}, which has the same name.`),
    ...moved.findings
      .filter(({ rule, line, severity }) => severity !== "info" && !before.has(`${rule}:${line}`))
      .map((finding) => displayText(workspace, `There it has a new finding, at ${describeProblem(finding)}`)),
  ];
}
