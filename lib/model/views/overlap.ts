import type { Cluster } from "../agents/signals";
import type { Count } from "../usage";

export interface ClusterView extends Omit<Cluster, "memberIds" | "pairs"> {
  pairs: [string, string][];
  isIntended: boolean;
  members: {
    id: string;
    name: string;
    file: string;
    description: string;
    descWords: number;
    usage: Count | null;
    isShadowed: boolean;
  }[];
}

export interface OverlapView {
  clusters: ClusterView[];
  total: number;
  intended: number;
  page: number;
  pages: number;
}
