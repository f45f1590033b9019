import path from "node:path";
import { HOSTS } from "@/lib/hosts/hosts";
import { unique } from "@/lib/model/base/collections";
import type { Host } from "@/lib/model/scanning/host";
import type { SourcePlace } from "@/lib/model/scanning/host-usage";
import { logAt } from "@/lib/usage/log/place";
import type { Workspace } from "../context";

export interface Source extends SourcePlace {
  /** Whose launches it records. */
  host: Host;
  /** Given with `--usage`: it is expected to exist, and all of it counts, whatever the project. */
  isNamed: boolean;
}

export type SourceSetting = Pick<Workspace, "scan" | "options" | "environment">;

/** Named logs speak for the host whose own folder is audited, and otherwise for the first in the list. */
export function listSources({ scan, options, environment }: SourceSetting): Source[] {
  const named = unique((options.usageLogs ?? []).map((file) => path.resolve(environment.cwd, file)));
  const own = HOSTS.filter(({ id }) => options.hosts?.includes(id) ?? true).flatMap((host) =>
    (host.usage?.listSources(scan, environment, named.length > 0) ?? []).map((place) => ({
      ...place,
      host,
      isNamed: false,
    })),
  );
  const host = HOSTS.find(({ id }) => id === scan.target.host) ?? HOSTS[0];
  return host ? [...own, ...named.map((file) => ({ ...logAt(file), host, isNamed: true }))] : own;
}
