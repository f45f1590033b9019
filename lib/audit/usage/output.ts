import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import type { Scan } from "@/lib/model/scanning/scan";
import { launchesOf, type SkillUsageReport, type Usage, type UsageReport, type UsageSource } from "@/lib/model/usage";

export interface UsageRow {
  /** Unique among the rows. */
  label: string;
  isDefined: boolean;
  usage: Usage;
}

/** A row for every agent, and for every other name in the records. */
export function listUsageRows(scan: Scan, report: UsageReport): UsageRow[] {
  const agents = scan.agents.filter((agent) => !agent.isNote);
  const defined = [...groupBy(agents, labelOf).values()].flatMap((namesakes) =>
    namesakes.flatMap((agent) => {
      const usage = report.byAgent.get(agent.id);
      return usage ? { label: labelAmong(namesakes, agent), isDefined: true, usage } : [];
    }),
  );
  return [...defined, ...[...report.undefinedNames].map(([label, usage]) => ({ label, isDefined: false, usage }))];
}

/** As in the ledger, the live copy has the bare name. */
function labelAmong(namesakes: readonly Agent[], agent: Agent): string {
  const live = namesakes.find((each) => each.status === "active") ?? namesakes[0];
  if (agent === live) return labelOf(agent);
  const isFileAmbiguous = namesakes.some((other) => other !== agent && other.file === agent.file);
  return `${labelOf(agent)} (${isFileAmbiguous ? agent.path : agent.file})`;
}

/** What `usage --json` prints. */
export function toUsageJson(report: UsageReport, rows: readonly UsageRow[]): object {
  return {
    sources: report.sources.map(sourceJson),
    covered_days: report.coveredDays,
    agents: Object.fromEntries(rows.map((row) => [row.label, rowJson(row)])),
  };
}

/** What `usage --json` adds for skills and commands. */
export function toSkillUsageJson(scan: Scan, { byPath, coveredDays }: SkillUsageReport): object {
  const skills = scan.resident.flatMap(({ host, kind, name, path }) => {
    const usage = byPath.get(path);
    if (!usage) return [];
    const { uses: seen, typed, lastUsed, byProject } = usage;
    const projects = [...byProject].map(([project, uses]) => ({ project, uses }));
    return { dialect: host, kind, name, path, seen, typed, last_used: lastUsed && timeJson(lastUsed), projects };
  });
  return { skills_covered_days: coveredDays, skills };
}

function sourceJson(source: UsageSource): object {
  return {
    kind: source.kind,
    path: source.path,
    status: source.status,
    events: source.events,
    skipped_lines: source.skippedLines,
    first_skipped_line: source.firstSkippedLine,
    message: source.message,
    covers: source.covers.map(({ from, to }) => ({ from: timeJson(from), to: timeJson(to) })),
  };
}

function rowJson({ usage, isDefined }: UsageRow): object {
  return {
    "7d": launchesOf(usage.windows[7]),
    "30d": launchesOf(usage.windows[30]),
    "90d": launchesOf(usage.windows[90]),
    seen: usage.seen,
    failed: usage.failed,
    main_sessions: usage.mainSessions,
    last_used: usage.lastUsed === null ? null : timeJson(usage.lastUsed),
    tokens: usage.tokens,
    defined: isDefined,
    new: usage.isNew,
    tokens_per_launch: usage.cost?.tokens ?? null,
    duration_ms_per_launch: usage.cost?.durationMs ?? null,
    models: usage.cost?.models ?? [],
  };
}

function timeJson(at: number): string {
  return new Date(at).toISOString();
}
