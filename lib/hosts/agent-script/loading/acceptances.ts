import { memoize } from "@/lib/model/base/collections";
import { lastStartingBy, lineStartAt } from "../parsing/lines";
import type { Node, Word } from "../parsing/tree";
import { ancestorsOf } from "../parsing/walk";
import type { Script } from "./script";

const ACCEPTANCE = /^accept\s+(ASV-[A-Z]{3}-\d{3})\s*:(.*)$/is;
const WHOLE_FILE = "file";

type Covered = Node | typeof WHOLE_FILE;

/** The reason in the nearest `# accept RULE: reason` that covers `offset`. */
export function acceptanceAt(script: Script, rule: string, offset: number): string | undefined {
  const reasons = acceptancesOf(script).get(rule);
  if (!reasons) return undefined;
  const node = script.nodes[lastStartingBy(script.nodes, offset)];
  const covering: Covered[] = node ? [node, ...ancestorsOf(node), WHOLE_FILE] : [WHOLE_FILE];
  return covering.map((each) => reasons.get(each)).find((reason) => reason !== undefined);
}

const acceptancesOf = memoize((script: Script) => {
  const byRule = new Map<string, Map<Covered, string>>();
  for (const comment of script.comments) {
    const [, id = "", reason = ""] = ACCEPTANCE.exec(comment.text) ?? [];
    const covered = /[\p{L}\p{N}]/u.test(reason) ? coveredBy(script, comment) : undefined;
    const rule = id.toUpperCase();
    if (covered) byRule.set(rule, (byRule.get(rule) ?? new Map<Covered, string>()).set(covered, reason.trim()));
  }
  return byRule;
});

function coveredBy({ nodes, text }: Script, comment: Word): Covered | undefined {
  const index = lastStartingBy(nodes, comment.start);
  const before = nodes[index];
  if (!before) return WHOLE_FILE;
  const endsALine = before.end > lineStartAt(text, comment.start);
  return endsALine ? [before, ...ancestorsOf(before)].find((node) => node.indent !== null) : nodes[index + 1];
}
