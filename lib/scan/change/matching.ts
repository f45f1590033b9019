import path from "node:path";
import { type Agent, listingKey } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { groupBy, memoize } from "@/lib/model/base/collections";
import type { Disk, TextFile } from "@/lib/model/scanning/disk";
import type { Change, Side } from "./change";

/** As in git: half of the lines in common make a rename. */
const RENAMED_FROM = 0.5;
/** Comparing every removed file with every added one is given up past this. */
const MOST_COMPARISONS = 250_000;

/** Pairs items one to one: by the first key, then what is left by the next. Returns the old item of each new one. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item, isOld: boolean) => string | null)[],
): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  const taken = new Set<Item>();
  for (const makeKey of keys) {
    const waiting = groupBy(before.filter((item) => !taken.has(item)).reverse(), (item) => makeKey(item, true));
    waiting.delete(null);
    for (const item of after.filter((each) => !pairs.has(each))) {
      const old = waiting.get(makeKey(item, false))?.pop();
      if (old === undefined) continue;
      pairs.set(item, old);
      taken.add(old);
    }
  }
  return pairs;
}

const splitLines = memoize(({ text }: TextFile) => text.split("\n"));
const collectLines = memoize(
  (file: TextFile) => new Set(splitLines(file).filter((line) => /[\p{L}\p{N}]/u.test(line))),
);

/** Git cannot be asked, since it sees no rename to an untracked file. Returns today's path by the old one. */
export function findRenames(before: Side, after: Side): Map<string, string> {
  const listOnlyIn = ({ scan, disk }: Side, other: Side): TextFile[] => {
    const others = new Set(other.scan.reviewedFiles);
    const files = scan.reviewedFiles.filter((file) => !others.has(file)).map((file) => disk.read(file));
    return files.filter((file) => file.ok);
  };
  const [gone, added] = [listOnlyIn(before, after), listOnlyIn(after, before)];
  const [oldAgents, newAgents] = [before, after].map(({ scan }) => groupBy(scan.agents, (agent) => agent.path));
  function nameAgent(file: TextFile, isOld: boolean): string | null {
    const [agent] = (isOld ? oldAgents : newAgents)?.get(file.path) ?? [];
    return agent?.name && !agent.localPrefixes ? `${agent.host}\n${agent.name}` : null;
  }

  const pairs = pairUp(gone, added, [({ text }) => text, nameAgent]);
  const taken = new Set(pairs.values());
  const unpaired = added.filter((file) => !pairs.has(file));
  const alike = findAlike(
    gone.filter((file) => !taken.has(file)),
    unpaired,
  );
  return new Map([...pairs, ...alike].map(([file, old]) => [old.path, file.path]));
}

/** The most alike first. Returns the old file of each new one. */
export function findAlike(gone: readonly TextFile[], added: readonly TextFile[]): Map<TextFile, TextFile> {
  const pairs = new Map<TextFile, TextFile>();
  if (gone.length * added.length > MOST_COMPARISONS) return pairs;
  const taken = new Set<TextFile>();
  const scored = gone.flatMap((old) => added.map((file) => ({ old, file, share: measureShared(old, file) })));
  for (const { old, file } of scored.filter(({ share }) => share >= RENAMED_FROM).sort((a, b) => b.share - a.share)) {
    if (taken.has(old) || pairs.has(file)) continue;
    pairs.set(file, old);
    taken.add(old);
  }
  return pairs;
}

function measureShared(a: TextFile, b: TextFile): number {
  const [ofA, ofB] = [collectLines(a), collectLines(b)];
  return [...ofA].filter((line) => ofB.has(line)).length / Math.max(ofA.size, ofB.size);
}

/** In both directions. */
export function matchAgents(before: Side, after: Side, renamed: Change["renamed"]): Map<Agent, Agent> {
  const place = (agent: Agent, isOld: boolean): string =>
    `${agent.host}\n${(isOld && renamed.get(agent.path)) || agent.path}`;
  const pairs = pairUp(before.scan.agents, after.scan.agents, [
    (agent, isOld) => `${place(agent, isOld)}\n${agent.name}`,
    (agent) => agent.name && `${listingKey(agent)}\n${agent.name}`,
    (agent, isOld) => `${place(agent, isOld)}\n${agent.description}`,
    // An agent that has a file to itself.
    (agent, isOld) => (agent.excerpt.firstLine === 1 && !agent.excerpt.folded ? place(agent, isOld) : null),
  ]);
  return new Map([...pairs, ...[...pairs].map(([agent, old]) => [old, agent] as const)]);
}

/** Today's findings that the base does not have. */
export function findNewFindings({ before, after, renamed, counterparts }: Change): Finding[] {
  const respell = createRespeller(renamed, before.scan.agents, counterparts);
  const identify = ({ rule, severity, path: file }: Finding, isOld: boolean): string =>
    `${rule}\n${severity}\n${(isOld && renamed.get(file)) || file}`;
  const quoteLine = (finding: Finding, isOld: boolean): string => readLine((isOld ? before : after).disk, finding);
  // A message may give a count with its plural, a line's number or the file's name.
  const generalise = ({ message }: Finding, isOld: boolean): string =>
    (isOld ? respell(message) : message)
      .replace(/(?<![\w."`-])\d[\d,]*(?![\w"`-])/g, "0")
      .replace(/\b(0 [a-z]+)s\b/g, "$1");
  const folders = new Map(
    [...before.scan.agents, ...after.scan.agents].map((agent) => [agent.path, agent.path.slice(0, -agent.file.length)]),
  );

  const old = pairUp(before.scan.findings, after.scan.findings, [
    (finding, isOld) => [identify(finding, isOld), finding.message, quoteLine(finding, isOld)].join("\n"),
    (finding, isOld) => [identify(finding, isOld), generalise(finding, isOld)].join("\n"),
    (finding, isOld) => [identify(finding, isOld), finding.column, quoteLine(finding, isOld)].join("\n"),
    // A remark on a whole folder stands on line 1 of whichever file comes first, at any depth.
    (finding, isOld) =>
      finding.severity === "info" && finding.line === 1
        ? [finding.rule, folders.get(finding.path) ?? path.dirname(finding.path), generalise(finding, isOld)].join("\n")
        : null,
  ]);
  return after.scan.findings.filter((finding) => !old.has(finding));
}

function readLine(disk: Disk, finding: Finding): string {
  const file = disk.read(finding.path);
  return (file.ok && splitLines(file)[finding.line - 1]?.trim()) || "";
}

/** Puts today's names of files and agents into a message of the base. */
function createRespeller(
  renamed: Change["renamed"],
  oldAgents: readonly Agent[],
  counterparts: Change["counterparts"],
): (message: string) => string {
  const names = new Map<string, string>();
  for (const [old, file] of renamed) names.set(path.parse(old).name, path.parse(file).name);
  for (const old of oldAgents) {
    const name = counterparts.get(old)?.name;
    if (old.name && name && name !== old.name) names.set(old.name, name);
  }
  return (message) => message.replace(/[\p{L}\p{N}_-]+/gu, (word) => names.get(word) ?? word);
}
