import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import type { Definition } from "@/lib/model/agents/agent";
import { displayPath } from "@/lib/model/base/paths";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { MovedText } from "@/lib/model/scanning/host-skills";
import { readHarness } from "../layout/harness";

const PLUGIN_ROOT = /\$\{CLAUDE_PLUGIN_ROOT\}/g;
const PLUGIN_VARIABLE = /\$\{(?:CLAUDE_PLUGIN_\w+|user_config\.\w+)\}/;

/** The host fills in a plugin's variables only inside that plugin. */
export function detach(agent: Definition, text: string, heir: Definition | null, context: ScanContext): MovedText {
  const staysInPlugin = heir ? heir.plugin === agent.plugin : agent.editable;
  if (agent.plugin === null || staysInPlugin || !PLUGIN_VARIABLE.test(text)) return { text, notes: [] };

  const folder = readHarness(context).plugins.find(
    (plugin) => plugin.name === agent.plugin && isInside(agent.path, plugin.folder),
  )?.folder;
  const moved = folder ? text.replace(PLUGIN_ROOT, () => folder.replaceAll(path.sep, "/")) : text;
  const left = PLUGIN_VARIABLE.exec(moved)?.[0];
  const notes = [
    folder &&
      moved !== text &&
      `CLAUDE_PLUGIN_ROOT means nothing outside the plugin, so its folder, ${displayPath(folder, context.environment.home)}, is written out. Updating or removing the plugin can take that folder away.`,
    left && `${left} is not filled in outside the plugin. Put its value in its place.`,
  ];
  return { text: moved, notes: notes.flatMap((note) => note || []) };
}
