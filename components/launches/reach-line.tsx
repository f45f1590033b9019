import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { plural } from "@/lib/model/base/text";
import { linkToLine, type ReachView } from "@/lib/model/views/references";

export function LaunchedBy({
  reach: { launchers, wording },
  agentId,
}: {
  reach: ReachView;
  agentId: string;
}): ReactNode {
  const [first, ...others] = launchers;
  if (!first) return wording.unreached;
  return (
    <>
      {wording.reachedFrom}{" "}
      <TextLink href={linkToLine(first)} className="text-ink">
        {first.label}
      </TextLink>
      {others.length > 0 && (
        <>
          {" and "}
          <TextLink
            href={`/agents/${agentId}#launchers`}
            title={others.map(({ label }) => label).join(", ")}
            className="text-ink"
          >
            {others.length} more
          </TextLink>
        </>
      )}
    </>
  );
}

/** How work comes to an agent, and how much has. */
export function ReachLine({ reach, agentId }: { reach: ReachView; agentId: string }): ReactNode {
  const { launchers, otherLines, use, wording } = reach;
  return (
    <p className="flex flex-wrap justify-between gap-x-4 text-[13px] text-muted">
      <span>
        <LaunchedBy reach={reach} agentId={agentId} />
        {launchers.length === 0 && wording.otherwise}
        {launchers.length === 0 && otherLines > 0 && (
          <>
            {" ("}
            <TextLink href={`/agents/${agentId}#launchers`}>{plural(otherLines, "line")} may name it</TextLink>)
          </>
        )}
      </span>
      <span className="first-letter:uppercase">{use}</span>
    </p>
  );
}
