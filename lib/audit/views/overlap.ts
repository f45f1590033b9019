import { clusterPairs } from "@/lib/analysis/clusters";
import { hostWithId } from "@/lib/hosts/hosts";
import { describeGrant, labelOf } from "@/lib/model/agents/agent";
import type { Cluster } from "@/lib/model/agents/signals";
import { groupBy, memoize, sumOf, unique } from "@/lib/model/base/collections";
import { clip } from "@/lib/model/base/text";
import { APART, type Scan } from "@/lib/model/scanning/scan";
import type { ClusterView, MemberView, OverlapView } from "@/lib/model/views/overlap";
import type { OverviewView } from "@/lib/model/views/overview";
import { requireAgent, type Workspace } from "../context";
import { intendedSplits } from "../dismissals";
import { shownPath } from "../display";
import { showReach } from "../references";

const PAGE_SIZE = 20;
const DESCRIPTION_LENGTH = 360;
const TOOLS_LENGTH = 200;

const KIND_ORDER: Record<Cluster["kind"], number> = {
  identical: 0,
  "same-job": 0,
  "related-job": 1,
  "same-wording": 2,
};

type WeighedCluster = Cluster & Pick<ClusterView, "savingTokens">;

/** Ranked by tokens, since a whole Chinese or Japanese description can be one word. */
const findClusters = memoize((scan: Scan): WeighedCluster[] =>
  clusterPairs(scan.agents, scan.overlaps, scan.nearDuplicates)
    .map((cluster) => {
      const tokens = cluster.memberIds.map((id) => requireAgent(scan, id).listingTokens);
      return { ...cluster, savingTokens: sumOf(tokens, (each) => each) - Math.max(...tokens) };
    })
    .sort((a, b) => KIND_ORDER[a.kind] - KIND_ORDER[b.kind] || b.savingTokens - a.savingTokens),
);

function prepareIsIntended({ db, scan }: Workspace): (cluster: Cluster) => boolean {
  const isIntendedSplit = intendedSplits(db);
  return ({ pairs }) => pairs.every(({ a, b }) => isIntendedSplit(requireAgent(scan, a), requireAgent(scan, b)));
}

export function listTwins(workspace: Workspace, most: number): OverviewView["twins"] {
  const isIntended = prepareIsIntended(workspace);
  return findClusters(workspace.scan)
    .filter((cluster) => (cluster.kind === "identical" || cluster.kind === "same-job") && !isIntended(cluster))
    .slice(0, most)
    .map(({ memberIds: ids }) => ({ ids, names: ids.map((id) => labelOf(requireAgent(workspace.scan, id))) }));
}

export function overlapView(workspace: Workspace, request: { page: number; showIntended: boolean }): OverlapView {
  const isIntended = prepareIsIntended(workspace);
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
  { memberIds, pairs, ...cluster }: WeighedCluster,
  isIntended: boolean,
): ClusterView {
  const agents = memberIds.map((id) => requireAgent(workspace.scan, id));
  const byName = groupBy(agents, labelOf);
  const members = agents.map((agent): MemberView => {
    const { id, scope, plugin, descWords, listingTokens, bodyLines } = agent;
    const name = labelOf(agent);
    return {
      id,
      name,
      path: byName.get(name)?.length === 1 ? null : shownPath(workspace, agent.path),
      scope,
      plugin,
      group: agent.group ?? null,
      description: clip(agent.description, DESCRIPTION_LENGTH),
      descWords,
      listingTokens,
      bodyLines,
      reach: showReach(workspace, agent),
      tools: clip(describeGrant(agent.grant), TOOLS_LENGTH),
      model:
        agent.fields.find((field) => field.name === "model")?.value ??
        hostWithId(agent.host).wording.unsetModel ??
        "none is set",
      isShadowed: agent.status === "shadowed",
    };
  });
  const [apart, ...otherReasons] = unique(pairs.map((pair) => pair.apart));
  const because = apart && otherReasons.length === 0 ? APART[apart] : null;
  members.sort((a, b) => Number(a.isShadowed) - Number(b.isShadowed));
  return { ...cluster, isIntended, because, members, pairs: pairs.map(({ a, b }) => [a, b]) };
}
