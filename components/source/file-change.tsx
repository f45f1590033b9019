import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { plural } from "@/lib/model/base/text";
import type { FileSummary } from "@/lib/model/changes/change";

const KIND_TONES = { edit: "amber", create: "green", delete: "red" } as const;

/** One line about one file of a change. */
export function FileChange({ file, children }: { file: FileSummary; children?: ReactNode }): ReactNode {
  const { kind, path, realPath, added, removed } = file;
  return (
    <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 text-[13px]">
      <Badge tone={KIND_TONES[kind]}>{kind}</Badge>
      <span className="min-w-0 font-mono text-xs">
        {path}
        {realPath && <span className="text-muted"> → {realPath}</span>}
      </span>
      <span className="flex-1 text-xs whitespace-nowrap text-muted tabular-nums">
        {kind === "delete" ? (
          `${plural(removed, "line")}, restorable from History`
        ) : (
          <>
            <span className="text-green">+{added}</span> <span className="text-red">−{removed}</span>
          </>
        )}
      </span>
      {children}
    </span>
  );
}
