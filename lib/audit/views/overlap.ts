import { clusterPairs } from "@/lib/analysis/clusters";
import { labelOf } from "@/lib/model/agents/agent";
import type { Cluster } from "@/lib/model/agents/signals";
import { memoize } from "@/lib/model/base/collections";
import { clip } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";
import type { ClusterView, OverlapView } from "@/lib/model/views/overlap";
import { requireAgent, type Workspace } from "../context";
import { intendedSplits } from "../dismissals";
import { reportUsage } from "../usage/report";

const PAGE_SIZE = 20;
const DESCRIPTION_LENGTH = 360;

const findClusters = memoize((scan: Scan): Cluster[] => clusterPairs(scan.agents, scan.overlaps, scan.nearDuplicates));

export function overlapView(workspace: Workspace, request: { page: number; showIntended: boolean }): OverlapView {
  const isIntendedSplit = intendedSplits(workspace.db);
  const isIntended = ({ pairs }: Cluster): boolean =>
    pairs.every(({ a, b }) => isIntendedSplit(requireAgent(workspace.scan, a), requireAgent(workspace.scan, b)));
  const all = findClusters(workspace.scan);
  const wanted = all.filter((cluster) => isIntended(cluster) === request.showIntended);
  const pages = Math.max(1, Math.ceil(wanted.length / PAGE_SIZE));
  const page = Math.min(request.page, pages);
  const intended = request.showIntended ? wanted.length : all.length - wanted.length;
  return {
    clusters: wanted
      .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
      .map((cluster) => toClusterView(workspace, cluster, request.showIntended)),
    total: all.length - intended,
    intended,
    page,
    pages,
  };
}

function toClusterView(
  workspace: Workspace,
  { memberIds, pairs, ...cluster }: Cluster,
  isIntended: boolean,
): ClusterView {
  const usage = reportUsage(workspace).byAgent;
  const members = memberIds.map((id) => {
    const agent = requireAgent(workspace.scan, id);
    return {
      id,
      name: labelOf(agent),
      file: agent.file,
      description: clip(agent.description, DESCRIPTION_LENGTH),
      descWords: agent.descWords,
      usage: usage.get(id)?.windows[90] ?? null,
      isShadowed: agent.status === "shadowed",
    };
  });
  members.sort((a, b) => Number(a.isShadowed) - Number(b.isShadowed));
  return { ...cluster, isIntended, members, pairs: pairs.map(({ a, b }) => [a, b]) };
}
