import path from "node:path";
import { childOf } from "@/lib/documents/tree";
import { unique } from "@/lib/model/base/collections";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Companion } from "@/lib/model/scanning/scan";
import { parseMarkdown } from "../parsing/markdown";
import { isEditable } from "./documents";
import type { Place } from "./layers";
import type { Setup } from "./setup";

/** The files around the agents that may name one, or do its job. */
export function findCompanions({ context, layout, roster, slim, promptFiles, version }: Setup): Companion[] {
  const places = layout.layers[version].filter(({ kind }) => kind === "markdown").map(({ place }) => place);
  const configs = [...roster.documents, ...slim.documents].filter(({ kind, file }) => kind !== "markdown" && file);
  return [
    ...configs.map((each) => ({ ...companion("settings", each.source.path, each.place), editable: isEditable(each) })),
    ...promptFiles
      .filter(({ agent }) => agent === "orchestrator")
      .map(({ file, place }) => companion("rule", file.path, place)),
    ...places.flatMap((place) => companionsIn(place, context.disk)),
  ];
}

function companionsIn(place: Place, disk: Disk): Companion[] {
  const memories = unique([place.root.base ?? place.folder, place.folder])
    .map((folder) => path.join(folder, "AGENTS.md"))
    .filter((file) => disk.kindOf(file) === "file")
    .map((file) => companion("memory", file, place));
  if (disk.kindOf(place.folder) !== "folder") return memories;

  function described(kind: "command" | "skill", wanted: (name: string) => boolean): Companion[] {
    return [kind, `${kind}s`].flatMap((name) => {
      const folder = path.join(place.folder, name);
      return disk.walk(folder, wanted).files.map((relative) => {
        const file = disk.read(path.join(folder, relative));
        const fields = file.ok ? parseMarkdown(file).tree : null;
        const usual = kind === "skill" ? path.basename(path.dirname(file.path)) : relative.slice(0, -".md".length);
        const description = childOf(fields, "description")?.written ?? "";
        return { ...companion(kind, file.path, place), name: childOf(fields, "name")?.written ?? usual, description };
      });
    });
  }
  return [
    ...memories,
    ...described("command", (name) => name.endsWith(".md")),
    ...described("skill", (name) => name === "SKILL.md"),
  ];
}

function companion(kind: Companion["kind"], file: string, { scope }: Place): Companion {
  return { kind, host: "opencode", scope, path: file, name: path.basename(file), description: "", editable: true };
}
