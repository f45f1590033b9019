import type { ReactNode } from "react";
import { LaunchedBy } from "@/components/launches/reach-line";
import { Badge } from "@/components/ui/badge";
import { MarkedText } from "@/components/ui/marked-text";
import { TextLink } from "@/components/ui/text-link";
import { plural } from "@/lib/model/base/text";
import type { ClusterView, MemberView } from "@/lib/model/views/overlap";

const KINDS = {
  identical: { label: "Identical", tone: "red" },
  "same-job": { label: "Same job", tone: "amber" },
  "related-job": { label: "Related jobs", tone: "neutral" },
  "same-wording": { label: "Same wording", tone: "neutral" },
} as const;

interface ClusterProps {
  cluster: ClusterView;
  /** What was just recorded about it. It keeps its size, so that nothing moves under the pointer. */
  settled: ReactNode;
  action: ReactNode;
}

export function Cluster({ cluster, settled, action }: ClusterProps): ReactNode {
  const { kind, members, savingTokens, sharedTerms, because } = cluster;
  return (
    <article className="panel overflow-hidden">
      <div className="flex min-h-11 items-center gap-3 py-1.5 pr-1.5 pl-4">
        {settled || (
          <>
            <Badge tone={KINDS[kind].tone}>{KINDS[kind].label}</Badge>
            <h2 className="min-w-0 flex-1 truncate text-muted">
              {plural(members.length, "agent")}
              {kind === "same-wording" && " whose descriptions read alike, which blurs the choice between them"}
              {kind === "related-job" &&
                (because
                  ? ` in one field, but ${because}`
                  : " in one field, which may or may not get the same requests")}
              {(kind === "identical" || kind === "same-job") && savingTokens > 0 && (
                <>
                  ; keeping only one saves at least{" "}
                  <strong className="font-semibold text-ink">{plural(savingTokens, "token")}</strong>
                </>
              )}
            </h2>
          </>
        )}
        {action}
      </div>
      <ul className="-mr-px grid grid-cols-[repeat(auto-fit,minmax(300px,1fr))]">
        {members.map((member) => (
          <Member key={member.id} member={member} sharedTerms={sharedTerms} />
        ))}
      </ul>
    </article>
  );
}

function Member({ member, sharedTerms }: { member: MemberView; sharedTerms: string[] }): ReactNode {
  const { id, name, path, scope, plugin, group, description, reach, tools, model, isShadowed } = member;
  const facts = {
    Reached: <LaunchedBy reach={reach} agentId={id} />,
    Use: reach.use,
    Tools: tools,
    Model: model,
    Size: `${plural(member.listingTokens, "token")} listed, ${plural(member.descWords, "word")} of description, ${plural(member.bodyLines, "line")} of body`,
  };
  return (
    <li className="row-span-4 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-2 border-t border-r p-4">
      <div>
        <p className="flex flex-wrap items-center gap-x-2">
          <TextLink href={`/agents/${id}`} data-row={id} className="truncate font-medium decoration-transparent">
            {name}
          </TextLink>
          <Badge>{plugin ? `plugin ${plugin}` : (group ?? scope)}</Badge>
          {isShadowed && <Badge tone="amber">shadowed</Badge>}
        </p>
        {path && <p className="mt-1 font-mono text-xs break-all text-muted">{path}</p>}
      </div>
      <p className="text-[13px]">
        <MarkedText text={description} terms={sharedTerms} />
      </p>
      <dl className="grid grid-cols-[max-content_minmax(0,1fr)] content-start gap-x-4 gap-y-0.5 text-xs">
        {Object.entries(facts).map(([label, value]) => (
          <div key={label} className="contents">
            <dt className="text-muted">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <TextLink href={`/review/${id}?question=uniqueness`} className="w-fit text-xs">
        Review as a merge
      </TextLink>
    </li>
  );
}
