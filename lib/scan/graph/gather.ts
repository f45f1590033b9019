import path from "node:path";
import { findPointers } from "@/lib/analysis/launches/pointers";
import { memoize, unique } from "@/lib/model/base/collections";
import { formatNumber } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { Search, SourceKind } from "@/lib/model/scanning/graph";
import type { ScanContext } from "@/lib/model/scanning/host";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { Below } from "./below";
import { createAreaFinder, isOwnRecord, isText, listArea, resolvePointer } from "./places";
import type { HostFiles, Text } from "./text";

export interface Texts {
  all: readonly Text[];
  search: Search;
}

const pointersInProse = memoize(({ text }: TextFile) => findPointers(text, false));
const pointersInScript = memoize(({ text }: TextFile) => findPointers(text, true));
const isBinary = memoize(({ text }: TextFile) => text.includes("\0"));

/** Reads all that the hosts could reach: what they load first, so that a limit cuts off what matters least. */
export function gatherTexts(found: readonly HostFiles[], context: ScanContext, below: Below): Texts {
  const { disk } = context;
  const areas = found.flatMap(({ reach }) => reach.areas);
  const findAreas = createAreaFinder(areas);
  const texts = new Map<string, Text | null>();
  const leftOut = new Map(below.leftOut.map(({ path: folder, reason }) => [folder, reason]));
  let [files, characters] = [0, 0];

  function read(file: string): TextFile | null {
    if (files >= LIMITS.searchedFiles || characters >= LIMITS.searchedCharacters) {
      const limit = `${formatNumber(LIMITS.searchedFiles)} files or ${LIMITS.searchedCharacters / 2 ** 20} MB`;
      leftOut.set(findAreas(file)[0]?.path ?? path.dirname(file), `Part of it is past the search's limit of ${limit}.`);
      return null;
    }
    const text = disk.read(file, LIMITS.searchedFileBytes);
    if (!text.ok && text.reason !== "missing") leftOut.set(file, text.message);
    if (!text.ok) return null;
    files++;
    characters += text.text.length;
    return isBinary(text) ? null : text;
  }

  function add(file: string, host: HostFiles, source: SourceKind, editable?: boolean): Text | null {
    const known = texts.get(file);
    if (known && !known.hosts.includes(host)) known.hosts.push(host);
    if (known !== undefined) return known;
    const content = isOwnRecord(file) ? null : read(file);
    const around = findAreas(file);
    const isEditable = editable ?? around[0]?.editable ?? true;
    const text: Text | null = content && {
      file: content,
      source,
      hosts: [host],
      areas: around,
      isEditable,
      agents: [],
      entry: null,
      isReached: false,
      leadsTo: [],
    };
    texts.set(file, text);
    return text;
  }

  function walk(folder: string, wanted: (name: string) => boolean): string[] {
    const { files: below, problems } = disk.walk(folder, wanted);
    for (const problem of problems) leftOut.set(problem.path, problem.message);
    return below.map((file) => path.join(folder, file));
  }

  const loaded = new Set<Text>();
  const skills: Text[] = [];
  for (const host of found) {
    // A file that is both, such as a config that defines agents, counts as the companion.
    for (const { kind, path: file, name, editable } of host.companions) {
      const text = add(file, host, kind, editable);
      if (!text) continue;
      loaded.add(text);
      if (kind === "skill" || kind === "command") text.entry ??= `/${name}`;
      if (kind === "skill") skills.push(text);
    }
    for (const agent of host.definitions) {
      for (const file of unique([agent.excerpt, ...agent.body].map((passage) => passage.path))) {
        const text = add(file, host, agent.isNote ? "other" : "agent", agent.editable);
        if (!text || agent.isNote) continue;
        text.agents.push(agent);
        if (agent.status === "active") loaded.add(text);
      }
    }
  }
  for (const skill of unique(skills)) {
    const folder = path.dirname(skill.file.path);
    // A skill at the top of a checkout does not own the program around it.
    if (areas.some((area) => area.path === folder)) continue;
    for (const host of [...skill.hosts])
      skill.leadsTo = walk(folder, isText).flatMap((file) => add(file, host, "skill", skill.isEditable) ?? []);
  }
  for (const { path: file, host } of below.files) {
    const text = add(file, host, "other");
    if (text) loaded.add(text);
  }

  const resolved = new Map<string, string[]>();
  function follow(from: Text): Text[] {
    const runsScripts = from.source === "settings" || from.source === "hook";
    const targets = (runsScripts ? pointersInScript : pointersInProse)(from.file).flatMap((pointer) => {
      const key = `${path.dirname(from.file.path)}\0${pointer}`;
      if (!resolved.has(key)) resolved.set(key, resolvePointer(pointer, from, findAreas, context));
      return resolved.get(key) ?? [];
    });
    return targets.flatMap((file) => {
      // Pointing to another host's agent or settings does not make them this host's.
      const known = texts.get(file);
      if (known && known.source !== "other") return known;
      return from.hosts.map((host) => add(file, host, runsScripts ? "hook" : "other"))[0] ?? [];
    });
  }

  let frontier = [...loaded];
  for (const text of frontier) text.isReached = true;
  for (let depth = 0; frontier.length > 0; depth++) {
    const next: Text[] = [];
    for (const text of frontier) {
      if (depth === LIMITS.pointerDepth) {
        if (pointersInProse(text.file).length > 0)
          leftOut.set(text.file.path, `It is ${depth} files away from what is loaded, so its links were not followed.`);
        continue;
      }
      text.leadsTo = unique([...text.leadsTo, ...follow(text)]);
      for (const target of text.leadsTo.filter(({ isReached }) => !isReached)) {
        target.isReached = true;
        next.push(target);
      }
    }
    frontier = next;
  }

  for (const host of found)
    for (const area of host.reach.areas) for (const file of listArea(area, disk, walk)) add(file, host, "other");

  const all = [...texts.values()].filter((text) => text !== null);
  const folders = unique(areas.map((area) => area.path)).filter((folder) => disk.kindOf(folder) === "folder");
  const reasons = [...leftOut].map(([file, reason]) => ({ path: file, reason }));
  return { all, search: { files: all.map(({ file }) => file.path), folders, leftOut: reasons } };
}
