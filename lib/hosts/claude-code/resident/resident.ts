import type { HostResident } from "@/lib/model/agents/resident";
import type { ScanContext } from "@/lib/model/scanning/host";
import { foldersInForce, type Harness } from "../layout/harness";
import { measureBudgets } from "./budget";
import { listMemory } from "./memory";
import { readResidentSettings } from "./settings";
import { findSkillFiles } from "./skill-files";
import { listSkills } from "./skills";

const NOT_COUNTED = [
  "MCP tools and their servers' instructions",
  "Claude Code's own prompt, tools, agents and skills",
  "what hooks print",
  "auto memory",
];

/** The skills, commands and memory files that a session starts with. */
export function readResident(harness: Harness, context: ScanContext): HostResident {
  const { disk, environment } = context;
  const settings = readResidentSettings(foldersInForce(harness, context), disk, environment.variables);
  const files = findSkillFiles(harness.folders, harness.plugins, disk);
  const skills = listSkills(files, { ...settings, pluginOnly: harness.settings.pluginOnly }, context);
  return {
    files: [...skills, ...listMemory(harness.folders, settings, context)],
    measureBudgets: (isUsed, isGone) =>
      measureBudgets(
        skills.filter(({ path }) => !isGone?.(path)),
        settings,
        isUsed,
      ),
    notCounted: NOT_COUNTED,
  };
}
