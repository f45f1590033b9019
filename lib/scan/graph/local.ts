import { escapePattern } from "@/lib/analysis/launches/names";
import type { Definition } from "@/lib/model/agents/agent";
import { groupBy, memoize } from "@/lib/model/base/collections";
import { lineCounter } from "@/lib/model/base/text";
import type { Resolved } from "./lines";
import { holdsLine } from "./resolve";
import type { Text } from "./text";

const findCalls = memoize((text: Text) => {
  const prefixes = text.agents[0]?.localPrefixes ?? [];
  const lineAt = lineCounter(text.file.text);
  const matches = text.file.text.matchAll(new RegExp(`(?:${prefixes.map(escapePattern).join("|")})(\\w+)`, "g"));
  const calls = Array.from(matches, ({ 0: whole, 1: written = "", index }): Resolved => {
    const end = index + whole.length;
    const place = { start: end - written.length, end, line: lineAt(index) + 1, isFile: false };
    return { text, kind: "launch", at: { written, folded: written, qualifier: "", standing: "dispatched", ...place } };
  });
  return groupBy(calls, ({ at }) => at.written);
});

/** For an agent that is known inside its own file alone. Its variables and actions often share its name. */
export function findLocalCalls(agent: Definition, text: Text | undefined): Resolved[] {
  const calls = (text && findCalls(text).get(agent.name ?? "")) ?? [];
  return calls.filter(({ at }) => !holdsLine(agent, agent.path, at.line));
}
