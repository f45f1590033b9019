import { parseVerdict, VERDICTS } from "@/lib/model/reviews/verdict";
import { type AgentRow, FLAGS, REACHES } from "@/lib/model/views/agents";

export interface Facet {
  label: string;
  /** The values that a row has, each with its label. */
  valuesOf(row: AgentRow): [value: string, label: string][];
  /** Links from other screens set it. The bar shows it only then. */
  isLinkedOnly?: boolean;
}

/** By their names in the URL. */
export const FACETS = {
  show: { label: "Attention", valuesOf: ({ flags }) => flags.map((flag) => [flag, FLAGS[flag].label]) },
  reached: { label: "Reached", valuesOf: ({ reached }) => reached.map((way) => [way, REACHES[way]]) },
  host: { label: "Host", valuesOf: ({ host, hostLabel, otherHosts }) => [[host, hostLabel], ...otherHosts] },
  scope: { label: "Scope", valuesOf: ({ scope }) => [[scope, scope]] },
  plugin: { label: "Plugin", valuesOf: ({ plugin }) => (plugin ? [[plugin, plugin]] : []) },
  group: { label: "Bot", valuesOf: ({ group }) => (group ? [[group, group]] : []) },
  status: { label: "Status", valuesOf: ({ status }) => [[status, status.replace("-", " ")]] },
  verdict: { label: "Verdict", valuesOf: listVerdictValues },
  rule: { label: "Rule", valuesOf: ({ rules }) => rules.map((rule) => [rule, rule]), isLinkedOnly: true },
} as const satisfies Record<string, Facet>;

export type FacetName = keyof typeof FACETS;
export type Filter = Record<FacetName | "q", string>;

export const FACET_NAMES = Object.keys(FACETS) as FacetName[];

function listVerdictValues({ verdict, needsReview }: AgentRow): [string, string][] {
  if (verdict === null) return [["none", "Not reviewed"]];
  const kind = parseVerdict(verdict)?.kind;
  const own: [string, string] = kind ? [kind, VERDICTS[kind].label] : ["other", "Other"];
  return needsReview ? [own, ["outdated", "Outdated"]] : [own];
}

export function matches(row: AgentRow, filter: Filter): boolean {
  const text = [row.name, row.group, row.file, row.description, row.reason].join("\n").toLowerCase();
  return (
    filter.q
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word)) &&
    FACET_NAMES.every(
      (name) => filter[name] === "" || FACETS[name].valuesOf(row).some(([value]) => value === filter[name]),
    )
  );
}

/** Empty where nothing is filtered. */
export function describeFilter(filter: Filter): string {
  const facets = FACET_NAMES.filter((name) => filter[name]).map(
    (name) => `${FACETS[name].label.toLowerCase()} ${filter[name]}`,
  );
  return [...facets, ...(filter.q ? [`“${filter.q}”`] : [])].join(", ");
}
