import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import type { PathSpelling, PlacedBody } from "./placed-body";

const INSTALLER = /^(install|setup|bootstrap)([\w-]*\.(sh|bash|zsh|ps1|py|[cm]?[jt]s))?$/i;
const WRITTEN_BY_HAND = /^(skills|hooks|rules|commands|agents|scripts|docs|references|templates)\//;

/** Where `~/<rest>` could lie. None where it may come to be only once the agent is installed. */
export function locateInHome(rest: string, agent: PlacedBody, { homeFolder }: PathSpelling): string[] {
  const { file, harness, base, userRoot, isLoose, context } = agent;
  const { disk, environment, target } = context;
  const { home } = environment;
  const inHostFolder = rest.startsWith(`${homeFolder}/`);
  const below = inHostFolder ? rest.slice(homeFolder.length + 1) : rest;
  const own = inHostFolder ? [userRoot] : [home ?? []].flat();
  const locateIn = (folders: readonly string[]): string[] => folders.map((folder) => path.join(folder, below));
  const isInUse = target.kind === "everywhere" || (home !== null && isInside(harness, path.join(home, homeFolder)));
  if (isInUse) return locateIn(own);

  // What is audited from elsewhere is often linked or copied into the home later.
  const checkout = base ?? path.dirname(harness);
  if ([harness, checkout].some((folder) => hasInstaller(folder, homeFolder, agent))) return [];
  const around = isLoose ? [checkout, path.dirname(path.dirname(file.path))] : [base ?? []].flat();
  const folders = [...own, ...(inHostFolder ? [harness] : []), ...around];
  const [top = ""] = below.split("/");
  const mayBeAProgramsOwn = harness !== userRoot && (inHostFolder ? !WRITTEN_BY_HAND.test(below) : top.startsWith("."));
  const isAbsent = folders.every((folder) => disk.kindOf(path.join(folder, top)) === null);
  return mayBeAProgramsOwn && isAbsent ? [] : locateIn(folders);
}

function hasInstaller(checkout: string, homeFolder: string, { context: { disk } }: PlacedBody): boolean {
  return ["", "bin", "scripts"].some((subfolder) =>
    disk.list(path.join(checkout, subfolder)).some((name) => {
      const script = INSTALLER.test(name) ? disk.read(path.join(checkout, subfolder, name)) : null;
      return script?.ok && script.text.includes(homeFolder);
    }),
  );
}
