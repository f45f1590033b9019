import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { LazyDiff } from "@/components/ui/lazy-diff";
import { AgentLink } from "@/components/ui/text-link";
import { describeGrant } from "@/lib/model/agents/agent";
import type { Aspect } from "@/lib/model/agents/copies";
import { plural } from "@/lib/model/base/text";
import type { CopiesView, ShownCopy } from "@/lib/model/views/copies";

const CELL = "border-t px-3 py-2.5 text-left align-top font-normal wrap-anywhere";

export function SideBySide({ copies: { own, others } }: { copies: CopiesView }): ReactNode {
  const drifted = others.filter(({ differs, isWordedApart }) => differs.includes("body") || isWordedApart);
  const [comparedId, setComparedId] = useState<string | null>(null);
  const compared = drifted.find(({ id }) => id === comparedId) ?? drifted[0];
  const all = [own, ...others];
  const rows: { title: string; aspect?: Aspect; show(copy: ShownCopy): ReactNode }[] = [
    { title: "In use", show: ({ statusReason }) => (statusReason ? `No. ${statusReason}` : "Yes") },
    { title: "Description", aspect: "description", show: ({ description }) => description || "None" },
    {
      title: "Instructions",
      aspect: "body",
      show: (copy) => (
        <>
          {copy.isWordedApart && <Badge>other words</Badge>}{" "}
          {copy.sharedPrompt ? `Points at ${copy.sharedPrompt}` : plural(copy.bodyLines, "line")}
          {copy.sharedPrompt && (
            <blockquote className="my-1.5 border-l-2 pl-2 text-xs whitespace-pre-line text-muted">
              {copy.body}
            </blockquote>
          )}
          {drifted.includes(copy) && copy !== compared && (
            <button type="button" className="link block" onClick={() => setComparedId(copy.id)}>
              Show the difference
            </button>
          )}
        </>
      ),
    },
    { title: "Can edit files", aspect: "writes", show: describeWriting },
  ];

  return (
    <div className="space-y-4 text-[13px]">
      <table className="w-full table-fixed">
        <thead>
          <tr>
            <td className="w-28" />
            {all.map((copy) => (
              <th key={copy.id} scope="col" className={`${CELL} border-t-0`}>
                <AgentLink id={copy.id} className="font-semibold">
                  {copy.hostLabel}
                </AgentLink>{" "}
                {copy === own && <Badge tone="accent">this one</Badge>} {copy.isGenerated && <Badge>generated</Badge>}
                <p className="font-mono text-xs text-muted">{copy.path}</p>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ title, aspect, show }) => (
            <tr key={title}>
              <th scope="row" className={`${CELL} pl-0 text-muted`}>
                {title}
              </th>
              {all.map((copy) => (
                <td key={copy.id} className={CELL}>
                  {aspect && copy.differs.includes(aspect) && <Badge tone="amber">differs</Badge>} {show(copy)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="text-muted">
        Each is compared with the first. Syntax and line breaks do not count. Copies that point at one shared prompt are
        not marked as differing, but each is also told its own words, quoted above. An agent with a shell can change
        files through it, whatever the last row says.
      </p>
      {compared && (
        <section aria-label="Difference in the instructions" className="space-y-2">
          <h3 className="eyebrow">
            The instructions, from {own.hostLabel} to {compared.hostLabel}
          </h3>
          <div className="panel overflow-hidden">
            <LazyDiff key={compared.id} label={compared.hostLabel} before={own.body} after={compared.body} />
          </div>
        </section>
      )}
    </div>
  );
}

function describeWriting({ canWrite, grant }: ShownCopy): ReactNode {
  if (canWrite === null) return "Not known";
  return (
    <>
      {canWrite ? "Yes" : "No"}
      <p className="text-xs text-muted">It gets {describeGrant(grant)}.</p>
    </>
  );
}
