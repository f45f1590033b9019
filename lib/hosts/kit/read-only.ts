import { findReadOnlyPromise } from "@/lib/analysis/read-only";
import type { Example, Report } from "@/lib/model/agents/finding";
import { fileLineOf } from "@/lib/model/base/text";
import { quoted, type RuleSpec } from "@/lib/rules/define";
import type { Reading } from "./reading";
import type { HostSpec, Subject } from "./spec";

export function createReadOnlyRule<Agent extends Reading>(
  { label, editingTools = [], readOnly, rules }: HostSpec<Agent>,
  example: (fields?: Readonly<Record<string, unknown>>) => Example,
): RuleSpec<Subject<Agent>> {
  const ownRule = rules.find(({ id }) => id === "ignored-restriction");
  return {
    id: "not-read-only",
    severity: "warning",
    summary: "An agent that promises to be read-only can write",
    reason:
      "Words restrict nothing. A promise with a condition is passed over, as is an agent that is told to write a file, or lies in another audited host's folder.",
    cure: `${readOnly.cure}, or reword the promise.`,
    examples: { failing: example({ description: "Read-only reviewer." }), passing: example() },
    check(subject): Report[] {
      const { agent, definition, isGuest } = subject;
      const { grant, description, excerpt } = agent;
      const canWrite = editingTools.some((tool) =>
        grant.kind === "only" ? grant.tools.includes(tool) : !grant.except.includes(tool),
      );
      if (!canWrite || isGuest || readOnly.isInDoubt?.(agent)) return [];
      const [body] = agent.body;
      const promise = findReadOnlyPromise(description, body?.text ?? "");
      // A restriction that is written and does nothing is the better thing to point at.
      if (!promise || ownRule?.check(subject).length) return [];
      const place =
        body && promise.line !== null
          ? { path: body.path, line: fileLineOf(body, promise.line) }
          : { path: excerpt.path, line: definition.descriptionLines?.start ?? excerpt.firstLine };
      const message = `It promises to be read-only (${quoted(promise.words)}), but ${label} lets it edit files. ${readOnly.cure}, or reword the promise.`;
      return [{ ...place, column: 1, message, agentId: definition.id }];
    },
  };
}
