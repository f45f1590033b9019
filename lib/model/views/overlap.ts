import type { Agent } from "../agents/agent";
import type { Cluster } from "../agents/signals";
import type { ReachView } from "./references";

export interface MemberView
  extends Pick<Agent, "id" | "scope" | "plugin" | "description" | "descWords" | "listingTokens" | "bodyLines"> {
  name: string;
  /** Only where another member has the same name. */
  path: string | null;
  group: string | null;
  reach: ReachView;
  tools: string;
  model: string;
  isShadowed: boolean;
}

export interface ClusterView extends Omit<Cluster, "memberIds" | "pairs"> {
  /** Saved by keeping only the costliest member. */
  savingTokens: number;
  pairs: [string, string][];
  isIntended: boolean;
  /** Why they are only related, where all of its pairs have one reason. */
  because: string | null;
  members: MemberView[];
}

export interface OverlapView {
  clusters: ClusterView[];
  total: number;
  intended: number;
  page: number;
  pages: number;
}
