import { countLines, plural } from "@/lib/model/base/text";
import type { Script } from "../loading/script";
import type { Entry, Expression } from "../parsing/tree";
import { entriesOf, entryOf, nameIn, valueIn, withOperands } from "../parsing/walk";
import { each, FILE, scriptRules } from "./checks";
import { agent, EMPLOYEE, offering, route, SERVICE, subagent, under, withConnection, withWelcome } from "./examples";
import { listActions, listBindings, listed, rewrite, shown } from "./queries";

const FALLBACK_SIGNS = [
  "leave_message",
  "escalation_attempted",
  "handoff_failed",
  "human_available",
  "before_reasoning:",
];
const PLATFORM_TOPICS = /inappropriate|prompt_injection|reverse_engineering/i;
const MOST = { lines: 450, subagents: 18, actions: 40 };

const ESCALATE = "hand_over: @utils.escalate";

export const agentRules = scriptRules("Runtime gotchas", [
  {
    id: "ASV-RUN-008",
    severity: "warning",
    summary: "An Employee Agent relies on Messaging",
    reason: "It runs in no Messaging session, so the connection is idle and the variables stay empty.",
    cure: "Remove them, or make this a Service Agent.",
    failing: linkedTo("@MessagingSession.Id", EMPLOYEE),
    passing: linkedTo("@MessagingSession.Id", SERVICE),
    check: (script) => {
      if (script.kind !== "employee") return "not-applicable";
      const connections = script.connections.filter(({ channel }) => channel === "messaging").map(({ entry }) => entry);
      const sources = listSources(script).filter(({ text }) => /^@Messaging(Session|EndUser)\./i.test(text));
      return [...connections, ...sources].map((at) => ({ at, message: "An Employee Agent has no Messaging session." }));
    },
  },
  {
    id: "ASV-RUN-015",
    severity: "warning",
    summary: "A quoted system message tries to insert a value",
    reason: "In a quoted string, `{!…}` reaches the user as it is written.",
    cure: "Write the message as `|` text.",
    failing: withWelcome('"Welcome to visit {!@variables.count}."'),
    passing: withWelcome(under("|", "Welcome to visit {!@variables.count}.")),
    check: (script) =>
      each(listMessages(script), (at) => {
        const value = valueIn(at);
        if (value?.kind !== "string" || !value.text.includes("{!")) return null;
        // After a `|`, anything else on the line would become text.
        const isAlone = !value.text.includes("\n") && (script.text[value.end] ?? "\n") === "\n";
        const fix = isAlone ? rewrite(script, value, `| ${value.text}`, "Write it as | text") : undefined;
        return { at, message: `The ${at.key.text} message is quoted, so its {!…} is not filled in.`, fix };
      }),
  },
  {
    id: "ASV-RUN-016",
    severity: "warning",
    summary: "A system message opens with YAML's >",
    reason: "Agent Script has no folded text.",
    cure: "Open it with `|`, or quote it.",
    failing: withWelcome(under(">", "Welcome.")),
    passing: withWelcome(under("|", "Welcome.")),
    check: (script) =>
      each(listMessages(script), ({ key, value: at }) => {
        if (at?.kind !== "prose" || !at.text.startsWith(">")) return null;
        const fix = rewrite(
          script,
          { start: at.start, end: at.start + at.text.length },
          "|",
          `Replace ${at.text} with |`,
        );
        return { at, message: `The ${key.text} message opens with "${at.text}".`, fix };
      }),
  },
  {
    id: "ASV-RUN-017",
    severity: "warning",
    summary: "A Service Agent links a variable to @context",
    reason: "A Service Agent has no such source, and Salesforce's linter rejects it.",
    cure: "Link to `@MessagingSession`, `@MessagingEndUser` or `@VoiceCall`.",
    failing: linkedTo("@context.session_id", SERVICE),
    passing: linkedTo("@MessagingSession.Id", SERVICE),
    check: (script) => {
      if (script.kind !== "service") return "not-applicable";
      return each(listSources(script), (at) =>
        at.text.startsWith("@context.")
          ? { at, message: `${shown(at.text)} is not a source for a Service Agent.` }
          : null,
      );
    },
  },
  {
    id: "ASV-RUN-018",
    severity: "warning",
    summary: "An escalation has no fallback",
    reason: "When nobody is there to take over, the agent can try to escalate again and again.",
    cure: "Record the attempt, as in `escalation_attempted`, and offer another way such as `leave_message`.",
    failing: withConnection(route(), { block: offering(ESCALATE) }),
    passing: withConnection(route(), {
      variables: "escalation_attempted: mutable boolean = False",
      block: offering(under(ESCALATE, "available when not @variables.escalation_attempted")),
    }),
    check: ({ uses, connections, text }) => {
      const escalates = uses.some(({ expression }) => nameIn(expression, "utils") === "escalate");
      if (!escalates || connections.length === 0) return "not-applicable";
      if (FALLBACK_SIGNS.some((sign) => text.includes(sign))) return [];
      return [{ at: FILE, message: "The agent escalates, and shows no sign of handling a failed hand-off." }];
    },
  },
  {
    id: "ASV-RUN-019",
    severity: "warning",
    summary: "The agent is very large",
    reason: `Past ${MOST.lines} lines, ${MOST.subagents} subagents or ${MOST.actions} actions, routing and publishing get less reliable.`,
    cure: "Merge or retire subagents, or split the agent.",
    failing: agent({ more: Array.from({ length: MOST.subagents + 1 }, (_, n) => `subagent area_${n}:`).join("\n") }),
    passing: agent(),
    check: (script) => {
      const sizes = [
        { noun: "line", count: countLines(script.text), most: MOST.lines },
        { noun: "subagent", count: script.blocks.filter((block) => !block.isStart).length, most: MOST.subagents },
        { noun: "action", count: listActions(script).length + listBindings(script).length, most: MOST.actions },
      ];
      const excesses = sizes
        .filter(({ count, most }) => count > most)
        .map(({ noun, count, most }) => `${plural(count, noun)} (over ${most})`);
      return excesses.length > 0 ? [{ at: FILE, message: `The agent has ${excesses.join(", ")}.` }] : [];
    },
  },
  {
    id: "ASV-RUN-022",
    severity: "warning",
    summary: "A subagent duplicates a platform guardrail",
    reason: "The platform handles inappropriate content, prompt injection and reverse engineering before routing.",
    cure: "Remove the subagent, or rename it for what it adds.",
    failing: agent({ more: subagent("prompt_injection") }),
    passing: agent({ more: subagent("parcels") }),
    check: ({ blocks }) => {
      const found = blocks.filter(({ isStart, name }) => !isStart && PLATFORM_TOPICS.test(name));
      const message = `The platform has a guardrail of its own for ${listed(found.map(({ name }) => name))}.`;
      return found.slice(0, 1).map(({ entry }) => ({ at: entry, message }));
    },
  },
]);

/** The reference that each `source` starts from, be it quoted or not. */
function listSources({ variables }: Script): Expression[] {
  return variables.flatMap((variable) => withOperands(valueIn(entryOf(variable, "source"))).slice(-1));
}

function listMessages({ sections }: Script): Entry[] {
  return sections
    .filter(({ key }) => key.text === "system")
    .flatMap((system) => entriesOf(entryOf(system, "messages")))
    .filter(({ key }) => key.text === "welcome" || key.text === "error");
}

function linkedTo(source: string, kind: string): string {
  return agent({ kind, variables: under("session: linked string", `source: ${source}`) });
}
