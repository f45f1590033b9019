import type { ResidentFile } from "@/lib/model/agents/resident";
import { memoize } from "@/lib/model/base/collections";
import { displayPath } from "@/lib/model/base/paths";
import { formatNumber } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { frontmatterOf } from "../layout/companions";
import { explainPluginOnly, type Settings } from "../layout/settings";
import type { ResidentSettings } from "./settings";
import type { SkillFile } from "./skill-files";
import { cutEntry, readSkillHead, type SkillHead } from "./skill-head";

const readHead = memoize((file: TextFile) => readSkillHead(file.text, frontmatterOf(file)));

/** The entries of the list that skills and commands share. `files` come in its order. */
export function listSkills(
  files: readonly SkillFile[],
  settings: ResidentSettings & Pick<Settings, "pluginOnly">,
  { disk, environment }: ScanContext,
): ResidentFile[] {
  const winners = new Map<string, string>();
  const show = (file: string): string => displayPath(file, environment.home);

  return files.map((file): ResidentFile => {
    const { kind, path, scope, plugin, project } = file;
    const prefix = plugin ? `${plugin.name}:` : "";
    const name = prefix + file.name;
    const read = disk.read(path);
    const head = read.ok ? readHead(read) : null;
    const written = kind === "skill" ? (head?.writtenName ?? file.name) : file.name;
    const alias = written === file.name || written === name ? null : prefix + written;
    const known = {
      host: "claude-code",
      kind,
      name,
      alias,
      path,
      scope,
      project,
      plugin: plugin?.name ?? null,
    } as const;
    const leaveOut = (note: string): ResidentFile => ({
      ...known,
      sent: false,
      note,
      isUnread: false,
      listingLine: null,
      text: "",
    });

    if (plugin?.off) return leaveOut(plugin.off.reason);
    const barred = explainPluginOnly(settings, "skills", scope);
    if (barred) return leaveOut(barred);
    const winner = winners.get(name);
    if (winner) return leaveOut(`${show(winner)} has the same name, and wins.`);
    winners.set(name, path);
    if (!read.ok) return { ...leaveOut(read.message), isUnread: true };

    const override = plugin ? undefined : settings.overrides.get(name);
    const overridden = override && `skillOverrides has it as "${override.value}" in ${show(override.path)}.`;
    if (overridden && (override.value === "off" || override.value === "user-invocable-only"))
      return leaveOut(overridden);
    const hidden = explainHiding(file, readHead(read));
    if (hidden) return leaveOut(hidden);

    const sent = { ...known, sent: true, isUnread: false };
    if (overridden && override.value === "name-only")
      return { ...sent, note: overridden, listingLine: `- ${name}`, text: "" };
    const text = cutEntry(readHead(read).description, settings.entryLimit);
    const listingLine = `- ${name}${alias ? ` (${alias})` : ""}: ${text}`;
    return { ...sent, note: explainText(read, settings), listingLine, text };
  });
}

function explainHiding({ kind, plugin }: SkillFile, head: SkillHead): string | null {
  if (head.isManualOnly) return "It has disable-model-invocation, so it runs only when you type it.";
  if (kind === "skill" && head.waitsForPaths) return "It is listed only once a file that matches its paths is read.";
  if (plugin && !head.hasDescription) return "It has no description, so it runs only when you type it.";
  return null;
}

function explainText(file: TextFile, { entryLimit }: ResidentSettings): string | null {
  const { hasDescription, description } = readHead(file);
  if (file.encoding !== "utf-8") return "It is not saved as UTF-8, so Claude Code reads other text than this.";
  if (!hasDescription) return "It has no description that can be read, so its first line stands in.";
  return description.length > entryLimit ? `Its description is cut at ${formatNumber(entryLimit)} characters.` : null;
}
