import { type Member, memberOf, membersOf } from "@/lib/documents/tree";
import { createExampleWriter, reportOn } from "@/lib/hosts/kit/rules";
import type { Subject } from "@/lib/hosts/kit/spec";
import type { Report } from "@/lib/model/agents/finding";
import { quoted, type RuleSpec } from "@/lib/rules/define";
import { EFFORTS, IDLE_KEYS } from "../catalog/catalog";
import { syntax } from "../editor/syntax";
import { places } from "../layout/places";
import type { CodexAgent } from "../loading/role";

const example = createExampleWriter(places, syntax);

function isReadOnlySandbox({ key, node }: Member): boolean {
  return key === "sandbox_mode" && node.data === "read-only";
}

export const rules: RuleSpec<Subject<CodexAgent>>[] = [
  {
    id: "cannot-launch",
    severity: "blocking",
    summary: "The agent is listed, and launching it fails",
    reason:
      "Codex lists a file that is a link, or that names an invented effort, and fails when it is launched. An effort that we do not know may be a newer one, so that is a warning.",
    cure: "Put a copy in the link's place, or link the folder. Correct the effort.",
    examples: { failing: example({ model_reasoning_effort: "enormous" }), passing: example() },
    check(subject): Report[] {
      const { role } = subject.agent;
      if (role && subject.context.disk.linkTarget(role.file.path) !== null)
        return [
          reportOn(subject, "Its file is a link. Codex lists it, and cannot launch it. Put a copy in its place."),
        ];
      const effort = memberOf(role?.tree, "model_reasoning_effort");
      if (!effort || EFFORTS.includes(effort.node.written)) return [];
      const message = `${quoted(effort.node.written)} is no effort that we know, so a launch will probably fail. Write low, medium or high.`;
      return [{ ...reportOn(subject, message, effort), severity: "warning" }];
    },
  },
  {
    id: "ignored-restriction",
    severity: "warning",
    summary: "A restriction does nothing",
    reason: "A subagent runs in its parent's sandbox, whatever its file says. A table's enabled is not read at all.",
    cure: "Start the session itself read-only. To switch an agent off, remove its table or move its file out of agents/.",
    examples: { failing: example({ sandbox_mode: "read-only" }), passing: example() },
    check(subject): Report[] {
      const { role, table } = subject.agent;
      const sandbox = membersOf(role?.tree).find(isReadOnlySandbox);
      const enabled = memberOf(table?.member.node, "enabled");
      const canWrite = "Codex ignores an agent's sandbox_mode. This one can edit files whenever its session can.";
      const staysOn = "Codex ignores enabled in an agent's table, so this one is still listed. Remove the table.";
      return [
        ...(sandbox ? [reportOn(subject, canWrite, sandbox)] : []),
        ...(enabled?.node.data === false ? [reportOn(subject, staysOn, enabled)] : []),
      ];
    },
  },
  {
    id: "ignored-setting",
    severity: "info",
    summary: "A setting does not reach the agent",
    reason:
      "Only its instructions, its model's settings, personality, service_tier, and what features and skills switch off reach a subagent.",
    cure: "Remove it, or set it for the whole session in config.toml.",
    examples: { failing: example({ approval_policy: "never" }), passing: example({ model_verbosity: "low" }) },
    check: (subject) =>
      membersOf(subject.agent.role?.tree)
        .filter((member) => Object.hasOwn(IDLE_KEYS, member.key) && !isReadOnlySandbox(member))
        .map((member) => reportOn(subject, `${quoted(member.key)} has no effect in an agent's file.`, member)),
  },
];
