import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { uniqueBy } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import type { Reference } from "@/lib/model/scanning/graph";
import { addIfClear } from "./combine";
import { offerToggle, type Proposal, type ProposalInput } from "./proposal";

const LEFT_TO_YOU = "Settings, hooks, denials, plugins, the target and files that are not UTF-8 are left to you.";

/** Points the lines that name a merged agent at its target. A word that only may stand for it is never touched. */
export function redirectReferences(input: ProposalInput, proposal: Proposal, target: Agent): void {
  const { agent, scan, context } = input;
  const { name } = target;
  if (name === null || name === agent.name) return;
  const sure = scan.graph.referencesTo(agent).filter(({ kind }) => kind !== "possible");
  // A file that is also read through a link is rewritten once.
  const impact = uniqueBy(sure, ({ path, line }) => `${line} ${context.disk.realPath(path)}`);

  // The target would end up telling itself to hand over to itself.
  const isInTarget = ({ fromAgent }: Reference): boolean => fromAgent === target.id;
  for (const { path, line } of impact.filter(isInTarget))
    proposal.marks.push({ path, line, message: `It names ${labelOf(agent)}, which is being merged into this agent.` });

  const isRewritable = (each: Reference): boolean => {
    const file = context.disk.read(each.path);
    return each.isEditable && file.ok && file.encoding !== "other" && !isRestriction(each) && !isInTarget(each);
  };
  const stem = path.basename(target.path, ".md");
  const offer = (kind: Reference["kind"], id: string, describe: (count: number) => string, usual: boolean): void => {
    const all = impact.filter((each) => each.kind === kind);
    const rewritable = all.filter(isRewritable);
    if (rewritable.length === 0) return;
    const hint = rewritable.length < all.length ? LEFT_TO_YOU : null;
    if (!offerToggle(input, proposal, { id, label: describe(rewritable.length), hint }, usual)) return;
    for (const { path: file, spans } of rewritable) {
      const edits = spans.map(
        ({ start, end, isFile }): Edit => ({ kind: "replace", path: file, start, end, text: isFile ? stem : name }),
      );
      // A line that the removal itself rewrites needs nothing more.
      addIfClear(proposal.edits, edits);
    }
  };

  const pointLaunches = (count: number): string => `Point ${plural(count, "launch", "launches")} at ${name}`;
  offer("launch", "launches", pointLaunches, willAnswer(input, proposal, target));
  // A roster would list the target twice, and a note may be about the past.
  offer("mention", "references", (count) => `Rewrite ${plural(count, "mention")} to name ${name}`, false);
}

/** Whether a launch of the source would reach the target by its name, after this change. */
function willAnswer(input: ProposalInput, { copies }: Proposal, target: Agent): boolean {
  const { agent, leaving } = input;
  // In a monorepo, a package's agents load only within that package.
  const isAround = agent.scope === "project" && isInside(findProject(input, agent), findProject(input, target));
  const isInReach = target.host === agent.host && (target.scope !== "project" || isAround);
  return isInReach && target.status === "active" && !leaving.has(target.id) && !copies.has(target.path);
}

function findProject({ scan, context }: ProposalInput, { id, root }: Agent): string {
  return context.nestedTargets?.get(id)?.path ?? scan.roots.find((each) => each.path === root)?.base ?? root;
}

/** Rewritten, a deny rule or a hook's matcher would start to act on the target. */
function isRestriction({ source, text }: Reference): boolean {
  return source === "settings" || source === "hook" || /\b(?:deny|disallowedTools)\b/.test(text);
}
