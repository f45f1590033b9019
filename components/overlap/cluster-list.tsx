"use client";

import { type MouseEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import type { Split } from "@/lib/model/reviews/audit";
import type { ClusterView } from "@/lib/model/views/overlap";
import { Cluster } from "./cluster";

const keyCluster = ({ members, kind }: ClusterView): string => members.map(({ id }) => id).join() + kind;

interface ClusterListProps {
  clusters: readonly ClusterView[];
  recordSplit: ServerAction<Split>;
  empty: ReactNode;
}

/** A cluster that is settled here leaves the server's list, and stays in its place with an Undo until the page is left. */
export function ClusterList({ clusters, recordSplit, empty }: ClusterListProps): ReactNode {
  const [kept, setKept] = useState<ReadonlyMap<string, { cluster: ClusterView; index: number }>>(new Map());
  const shown = clusters.filter((cluster) => !kept.has(keyCluster(cluster)));
  for (const [key, { cluster, index }] of [...kept].sort(([, a], [, b]) => a.index - b.index))
    shown.splice(index, 0, clusters.find((served) => keyCluster(served) === key) ?? cluster);
  if (shown.length === 0) return empty;

  return (
    <div className="space-y-5">
      {shown.map((cluster, index) => (
        <SettlingCluster
          // A changed description opens the cluster again.
          key={keyCluster(cluster) + cluster.members.map(({ description }) => description).join()}
          cluster={cluster}
          record={(intended) => {
            setKept((before) => new Map(before).set(keyCluster(cluster), { cluster, index }));
            return recordSplit({ pairs: cluster.pairs, intended });
          }}
        />
      ))}
    </div>
  );
}

interface SettlingClusterProps {
  cluster: ClusterView;
  record(intended: boolean): ReturnType<ServerAction<Split>>;
}

function SettlingCluster({ cluster, record }: SettlingClusterProps): ReactNode {
  const { run, isBusy, error } = useAction();
  const [isSettled, setSettled] = useState(false);
  const { isIntended } = cluster;

  function toggle({ detail }: MouseEvent): void {
    // The second click of a double click would land on Undo.
    if (detail > 1) return;
    run(
      () => record(isSettled ? isIntended : !isIntended),
      () => setSettled(!isSettled),
    );
  }

  const settled = isSettled && (
    <p role="status" className="flex-1 font-medium">
      {isIntended ? "No longer marked as intended." : "Marked as intended. It comes back if a description changes."}
    </p>
  );
  const action = (
    <>
      {error && (
        <span role="alert" className="text-[13px] text-red">
          {error}
        </span>
      )}
      <Button look="quiet" aria-busy={isBusy} onClick={toggle}>
        {isSettled ? "Undo" : isIntended ? "No longer intended" : "This split is intended"}
      </Button>
    </>
  );
  return <Cluster cluster={cluster} settled={settled} action={action} />;
}
