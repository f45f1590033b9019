import { childOf, memberOf } from "@/lib/documents/tree";
import { listNames } from "@/lib/hosts/kit/markdown/read";
import { markdown } from "@/lib/hosts/kit/markdown/syntax";
import { createExampleWriter, reportOn } from "@/lib/hosts/kit/rules";
import type { Subject } from "@/lib/hosts/kit/spec";
import type { Report } from "@/lib/model/agents/finding";
import type { RuleSpec } from "@/lib/rules/define";
import { places } from "../layout/places";
import type { CursorAgent } from "../loading/load";

const WRITING_TOOL = /^(\*|write|edit|multiedit|strreplace)$/i;
const example = createExampleWriter(places, markdown);

/** None of them blocks: they rest on Cursor's documentation, and not on a run. */
export const rules: RuleSpec<Subject<CursorAgent>>[] = [
  {
    id: "may-not-load",
    severity: "warning",
    summary: "It is not known whether Cursor loads the agent",
    reason: "Cursor does not document what it does with a malformed file, or with one in a subfolder.",
    cure: "Do what the message says, or look for the agent in Cursor.",
    examples: { failing: example({ readonly: "yes please" }), passing: example({ readonly: true }) },
    check: (subject) =>
      (subject.isGuest ? [] : subject.agent.doubts).map(({ at, message, fix }) => ({
        ...reportOn(subject, `Cursor may not load this agent. ${message}`, at),
        fix,
      })),
  },
  {
    id: "ignored-restriction",
    severity: "warning",
    summary: "A list of tools may not keep the agent from writing",
    reason:
      "Cursor documents neither tools nor disallowedTools. In another host's folder, where they do count, this is for information.",
    cure: "Set readonly: true.",
    examples: { failing: example({ tools: "Read, Grep" }), passing: example({ tools: "Read, Grep", readonly: true }) },
    check(subject): Report[] {
      const { fields } = subject.agent;
      const [allowed, denied] = [memberOf(fields, "tools"), memberOf(fields, "disallowedTools")];
      const namesWriter = (member: typeof allowed): boolean =>
        listNames(member?.node).some(({ name }) => WRITING_TOOL.test(name));
      const member = namesWriter(denied) ? denied : namesWriter(allowed) ? undefined : allowed;
      if (!member || childOf(fields, "readonly")?.data === true) return [];
      const message = `Cursor documents no ${member.key} field, so there this agent can probably edit files. To forbid that, set readonly: true.`;
      return [{ ...reportOn(subject, message, member), severity: subject.isGuest ? "info" : undefined }];
    },
  },
];
