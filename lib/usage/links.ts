import { groupBy } from "@/lib/model/base/collections";
import type { UsageRecord } from "@/lib/model/usage";

type Row = Required<Pick<UsageRecord, "kind" | "name" | "at" | "session" | "runId" | "callId">>;

export interface Links {
  /** By the call's id. */
  runIds: Map<string | null, string>;
  /** By the run's id, where the run goes by another name than its call, as a teammate does by its nickname. */
  calledNames: Map<string, string>;
}

/** How soon after its call a run of another name has to begin, to be taken for that call's. */
const START_MS = 60_000;

export function linkCallsToRuns(rows: readonly Row[]): Links {
  const links: Links = { runIds: new Map(), calledNames: new Map() };
  for (const { callId, runId } of rows) if (callId && runId) links.runIds.set(callId, runId);

  // No id links a teammate to its call. In the older layout only the result does, and a killed session has none.
  const linked = new Set(links.runIds.values());
  const isLoose = ({ kind, name, session, runId, callId }: Row): boolean =>
    kind === "launch" && !!name && !!session && (runId ? !linked.has(runId) : !!callId && !links.runIds.has(callId));
  const loose = rows.filter(isLoose).sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  for (const session of groupBy(loose, (row) => row.session).values()) linkInSession(session, links);
  return links;
}

/** `rows` are in order of time. The surest pairs are made first. */
function linkInSession(rows: readonly Row[], { runIds, calledNames }: Links): void {
  const calls = new Set(rows.filter((row) => !row.runId));
  const runs = rows.filter((row) => row.runId);
  const isNamesake = (call: Row, run: Row): boolean => call.name === run.name;
  const isPrompt = (call: Row, run: Row): boolean => {
    const delay = (run.at ?? Number.NaN) - (call.at ?? Number.NaN);
    return delay >= 0 && delay <= START_MS;
  };
  const isBoth = (call: Row, run: Row): boolean => isNamesake(call, run) && isPrompt(call, run);

  for (const fits of [isBoth, isPrompt, isNamesake]) {
    for (const call of calls) {
      const index = runs.findIndex((run) => fits(call, run));
      const [run] = index === -1 ? [] : runs.splice(index, 1);
      if (!run?.runId || !call.callId || !call.name) continue;
      calls.delete(call);
      runIds.set(call.callId, run.runId);
      if (!isNamesake(call, run)) calledNames.set(run.runId, call.name);
    }
  }
}
