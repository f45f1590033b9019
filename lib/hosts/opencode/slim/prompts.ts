import path from "node:path";
import type { Disk, TextFile } from "@/lib/model/scanning/disk";
import type { Shelf } from "../layout/documents";
import type { Place } from "../layout/layers";
import type { Resolved } from "../loading/resolved";
import { PLUGIN } from "./catalog";
import type { SlimConfig } from "./config";

const FOLDER_NAME = /^[\w-]+$/;
const APPEND_SUFFIX = "_append";

export interface PromptFile {
  file: TextFile;
  place: Place;
  /** The folder of a preset, or null for the prompt folder itself. */
  preset: string | null;
  agent: string;
  isAppended: boolean;
}

export function readPromptFiles({ places }: SlimConfig, disk: Disk, shelf: Shelf): PromptFile[] {
  return places.flatMap((place) => {
    const folder = path.join(place.folder, PLUGIN);
    const { files } = disk.walk(folder, (name) => name.endsWith(".md"));
    return files.flatMap((relative) => {
      const [name = "", preset = null, ...deeper] = relative.slice(0, -".md".length).split("/").reverse();
      if (deeper.length > 0) return [];
      const file = disk.read(path.join(folder, relative));
      if (!file.ok) {
        shelf.problems.push({ path: file.path, line: null, message: file.message });
        return [];
      }
      const isAppended = name.endsWith(APPEND_SUFFIX);
      return [{ file, place, preset, agent: isAppended ? name.slice(0, -APPEND_SUFFIX.length) : name, isAppended }];
    });
  });
}

export function isUsablePresetFolder(name: string): boolean {
  return FOLDER_NAME.test(name);
}

/** Of one agent's files, the first of each kind: the project's before the user's, and in each the preset's first. */
export function choosePromptFiles(
  files: readonly PromptFile[],
  { places, selected }: SlimConfig,
): Resolved["promptFiles"] {
  const folders = selected !== null && isUsablePresetFolder(selected) ? [selected, null] : [null];
  const ordered = places.flatMap((place) =>
    folders.flatMap((preset) => files.filter((each) => each.place === place && each.preset === preset)),
  );
  return {
    main: ordered.find(({ isAppended }) => !isAppended)?.file ?? null,
    appended: ordered.find(({ isAppended }) => isAppended)?.file ?? null,
  };
}
