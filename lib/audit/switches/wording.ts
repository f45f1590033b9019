import { qualifyName } from "@/lib/model/agents/agent";
import { formatNumber, plural } from "@/lib/model/base/text";
import { describeSessions } from "@/lib/model/views/session";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import { nameHostsIn } from "../host-names";
import type { BackPlan, SwitchPlan } from "./plan";
import type { Saving } from "./tokens";

export function writeSwitchTitle(workspace: Workspace, plan: SwitchPlan | BackPlan): string {
  const { host } = plan.kind === "back" ? plan.stored : plan.subject;
  return qualifyName(describePlan(workspace, plan), nameHostsIn(workspace.scan)(host));
}

function describePlan(workspace: Workspace, plan: SwitchPlan | BackPlan): string {
  if (plan.kind === "back") {
    const { kind, name } = plan.stored;
    if (kind === "agent-move") return `Move ${name} back to your own agents`;
    return kind === "agent-off" ? `Turn ${name} back on` : `Turn the ${name} plugin back on`;
  }
  const { name } = plan.subject;
  const places = plan.projects.map((project) => shownPath(workspace, project)).join(" and ");
  switch (plan.kind) {
    case "plugin-off":
      return `Switch off the ${name} plugin`;
    case "plugin-only":
      return `Keep the ${name} plugin only in ${places || "some projects"}`;
    case "agent-off":
      return `Switch off ${name}`;
    case "agent-move":
      return `Move ${name} into ${places || "one project"}`;
  }
}

export function describeSaving(
  { tokens, onSmaller }: Omit<Saving, "agentTokens">,
  isElsewhere: boolean,
  hostLabel: string | null,
): string {
  if (tokens <= 0) return isElsewhere ? "It saves no tokens." : "It saves no tokens here.";
  const smaller = onSmaller.map(
    (each) => ` With a ${each.window} context window, it saves about ${formatNumber(Math.max(each.tokens, 0))}.`,
  );
  const where = isElsewhere ? "in each session that no longer loads it" : `in ${describeSessions(hostLabel)}`;
  return `Saves about ${plural(tokens, "token")} ${where}.${smaller.join("")}`;
}
