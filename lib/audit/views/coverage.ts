import { hostWithId } from "@/lib/hosts/hosts";
import type { OverviewView } from "@/lib/model/views/overview";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import { listHostsInView } from "../host-names";
import { reportUsage } from "../usage/report";
import { listSources, type Source } from "../usage/sources";

type Coverage = Pick<OverviewView, "isMeasurable" | "coveredDays" | "sources" | "hasUsageSources">;

/** Another host's records are read too, for the projects that they name, but they cover nothing here. */
export function listSourcesInView(workspace: Workspace): Source[] {
  return listSources(workspace).filter(({ host, isNamed }) => isNamed || listHostsInView(workspace.scan).has(host.id));
}

export function describeCoverage(workspace: Workspace): Coverage {
  const hosts = listHostsInView(workspace.scan);
  const places = listSourcesInView(workspace);
  const usage = reportUsage(workspace);
  const sources = usage.sources.filter(({ kind, path }) =>
    places.some((place) => place.kind === kind && place.path === path),
  );
  return {
    isMeasurable: places.length > 0 || [...hosts].some((host) => hostWithId(host).usage !== undefined),
    coveredDays: sources.some(({ covers }) => covers.length > 0) ? usage.coveredDays : 0,
    sources: sources.map((source) => ({ ...source, path: shownPath(workspace, source.path) })),
    hasUsageSources: places.length > 0,
  };
}
