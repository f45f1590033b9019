import fs from "node:fs";
import path from "node:path";
import { unique } from "@/lib/model/base/collections";
import type { HostUsage } from "@/lib/model/scanning/host";
import type { SourcePlace } from "@/lib/model/scanning/host-usage";
import { discover } from "./discover";
import type { Reading } from "./reading";
import type { HostSpec, Records } from "./spec";

export function createUsage<Agent extends Reading>(spec: HostSpec<Agent>, records: readonly Records[]): HostUsage {
  return {
    listSources({ facts, target }, environment, hasNamedLogs): SourcePlace[] {
      const isNamed = target.host === spec.id;
      if (!facts[spec.id]?.isAudited || ["plain", "file"].includes(target.kind) || (isNamed && hasNamedLogs)) return [];
      const holdsRecords = isNamed && records.some(({ folder }) => fs.existsSync(path.join(target.path, folder)));
      const home = holdsRecords ? target.path : spec.places.userFolder.locate(environment);
      return records
        .filter(({ folder, isOptional }) => !isOptional || fs.existsSync(path.join(home, folder)))
        .map(({ folder, label, importReader }) => ({
          kind: spec.id,
          label,
          path: path.join(home, folder),
          read: async (at, reading) => (await importReader())(at, reading),
        }));
    },

    findProjectAgents(project, context): string[] {
      const { definitions = [] } = discover(spec, {
        ...context,
        environment: { ...context.environment, cwd: project },
        target: { ...context.target, kind: "everywhere", path: project },
      });
      const own = definitions.filter(({ scope, status }) => scope === "project" && status === "active");
      return unique(own.flatMap(({ name }) => name ?? [])).sort();
    },
  };
}
