import { hashState, type Step, sha256 } from "@/lib/apply/plan";
import type { Agent } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { type Draft, withoutTicks } from "@/lib/model/changes/decision";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Proposal } from "@/lib/proposals/proposal";

/** The files that a proposal takes text from. */
export function listSources(agent: Agent, { copies }: Proposal): string[] {
  const fields = agent.fields.flatMap(({ path }) => path ?? []);
  return unique([agent.path, ...agent.body.map(({ path }) => path), ...fields, ...copies.keys()]).sort();
}

/** Stands for every file that a proposed text was made from, so that a hand edit of it goes stale with any of them. */
export function hashBasis(step: Step, isNew: boolean, sources: readonly string[], disk: Disk): string {
  // What stands in a new file's way is refused elsewhere.
  const own = isNew ? "new" : hashState(step.before);
  const others = sources.filter((path) => path !== step.path).map((path) => disk.read(path));
  return others.length === 0 ? own : sha256([own, ...others.map((file) => (file.ok ? file.sha256 : ""))].join());
}

const REVISED = "revised:";

/** A basis that is stale because the review has changed. It still tells which files it stood for. */
export function markRevised(basis: string): string {
  return basis.startsWith(REVISED) ? basis : REVISED + basis;
}

/** Ticks name lines and sections by their place, so they mean nothing for another text. */
export function hasStaleTicks({ options, ticksBasis }: Draft, agent: Agent, judged: string): boolean {
  const hasTicks = Object.keys(withoutTicks(options)).length < Object.keys(options).length;
  return hasTicks && (ticksBasis ?? judged) !== agent.sha256;
}
