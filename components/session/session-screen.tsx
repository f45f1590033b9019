import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Page, Section } from "@/components/ui/page";
import { type PlainColumn, PlainTable } from "@/components/ui/plain-table";
import { TextLink } from "@/components/ui/text-link";
import type { ListBudget } from "@/lib/model/agents/resident";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { CostSource, ResidentRow, SessionCost, SessionView } from "@/lib/model/views/session";

const MOST_PROJECTS = 2;

const BUDGET_COLUMNS: PlainColumn<ListBudget>[] = [
  { label: "Model", cell: ({ window }) => `${window} context` },
  { label: "Budget", isNumber: true, cell: ({ budget }) => formatNumber(budget) },
  { label: "The host's own skills", isNumber: true, cell: ({ bundled }) => formatNumber(bundled) },
  { label: "Yours", isNumber: true, cell: ({ needed, bundled }) => formatNumber(needed - bundled) },
  {
    label: "Outcome",
    isNumber: true,
    cell: ({ dropped }) =>
      dropped.length === 0 ? (
        "Nothing of yours is dropped"
      ) : (
        <span className="text-amber">About {plural(dropped.length, "description")} dropped</span>
      ),
  },
];

export function SessionScreen({ view }: { view: SessionView }): ReactNode {
  const { hosts, coveredDays } = view;
  const usage =
    coveredDays > 0
      ? `Uses are counted from transcripts, which cover ${coveredDays} of the last 90 days.`
      : "No transcripts cover a whole day, so a dash stands for unknown use, not for none.";
  const lead =
    hosts.length > 0 && hosts.every(({ countsAgentsOnly }) => countsAgentsOnly)
      ? "The model is sent a list of the agents, each with its description. Only that list is counted here."
      : `Skills, commands and memory files are sent along with the agents. They are counted here, but only agents are reviewed. ${usage}`;
  return (
    <Page title="What a session starts with" lead={lead}>
      {hosts.length === 0 && (
        <Empty title="Nothing was found" action={<ButtonLink href="/">See where it looked</ButtonLink>}>
          No agent, skill, command or memory file is in view.
        </Empty>
      )}
      <div className="space-y-12">
        {hosts.map((session) => (
          <HostPart key={session.host} session={session} view={view} />
        ))}
      </div>
    </Page>
  );
}

function HostPart({ session, view }: { session: SessionCost; view: SessionView }): ReactNode {
  const { hostLabel, sources, budgets, notCounted } = session;
  const prefix = view.hosts.length > 1 ? `${hostLabel}: ` : "";
  return (
    <div className="space-y-10">
      {budgets.length > 0 && session.cost.skills > 0 && (
        <Section title={`${prefix}The budget of the skill list`} aside="characters">
          <PlainTable label="Budgets" columns={BUDGET_COLUMNS} rows={budgets} keyOf={({ window }) => window} />
          <p className="mt-2 max-w-3xl text-[13px] text-muted">
            {hostLabel} sets aside this many characters to list skills and commands. When they do not all fit, it keeps
            every name and drops descriptions, starting with skills that you have not used. Removing a skill then makes
            room for another description, and saves fewer tokens.
          </p>
        </Section>
      )}
      {sources.map((source) => (
        <div key={source.anchor} id={source.anchor}>
          <Section
            title={`${prefix}${source.isPlugin ? "Plugin " : ""}${source.label}`}
            aside={plural(source.tokens, "token")}
          >
            <SourcePart source={source} rows={view.rows[source.anchor] ?? []} isMeasured={view.coveredDays > 0} />
          </Section>
        </div>
      ))}
      <p className="text-[13px] text-muted">
        Not counted for {hostLabel}: {notCounted.join("; ")}. Token figures are estimates.
      </p>
    </div>
  );
}

function SourcePart({
  source,
  rows,
  isMeasured,
}: {
  source: CostSource;
  rows: readonly ResidentRow[];
  isMeasured: boolean;
}): ReactNode {
  const columns: PlainColumn<ResidentRow>[] = [
    { label: "Name", cell: (row) => <Item row={row} />, className: "max-w-0" },
    { label: "Kind", cell: ({ kind }) => kind, className: "w-24 text-muted" },
    { label: "Uses", cell: ({ use }) => use && <Uses use={use} isMeasured={isMeasured} />, className: "w-48" },
    { label: "Tokens", isNumber: true, cell: ({ tokens }) => formatNumber(tokens), className: "w-16" },
  ];
  return (
    <>
      {source.agents > 0 && (
        <p className="mb-1 flex justify-between gap-4 text-[13px]">
          <TextLink href={source.agentsHref}>{plural(source.agents, "agent")}</TextLink>
          <span className="tabular-nums">{formatNumber(source.cost.agents)}</span>
        </p>
      )}
      {rows.length > 0 && <PlainTable label={source.label} columns={columns} rows={rows} keyOf={({ path }) => path} />}
    </>
  );
}

function Item({ row: { name, path, sent, note, listingLine, droppedOn } }: { row: ResidentRow }): ReactNode {
  const description = listingLine?.slice(`- ${name}`.length).replace(/^: /, "");
  return (
    <>
      <span className="mr-2 font-medium">{name}</span>
      {!sent && <Badge>not counted</Badge>}
      {droppedOn.length > 0 && <Badge tone="amber">description dropped at {droppedOn.join(" and ")} context</Badge>}
      {description && (
        <p title={description} className="line-clamp-2 text-muted">
          {description}
        </p>
      )}
      {note && <p className="text-muted italic">{note}</p>}
      <p title={path} className="truncate font-mono text-xs text-muted">
        {path}
      </p>
    </>
  );
}

function Uses({ use, isMeasured }: { use: NonNullable<ResidentRow["use"]>; isMeasured: boolean }): ReactNode {
  const { uses, typed, projects } = use;
  if (uses === 0) return <span className="text-muted">{isMeasured ? "none on record" : "–"}</span>;
  return (
    <>
      {formatNumber(uses)}
      {typed > 0 && <span className="text-muted"> ({typed === uses ? "all" : formatNumber(typed)} typed by you)</span>}
      {projects.length > 0 && (
        <p title={projects.join("\n")} className="text-xs wrap-anywhere text-muted">
          in {projects.length > MOST_PROJECTS ? plural(projects.length, "project") : projects.join(" and ")}
        </p>
      )}
    </>
  );
}
