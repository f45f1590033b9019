import type { Definition } from "@/lib/model/agents/agent";
import { uniqueBy } from "@/lib/model/base/collections";
import type { Area, LaunchSyntax, Reach } from "@/lib/model/scanning/launching";
import { BUILT_INS } from "../catalog/catalog";
import type { Setup } from "./setup";

export const launchSyntax: LaunchSyntax = {
  parameters: ["subagent_type"],
  calls: ["task", "Task"],
  prefixes: ["@", "--agent ", "--agent="],
  fields: ["agent", "default_agent"],
};

export function describeReach({ layout, version }: Setup, definitions: readonly Definition[]): Reach {
  const names = definitions.flatMap(({ name, aliases }) => [name ?? [], aliases].flat());
  const places = layout.layers[version].filter(({ kind }) => kind === "markdown").map(({ place }) => place);
  const areas = places.map(
    ({ folder, root }): Area => ({ path: folder, holds: "markdown", project: root.base, plugin: null, editable: true }),
  );
  const known = new Set([...BUILT_INS.keys(), ...names].map((name) => name.toLowerCase()));
  return { areas: uniqueBy(areas, ({ path }) => path), hasAgent: (name) => known.has(name.toLowerCase()) };
}
